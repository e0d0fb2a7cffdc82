"""The forms of SS-PSE and of a multiplier, and what all the page's forms share."""

from collections.abc import Iterable
from math import log, log10
from typing import Any, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QSlider, QWidget

from treestrap.analyses.multiplier import Multiplier
from treestrap.analyses.size.ss_pse import SsPse
from treestrap_gui.pages.estimates.fields import (
    ChoiceField,
    ColumnField,
    Field,
    LevelField,
    Subject,
)
from treestrap_gui.pages.population.boxes import PeopleField
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import Choice, Item, column, explain, label, panel, row

F = TypeVar("F", bound=Field)
_LEAST_GUESS, _MOST_GUESS, _STEPS_A_DECADE = 100, 1_000_000, 20
_BETWEEN_DRAGS_MS = 150


class Form(QWidget):
    edited = Signal(dict)

    def __init__(self) -> None:
        super().__init__()
        self.fields: list[Field] = []

    def field(self, made: F) -> F:
        self.fields.append(made)
        made.edited.connect(self.edit)
        return made

    def edit(self, changes: dict[str, Any]) -> None:
        self.edited.emit(changes)

    def arrange(self, items: Iterable[Item]) -> None:
        self.setLayout(column(*items, None))

    def show_subject(self, subject: Subject) -> None:
        self.subject = subject
        for field in self.fields:
            field.show_subject(subject)


class GuessForm(Form):
    def __init__(self) -> None:
        super().__init__()
        median, low, high = (self.field(PeopleField(o, True)) for o in SsPse.inputs().values())
        self.kind = Choice(tr("What you know already"))
        self.kind.offer([(False, tr("One best guess")), (True, tr("A plausible range"))])
        self.kind.activated.connect(self._switch)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName(tr("Try other guesses"))
        explain(tr("Try other guesses"), self.slider)
        self.slider.setRange(_notch(_LEAST_GUESS), _notch(_MOST_GUESS))
        self._drag = QTimer(self, singleShot=True, interval=_BETWEEN_DRAGS_MS)
        self._drag.timeout.connect(self._take_slider)
        self.slider.valueChanged.connect(self._follow_slider)
        self.one = panel(column(median, self.slider))
        even_odds = tr("Give a range that is as likely to hold the true size as to miss it.")
        self.range = panel(column(row(low, high), label(even_odds, "hint")))
        advice = tr("Take the guess from earlier studies or from experts, not from this survey.")
        heading = label(self.kind.accessibleName())
        self.arrange([heading, self.kind, self.one, self.range, label(advice, "hint")])

    def show_subject(self, subject: Subject) -> None:
        super().show_subject(subject)
        analysis = subject.analysis
        median = analysis.get("prior_median")
        if median or analysis.get("prior_lower_quartile") or analysis.get("prior_upper_quartile"):
            self.kind.setCurrentIndex(0 if median else 1)
        self.one.setVisible(not self.kind.value)
        self.range.setVisible(self.kind.value)
        if median and not self.slider.isSliderDown() and not self._drag.isActive():
            with QSignalBlocker(self.slider):
                self.slider.setValue(_notch(median))

    def _switch(self) -> None:
        if self.kind.value != self.range.isVisible():
            self.edit(dict.fromkeys(SsPse.inputs()))
            self.show_subject(self.subject)

    def _follow_slider(self) -> None:
        self._dragged = self.subject.analysis
        if not self._drag.isActive():
            self._drag.start()

    def _take_slider(self) -> None:
        if not self.isVisible() or self.subject.analysis != self._dragged:
            return  # the user has gone on to another estimate, which this guess is not for
        size = 10 ** (self.slider.value() / _STEPS_A_DECADE)
        self.edit({"prior_median": int(round(size, 1 - int(log10(size))))})


def _notch(size: float) -> int:
    return round(_STEPS_A_DECADE * log(size, 10))


class MultiplierForm(Form):
    def __init__(self) -> None:
        super().__init__()
        given = Multiplier.inputs()
        fields = (
            ColumnField(given["of"]),
            LevelField(given["level"]),
            PeopleField(given["service_count"], is_needed=True),
            ChoiceField(given["count_is"]),
            PeopleField(given["count_low"]),
            PeopleField(given["count_high"]),
        )
        self.arrange(map(self.field, fields))

    def edit(self, changes: dict[str, Any]) -> None:
        if "of" in changes:
            changes = changes | {"level": self.subject.columns.yes(changes["of"])}
        super().edit(changes)
