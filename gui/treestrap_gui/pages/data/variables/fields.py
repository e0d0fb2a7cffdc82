"""The name, label, section, type and missing codes of the selected columns."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCompleter, QFormLayout, QLineEdit, QWidget

from treestrap.core.messages import InputError
from treestrap.core.text import Style, worded
from treestrap.data.columns.column import Column
from treestrap.data.labels import language_name, section_words
from treestrap.data.steps import SetSection, SetType
from treestrap.study.study import Study
from treestrap_gui.pages.data.step_dialog import check_free
from treestrap_gui.pages.data.variables import edits
from treestrap_gui.pages.data.words import kind_names, listed
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import Choice, explain
from treestrap_gui.widgets.wrapping import Tick


class ColumnFields(QWidget):
    refused = Signal(object)  # a Message

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.form = session, QFormLayout(self)
        self.form.setContentsMargins(0, 0, 0, 0)
        self.columns: list[Column] = []
        self.name = self._box(tr("Name"), self._renamed)
        self.language, self.kind = Choice(tr("Labels in")), Choice(tr("Type"))
        self.form.addRow(tr("Labels in"), self.language)
        self.label = self._box(tr("Label"), self._labelled)
        self.section = self._box(tr("Section"), self._in_section)
        self.form.addRow(tr("Type"), self.kind)
        self.missing = self._box(tr("Missing codes"), self._with_missing)
        self.missing.setPlaceholderText(tr("such as 98; 99"))
        self.personal = Tick(tr("Personal"))
        self.form.addRow("", self.personal)
        explain(tr("Formulas and scripts use the name."), self.name)
        explain(tr("Tables, charts and reports show the label."), self.label)
        explain(tr("The heading that it stands under in tables."), self.section)
        explain(tr("Its values are kept out of reports and templates, as IDs are."), self.personal)
        self.kind.activated.connect(self._retype)
        self.personal.clicked.connect(self._mark)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def finish_typing(self) -> None:
        for box in (self.name, self.label, self.section, self.missing):
            box.editingFinished.emit()

    def show_columns(self, columns: list[Column]) -> None:
        self.columns = columns
        survey, design = self.session.survey, self.session.study.design
        everything = survey.table.columns.values()
        codes = sorted({t.language for each in everything for t in each.notation.translations})
        languages = [("", tr("The study's language")), *((c, language_name(c)) for c in codes)]
        self.language.offer(languages, self.language.value)
        self.form.setRowVisible(self.language, bool(codes))
        labels = survey.labels_in(self.language.value)
        style = Style(labels=labels)
        for box in (self.name, self.label):
            self.form.setRowVisible(box, len(columns) == 1)
        _fill(self.name, self.names)
        _fill(self.label, (labels.columns.get(name, "") for name in self.names))
        sections = {c.name: worded(section_words(c.notation.section), style) for c in everything}
        _fill(self.section, (sections[name] for name in self.names))
        self._complete_sections(sorted(set(sections.values()) - {""}))
        if not self.missing.isModified():
            self.missing.setText("; ".join(edits.declared_missing(self.session.study, self.names)))
        kinds = {column.kind for column in columns}
        various = [(None, tr("(various)"))] if len(kinds) > 1 else []
        self.kind.offer([*various, *kind_names().items()], None if various else kinds.pop())
        are_keys = set(self.names) <= set(design.key_columns)
        self.kind.setEnabled(not are_keys)
        self.personal.setEnabled(not are_keys)
        self.personal.setChecked(set(self.names) <= set(design.identifiers))

    def _complete_sections(self, headings: list[str]) -> None:
        if not self.section.isModified():
            if old := self.section.completer():
                old.deleteLater()
            completer = QCompleter(headings, self)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            self.section.setCompleter(completer)

    def _box(self, name: str, change: Callable[[Study, str], Study]) -> QLineEdit:
        box = QLineEdit()
        box.setAccessibleName(name)
        box.editingFinished.connect(partial(self._apply, box, change))
        self.form.addRow(name, box)
        return box

    def _apply(self, box: QLineEdit, change: Callable[[Study, str], Study]) -> None:
        if not box.isModified():
            return
        box.setModified(False)
        try:
            study = change(self.session.study, " ".join(box.text().split()))
        except InputError as problem:
            self.refused.emit(problem.message)
            return
        if study != self.session.study:
            self.session.change(study)

    def _renamed(self, study: Study, name: str) -> Study:
        if name == self.names[0]:
            return study
        check_free(name, self.session.survey)
        return study.renamed(self.names[0], name)

    def _labelled(self, study: Study, words: str) -> Study:
        return edits.with_label(study, self.names[0], words, self.language.value)

    def _in_section(self, study: Study, heading: str) -> Study:
        step = SetSection(columns=tuple(self.names), section=heading, language=self.language.value)
        return study.with_steps(step)

    def _with_missing(self, study: Study, codes: str) -> Study:
        mark = self.columns[0].notation.decimal
        return edits.with_missing(study, self.names, listed(codes, mark))

    def _retype(self) -> None:
        study, kind = self.session.study, self.kind.value
        others = (c.name for c in self.columns if kind and c.kind != kind)
        if names := tuple(name for name in others if name not in study.design.key_columns):
            self.session.change(study.with_steps(SetType(columns=names, kind=kind)))

    def _mark(self, is_personal: bool) -> None:
        study = self.session.study
        names = [name for name in self.names if name not in study.design.key_columns]
        self.session.change(edits.with_personal(study, names, is_personal))


def _fill(box: QLineEdit, texts: Iterable[str]) -> None:
    """With what the columns share. What the user is typing stays."""
    distinct = set(map(str, texts))
    box.setPlaceholderText(tr("(various)") if len(distinct) > 1 else "")
    if not box.isModified():
        box.setText(distinct.pop() if len(distinct) == 1 else "")
        box.setCursorPosition(0)
