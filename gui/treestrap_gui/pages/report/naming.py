"""Ask what a report should call the columns that have no label, or a question for one."""

from collections.abc import Iterable

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from treestrap.core.text import in_english
from treestrap.data.formulas.spelling import columns_in
from treestrap.study.study import Study
from treestrap_gui.pages.data.variables.edits import with_label
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import column, label

_MOST_ASKED = 40  # more are quicker to label under Columns


class Naming(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.survey, self.form = session.survey, QFormLayout()
        self.form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapAllRows)
        self.lines: dict[str, QLineEdit] = {}
        self._in_analyses: list[str] = []
        for analysis in session.study.analyses:
            self._in_analyses += analysis.columns(self.survey)
            self._in_analyses += (n for each in analysis.conditions() for n in columns_in(each))
        self.hint = label(role="muted")
        self.setLayout(column(self.hint, self.form, None))

    def ask_about(self, names: Iterable[str]) -> None:
        """And about those that the study's analyses use. What was typed is kept."""
        columns, labels = self.survey.table.columns, self.survey.labels.columns
        labelled = {name: words for name, words in labels.items() if name != in_english(words)}
        used = dict.fromkeys([*self._in_analyses, *names])
        bare = [name for name in used if name in columns and labelled.get(name, "?").endswith("?")]
        bare = bare[:_MOST_ASKED]
        for name in bare:
            if name not in self.lines:
                line = self.lines[name] = QLineEdit(placeholderText=tr("As it is"))
                line.setAccessibleName(tr("Label of {0}", name))
                self.form.addRow(label(labelled.get(name, name)), line)
        for name, line in self.lines.items():
            self.form.setRowVisible(line, name in bare)
        asking = tr("What should the report call these? Short labels read best.")
        self.hint.setText(asking if bare else tr("All that is ticked has a short label."))

    def applied(self, study: Study) -> Study:
        for name, line in self.lines.items():
            if line.text().strip():
                study = with_label(study, name, line.text())
        return study
