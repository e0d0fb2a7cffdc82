"""One column: what it holds, what may be wrong with it, and the ways to change it."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from treestrap.core.messages import InputError
from treestrap.core.text import few
from treestrap.data.columns.column import Column
from treestrap.data.columns.dates import date_text
from treestrap.data.steps import DeclareMissing, DeclareReal, SetType
from treestrap_gui.pages.data.categories import CategoriesDialog
from treestrap_gui.pages.data.changes import remedies
from treestrap_gui.pages.data.new_columns import BandDialog, ConditionDialog
from treestrap_gui.pages.data.step_dialog import check_free
from treestrap_gui.pages.data.words import kind_names, listed
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import Choice, button, column, label, row
from treestrap_gui.widgets.messages import MessageList

_MOST_LISTED = 10


class ColumnPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.position = session, 0
        self.name, self.missing = QLineEdit(), QLineEdit(placeholderText=tr("such as 98; 99"))
        self.kind = Choice(tr("Type"))
        self.name.setAccessibleName(tr("Name"))
        self.missing.setAccessibleName(tr("Missing codes"))
        self.description, self.summary = label(role="muted"), label(role="decision")
        self.messages = MessageList(partial(remedies, session))
        form = QFormLayout()
        form.addRow(tr("Name"), self.name)
        form.addRow(tr("Type"), self.kind)
        form.addRow(tr("Missing codes"), self.missing)
        self.categories = button(tr("Merge or order categories…"), self._recode, "link")
        self.band = button(tr("Band this number…"), self._band, "link")
        yes_no = button(tr("Make a yes/no column…"), partial(self.ask_condition, False), "link")
        tools = column(*(row(tool, None) for tool in (self.categories, self.band, yes_no)))
        tools.setSpacing(2)
        self.setLayout(column(form, self.description, self.summary, self.messages, tools, None))
        self.name.editingFinished.connect(self._rename)
        self.missing.editingFinished.connect(self._declare_missing)
        self.kind.activated.connect(self._retype)
        self.messages.rows_wanted.connect(session.rows_wanted)

    @property
    def column(self) -> Column:
        columns = list(self.session.survey.table.columns.values())
        return columns[min(self.position, len(columns) - 1)]

    def refresh(self) -> None:
        chosen, design = self.column, self.session.study.design
        self.name.setText(chosen.name)
        self.kind.offer(kind_names().items(), chosen.kind)
        self.kind.setEnabled(chosen.name not in design.key_columns)
        self.missing.setText("; ".join(self._declared()))
        by_file = [code for code in chosen.notation.missing if code not in self._declared()]
        said = tr("The file declares {0} missing.", few(by_file)) if by_file else ""
        self.description.setText("\n".join(filter(None, [chosen.notation.label, said])))
        self.description.setVisible(bool(self.description.text()))
        self.summary.setText(self._summary(chosen))
        doubts = (doubt.message for doubt in chosen.doubts if doubt.use == "any")
        self.messages.show_messages([*doubts, *chosen.messages])
        self.categories.setVisible(chosen.has_categories)
        self.band.setVisible(chosen.kind == "number")

    def ask_condition(self, is_filter: bool) -> None:
        ConditionDialog(self, self.session, self.column.name, is_filter).open()

    def _summary(self, chosen: Column) -> str:
        known = int(chosen.known.sum())
        lines = [tr("Values: {0}. Missing: {1}.", known, len(chosen) - known)]
        if known and chosen.kind in ("number", "date"):
            ends = (float(np.nanmin(chosen.numbers)), float(np.nanmax(chosen.numbers)))
            texts = map(date_text if chosen.kind == "date" else "{:.6g}".format, ends)
            lines.append(tr("From {0} to {1}.", *texts))
        if known and chosen.has_categories:
            counts = zip(chosen.levels, np.bincount(chosen.codes + 1)[1:], strict=False)
            lines += [f"{level[:40]}: {count:,}" for level, count in counts][:_MOST_LISTED]
            if len(chosen.levels) > _MOST_LISTED:
                lines.append("…")
        for option, codes in list(chosen.options.items())[:_MOST_LISTED]:
            lines.append(f"{option[:40]}: {np.isin(chosen.codes, codes).sum():,}")
        return "\n".join(lines)

    def _declared(self) -> list[str]:
        steps = (step for step in self.session.study.steps if self._declares(step))
        return [code for step in steps if isinstance(step, DeclareMissing) for code in step.codes]

    def _declares(self, step: object) -> bool:
        return isinstance(step, DeclareMissing) and self.column.name in step.columns

    def _rename(self) -> None:
        old, new = self.column.name, " ".join(self.name.text().split())
        if not self.name.isModified() or new == old:
            return
        self.name.setModified(False)
        try:
            check_free(new, self.session.survey)
        except InputError as problem:
            self.messages.show_messages([problem.message, *self.column.messages])
        else:
            self.session.change(self.session.study.renamed(old, new))

    def _retype(self) -> None:
        if self.kind.value != self.column.kind:
            step = SetType(columns=(self.column.name,), kind=self.kind.value)
            self.session.change(self.session.study.with_steps(step))

    def _declare_missing(self) -> None:
        if not self.missing.isModified():
            return
        self.missing.setModified(False)
        codes, study = listed(self.missing.text(), self.column.notation.decimal), self.session.study
        name, steps = self.column.name, []
        for step in study.steps:
            if not (isinstance(step, DeclareMissing) and name in step.columns):
                steps.append(step)
            elif others := [other for other in step.columns if other != name]:
                steps.append(step.changed(columns=others))
        # A code that the user has taken off the list is real, and is not asked about again.
        if real := tuple(code for code in self._declared() if code not in codes):
            steps.append(DeclareReal(columns=(name,), values=real))
        if codes:
            steps.append(DeclareMissing(columns=(name,), codes=codes))
        self.session.change(study.changed(steps=tuple(steps)))

    def _recode(self) -> None:
        CategoriesDialog(self, self.session, self.column.name).open()

    def _band(self) -> None:
        BandDialog(self, self.session, self.column.name).open()
