"""The dialog from which one click drafts the whole report."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from treestrap.core.messages import InputError
from treestrap.methods.diagnostics.indicator import indicator_names
from treestrap.study.drafting import drafted
from treestrap_gui.pages.diagnostics.key_dialog import KeyDialog
from treestrap_gui.pages.report.naming import Naming
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import column, label, row, scrolling
from treestrap_gui.widgets.labelled import ColumnChoice
from treestrap_gui.widgets.messages import MessageList
from treestrap_gui.widgets.wrapping import Tick

_SIZE = QSize(820, 560)


class DraftDialog(KeyDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session)
        self.setWindowTitle(tr("Draft the whole report"))
        self.by, self.problem = ColumnChoice(tr("Tables by")), MessageList()
        self.everything = Tick(tr("Also give every other question in the tables"))
        hint = tr(
            "Each indicator keeps the answers and the denominator that it has on the Estimates "
            "page. Cascades and population sizes from there join the report."
        )
        self.naming, self.noun = Naming(session), QLineEdit(session.study.design.noun, maxLength=40)
        self.noun.setAccessibleName(tr("Call the rows"))
        self.noun.setPlaceholderText(tr("such as households"))
        by = row(label(tr("Tables by"), wrap=False), self.by, grow=self.by)
        if not session.survey.forest:  # or its rows are people
            by.addWidget(label(tr("Call the rows"), wrap=False))
            by.addWidget(self.noun)
        layout = self.layout()
        assert isinstance(layout, QVBoxLayout)
        at = layout.indexOf(self.ticks)
        layout.removeWidget(self.ticks)
        sides = row()
        sides.addWidget(self.ticks, 3)
        sides.addWidget(scrolling(self.naming), 2)
        layout.insertLayout(at, sides, 1)
        choices = column(by, self.everything, label(hint, "muted"), self.problem)
        layout.insertLayout(layout.count() - 1, choices)
        site = session.survey.design.site
        names = dict.fromkeys(filter(None, [site, *indicator_names(session.survey)]))
        self.by.offer_columns(list(names), site, tr("Nothing"))
        self.ticks.itemChanged.connect(self._ask_for_labels)
        self.by.activated.connect(self._ask_for_labels)
        self._ask_for_labels()
        self.resize(_SIZE.boundedTo(parent.window().size()))

    def _ask_for_labels(self) -> None:
        self.naming.ask_about(filter(None, [*self._picked(), self.by.value]))

    def keep(self, names: tuple[str, ...]) -> None:
        study, survey = self.session.study.changed(key_indicators=names), self.session.survey
        design = study.design.changed(noun=" ".join(self.noun.text().split()))
        study = self.naming.applied(study.changed(design=design))
        try:
            study = drafted(study, survey, self.by.value or "", self.everything.isChecked())
        except InputError as problem:
            self.problem.show_messages([problem.message])
        else:
            self.session.change(study)
            self.accept()
