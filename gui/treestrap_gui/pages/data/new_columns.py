"""The dialogs that band a number, make a yes/no column and filter rows."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from treestrap.core.messages import InputError
from treestrap.core.text import Style
from treestrap.data.steps import COMPARISONS, Band, Condition, Filter, YesNo
from treestrap.data.steps.columns import band_name
from treestrap_gui.pages.data.pick_list import PickList
from treestrap_gui.pages.data.step_dialog import StepDialog
from treestrap_gui.pages.data.words import column_choices, listed
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.typed_numbers import for_column
from treestrap_gui.widgets.basics import Choice, label
from treestrap_gui.widgets.labelled import answer_text

_MOST_SEEN = 50
_MOST_CODES = 7  # a number with more values is likelier to be compared than picked


class BandDialog(StepDialog):
    def __init__(self, parent: QWidget, session: Session, name: str) -> None:
        super().__init__(parent, session, tr("Band a number"))
        numeric = [c.name for c in self.survey.table.columns.values() if c.kind == "number"]
        self.column = Choice(tr("Column"))
        self.column.offer(column_choices(numeric, self.survey.labels), name)
        self.cuts = QLineEdit(placeholderText=tr("such as 25; 35; 50"))
        self.cuts.setAccessibleName(tr("Start a band at"))
        self.name = self.name_box()
        form = QFormLayout()
        form.addRow(tr("Column"), self.column)
        form.addRow(tr("Start a band at"), self.cuts)
        form.addRow(tr("New column"), self.name)
        self.column.activated.connect(self.preview)
        self.cuts.textEdited.connect(self.preview)
        self.lay_out(form)
        self.cuts.setFocus()

    def step(self) -> Band:
        if self.column.value is None:
            raise InputError("not-numbers", "No column holds numbers.")
        name = self.new_name(self.name, band_name(self.column.value))
        column = self.survey.column(self.column.value)
        mark = "," if Style().decimal == "," else column.notation.decimal
        cuts = [column.number_of(for_column(cut, column)) for cut in listed(self.cuts.text(), mark)]
        if not cuts or np.isnan(cuts).any():
            raise InputError("no-cuts", "Type the lowest value of each band, such as 25; 35; 50.")
        return Band.parse(column=self.column.value, name=name, cuts=cuts)


class ConditionDialog(StepDialog):
    """A filter, or else a yes/no column."""

    def __init__(self, parent: QWidget, session: Session, name: str, is_filter: bool) -> None:
        title = tr("Filter rows") if is_filter else tr("Make a yes/no column")
        super().__init__(parent, session, title)
        self.is_filter = is_filter
        self.column, self.test = Choice(tr("Column")), Choice(tr("Test"))
        self.column.offer(column_choices(self.survey.names, self.survey.labels), name)
        self.levels = PickList(tr("Values"))
        self.value = QLineEdit()
        self.value.setAccessibleName(tr("Value"))
        self.name = self.name_box()
        self.form = form = QFormLayout()
        form.addRow(tr("Keep rows where") if is_filter else tr("Yes where"), self.column)
        for widget in (self.test, self.levels, self.value):
            form.addRow("", widget)
        form.addRow(tr("New column"), self.name)
        form.setRowVisible(self.name, not is_filter)
        if is_filter and self.survey.forest:
            hint = tr("The others stay in their trees, so nobody becomes a seed.")
            form.addRow(label(hint, "muted"))
        self.column.activated.connect(self._offer_tests)
        self.test.activated.connect(self._offer_values)
        self.levels.itemChanged.connect(self.preview)
        self.value.textEdited.connect(self.preview)
        self._offer_tests()
        self.lay_out(form)

    def _offer_tests(self) -> None:
        column = self.survey.column(self.column.value)
        tests = {"is": tr("is"), "is not": tr("is not")}
        if column.kind in ("number", "date"):
            comparisons = {
                "≥": tr("is at least"),
                ">": tr("is above"),
                "≤": tr("is at most"),
                "<": tr("is below"),
            }
            is_coded = column.has_categories and len(column.levels) <= _MOST_CODES
            tests = tests | comparisons if is_coded else comparisons | tests
        tests |= {"is missing": tr("is missing"), "is not missing": tr("is not missing")}
        self.test.offer(tests.items())
        levels = column.options or (column.levels if column.has_categories else ())
        self.levels.offer(levels, words=partial(answer_text, column.name, style=self.session.style))
        self.value.setPlaceholderText("2024-03-31" if column.kind == "date" else "")
        self._offer_values()

    def _offer_values(self) -> None:
        self.form.setRowVisible(self.levels, self._uses_levels)
        needs_value = not self._uses_levels and "missing" not in self.test.value
        self.form.setRowVisible(self.value, needs_value)
        self.preview()

    @property
    def _uses_levels(self) -> bool:
        return bool(self.levels.names) and self.test.value in ("is", "is not")

    def step(self) -> Filter | YesNo:
        values: tuple[str, ...] = ()
        if self._uses_levels:
            values = self.levels.picked
        elif self.test.value in ("is", "is not", *COMPARISONS) and self.value.text().strip():
            values = (for_column(self.value.text(), self.survey.column(self.column.value)),)
        condition = Condition(column=self.column.value, test=self.test.value, values=values)
        is_picked = self._uses_levels
        # Among names, a new one is nothing to ask about.
        seen = (
            tuple(self.levels.names) if is_picked and len(self.levels.names) <= _MOST_SEEN else ()
        )
        if self.is_filter:
            return Filter(condition=condition, is_picked=is_picked, seen=seen)
        name = self.new_name(self.name, condition.words())
        return YesNo(condition=condition, is_picked=is_picked, seen=seen, name=name)
