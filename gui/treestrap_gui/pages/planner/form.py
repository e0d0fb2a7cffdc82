"""The form of a plan, made from its fields."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from treestrap.core.messages import InputError
from treestrap.study.planning.plan import (
    AIMS,
    ASKS,
    COUNT_IS,
    NETWORKS,
    SEEDS_FROM,
    Aim,
    SurveyPlan,
)
from treestrap_gui.text import tr
from treestrap_gui.typed_numbers import as_typed, typed_number
from treestrap_gui.widgets.basics import MARGIN, Choice, column, explain, label, row

_LISTS: dict[str, Mapping[Any, str]] = {
    "count_is": COUNT_IS,
    "network": NETWORKS,
    "seeds_from": SEEDS_FROM,
}
# What an aim starts from where the last one's figure would make no sense.
_SUBGROUP, _MULTIPLIER_MARGIN = 0.2, 0.25


class _Typed(QWidget):
    """A number. What cannot be used stays in the box, with the reason under it."""

    edited = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name, self.ask = name, ASKS[name]
        self.is_optional = SurveyPlan.model_fields[name].default is None
        self.box = QLineEdit(placeholderText=tr("(optional)") if self.is_optional else "")
        self.box.setAccessibleName(str(self.ask.label))
        self.box.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 11))
        self.box.editingFinished.connect(self._finish)
        words, self.problem = label(str(self.ask.label)), label(role="error")
        unit = label("%" if self.ask.is_share else "", "muted", wrap=False)
        unit.setFixedWidth(self.fontMetrics().horizontalAdvance("%") + 2)
        explain(str(self.ask.help), words, self.box)
        self.setLayout(column(row(words, self.box, unit, grow=words), self.problem))
        self.problem.hide()

    def show_value(self, value: float | None) -> None:
        self.box.setText("" if value is None else self._written(value))
        self.problem.hide()

    def _written(self, value: float) -> str:
        return as_typed(100 * value if self.ask.is_share else value)

    def _finish(self) -> None:
        if not self.box.isModified():
            return
        self.box.setModified(False)
        try:
            value = getattr(SurveyPlan.parse(**{self.name: self._read()}), self.name)
        except (ValueError, InputError):
            self.problem.setText(self._allowed())
            self.problem.show()
        else:
            self.show_value(value)
            self.edited.emit(value)

    def _read(self) -> float | None:
        text = "".join(self.box.text().split()).removesuffix("%")
        if not text and self.is_optional:
            return None
        is_count = SurveyPlan.model_fields[self.name].annotation is not float
        if is_count and re.fullmatch(r"\d{1,3}([.,]\d{3})+", text):
            text = re.sub(r"\D", "", text)
        number = typed_number(text)
        return round(number / 100, 10) if self.ask.is_share else number

    def _allowed(self) -> str:
        field = SurveyPlan.model_fields[self.name]
        least, most = (
            self._written(getattr(each, side))
            for side in ("ge", "le")
            for each in field.metadata
            if hasattr(each, side)
        )
        if field.annotation is float:
            return tr("Not used. Type a number from {least} to {most}.", least=least, most=most)
        return tr("Not used. Type a whole number from {least} to {most}.", least=least, most=most)


class _Chosen(QWidget):
    edited = Signal(object)

    def __init__(self, name: str, choices: Mapping[Any, str], help: str = "") -> None:
        super().__init__()
        self.choices = [(value, str(words)) for value, words in choices.items()]
        self.box = Choice(name)
        self.box.activated.connect(lambda: self.edited.emit(self.box.value))
        if help:
            explain(help, self.box)
        layout = column(label(name), self.box)
        layout.setSpacing(2)
        self.setLayout(layout)

    def show_value(self, value: str) -> None:
        self.box.offer(self.choices, value)


def _control(name: str) -> _Typed | _Chosen:
    if name in _LISTS:
        return _Chosen(str(ASKS[name].label), _LISTS[name], str(ASKS[name].help))
    return _Typed(name)


class PlanForm(QWidget):
    edited = Signal(object)  # a SurveyPlan

    def __init__(self, above: QWidget) -> None:
        super().__init__()
        self.plan = SurveyPlan()
        aim = _Chosen(tr("What the survey must show"), AIMS)
        self.controls = {"aim": aim, **{name: _control(name) for name in ASKS}}
        for name, control in self.controls.items():
            control.edited.connect(partial(self._edit, name))
        formula, simulation = (
            [self.controls[name] for name, ask in ASKS.items() if ask.simulated == simulated]
            for simulated in (False, True)
        )
        heading = label(tr("For the simulation"), "heading")
        heading.setContentsMargins(0, MARGIN // 2, 0, 0)
        layout = column(aim, above, *formula, heading, *simulation, None, margin=MARGIN)
        layout.setSpacing(5)
        self.setLayout(layout)

    def show_plan(self, plan: SurveyPlan, whole: bool = False) -> None:
        """A box whose value is unchanged is left as it is, since the user may be typing there."""
        before, self.plan = self.plan, plan
        for name, control in self.controls.items():
            if whole or getattr(before, name) != getattr(plan, name):
                control.show_value(getattr(plan, name))
            control.setVisible(name == "aim" or plan.uses(name))

    def _edit(self, name: str, value: Any) -> None:
        if value == getattr(self.plan, name):
            return
        changes = {name: value}
        if name == "design_effect":
            changes["from_earlier"] = False
        if name == "aim":
            changes |= self._fit_for(value)
        self.edited.emit(self.plan.changed(**changes))

    def _fit_for(self, aim: Aim) -> dict[str, float | None]:
        changes: dict[str, float | None] = {"people": None}
        if aim == "subgroup" and self.plan.subgroup == 1:
            changes["subgroup"] = _SUBGROUP
        if aim == "multiplier":
            changes["margin"] = _MULTIPLIER_MARGIN
        elif self.plan.aim == "multiplier":
            changes["margin"] = SurveyPlan().margin
        if aim in ("proportion", "multiplier"):
            changes["subgroup"] = 1
        return changes
