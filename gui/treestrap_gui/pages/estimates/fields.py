"""The controls of the options form. Each shows part of an analysis and asks for changes to it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from treestrap.analyses.base import Analysis, Result
from treestrap.analyses.catalogue import ANALYSES
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.decisions import methods_used
from treestrap.analyses.shared.profiles import ColumnProfiles
from treestrap.analyses.size.base import OfOneSite
from treestrap.core.options import Option
from treestrap.core.text import few
from treestrap.data.design import Design
from treestrap.data.links.proposals import described
from treestrap.data.rounds import ALL_ROUNDS, rounds_in
from treestrap.methods.bootstrap.choices import METHODS
from treestrap_gui.pages.estimates.edits import (
    column_of_level,
    default,
    first_pair,
    fitting_methods,
    gives_each_level,
    offered_analyses,
    takes_numbers,
)
from treestrap_gui.text import tooltip, tr
from treestrap_gui.widgets.basics import Choice, Item, button, column, explain, label, row
from treestrap_gui.widgets.labelled import answer_text, column_text, style_of
from treestrap_gui.widgets.wrapping import Tick


@dataclass(frozen=True)
class Subject:
    """What the form is about."""

    columns: ColumnProfiles
    analysis: Analysis
    result: Result | None  # of this very analysis, once it is known


class Field(QWidget):
    edited = Signal(dict)

    def __init__(self, given: Option, explanation: str = "") -> None:
        super().__init__()
        self.given, self.name = given, str(given.label)
        self.hint = label(role="hint")
        self.hint.hide()
        if sentence := explanation or str(given.help):
            explain(sentence, self)

    def arrange(self, *controls: Item, titled: bool = True) -> None:
        self.box = column(*([label(self.name)] if titled else []), *controls, self.hint)
        self.box.setSpacing(3)
        self.setLayout(self.box)

    def show_subject(self, subject: Subject) -> None:
        self.subject = subject
        self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError

    @property
    def value(self) -> Any:
        return getattr(self.subject.analysis, self.given.field)

    @property
    def default(self) -> Any:
        return default(self.subject.analysis, self.given.field)

    def edit(self, value: Any) -> None:
        self.edited.emit({self.given.field: value})

    def say(self, text: str) -> None:
        self.hint.setText(text)
        self.hint.setVisible(bool(text))


class ChoiceField(Field):
    def __init__(self, given: Option, explanation: str = "") -> None:
        super().__init__(given, explanation)
        self.choice = Choice(self.name)
        self.choice.activated.connect(lambda: self.edit(self.choice.value))
        self.arrange(self.choice)

    def choices(self) -> list[tuple[Any, str]]:
        return [(value, str(text)) for value, text in self.given.choices]

    def refresh(self) -> None:
        choices = self.choices()
        if self.value not in dict(choices):  # the form never shows other than what is chosen
            choices.insert(0, (self.value, self.value or tr("Choose…")))
        self.choice.offer(choices, self.value)

    def _nothing(self, words: str) -> list[tuple[Any, str]]:
        return [(None, words)] if self.given.optional else []

    def answers(self, column: str | None, levels: Iterable[str]) -> list[tuple[Any, str]]:
        style = style_of(self)
        return [(level, answer_text(column or "", level, style)) for level in levels]


class ColumnField(ChoiceField):
    def __init__(self, given: Option, explanation: str = "") -> None:
        super().__init__(given, explanation)
        self.choice.has_search = True

    @property
    def value(self) -> Any:
        """A field that can hold several names may be asked for just one."""
        value = super().value
        return next(iter(value), None) if isinstance(value, tuple) else value

    def edit(self, value: Any) -> None:
        super().edit(self.default if value is None else value)

    def choices(self) -> list[tuple[Any, str]]:
        outcome = self.subject.analysis.get("of") if self.given.field != "of" else None
        names = self.subject.columns.fitting(self.given)
        style = style_of(self)
        offered = [(name, column_text(name, style)) for name in names if name != outcome]
        return [*self._nothing(tr("(none)")), *offered]

    def refresh(self) -> None:
        super().refresh()
        self.choice.setToolTip(tooltip(self.choice.currentText()) if self.value else "")


class LevelField(ChoiceField):
    def choices(self) -> list[tuple[Any, str]]:
        analysis = self.subject.analysis
        each, column = gives_each_level(analysis), column_of_level(analysis, self.given)
        words = tr("(each answer in turn)") if each else tr("(automatic)")
        if takes_numbers(self.subject.columns, analysis):
            words = tr("(the numbers themselves)")
        levels = self.subject.columns.levels(column)
        return [*self._nothing(words), *self.answers(column, levels)]


class BetweenField(ColumnField):
    def __init__(self, given: Option, explanation: str = "") -> None:
        super().__init__(given, explanation)
        self.groups = Choice(tr("First group")), Choice(tr("Second group"))
        self.pair = QWidget()
        against = label(tr("against"), "muted", wrap=False)
        line = row(self.groups[0], against, self.groups[1], grow=self.groups[0])
        line.setStretch(2, 1)
        self.pair.setLayout(line)
        self.box.insertWidget(2, self.pair)
        for side, group in enumerate(self.groups):
            group.activated.connect(lambda _, side=side: self._pick(side))

    def edit(self, value: Any) -> None:
        if value != self.value:
            super().edit(value and first_pair(self.subject.columns, value))

    def refresh(self) -> None:
        super().refresh()
        between = self.subject.analysis.get(self.given.field)
        self.pair.setVisible(between is not None)
        if self.subject.analysis.statistic == "change":
            advice = tr("For a round in another file, use “Add another round…” on the Data page.")
            self.say("" if between else advice)
        for group, chosen in zip(self.groups, between[1:] if between else (), strict=False):
            levels = dict.fromkeys([*self.subject.columns.levels(self.value), chosen])
            group.offer(self.answers(self.value, levels), chosen)

    def _pick(self, side: int) -> None:
        """Choosing the other side's group swaps the two."""
        between = self.subject.analysis.get(self.given.field)
        assert between
        pair = [group.value for group in self.groups]
        if pair[0] == pair[1]:
            pair[1 - side] = between[1 + side]
        super().edit((self.value, *pair))


class QuestionField(ChoiceField):
    def choices(self) -> list[tuple[Any, str]]:
        offered = offered_analyses(self.subject.columns.survey)
        own = type(self.subject.analysis)  # sizes are asked for on their own page
        questions = [kind for kind in offered if kind is own or not issubclass(kind, OfOneSite)]
        return [(question.statistic, str(question.label)) for question in questions]

    def refresh(self) -> None:
        super().refresh()
        self.say(str(ANALYSES[self.value].explanation))


class RoundField(ChoiceField):
    def choices(self) -> list[tuple[Any, str]]:
        rounds = rounds_in(self.subject.columns.survey)
        return [
            *self.answers(self.subject.columns.survey.design.round, rounds),
            (ALL_ROUNDS, tr("All rounds pooled")),
        ]


class OwnDesignField(Field):
    """For an analysis that was saved when each could have a design of its own."""

    def __init__(self, given: Option, explanation: str = "") -> None:
        super().__init__(given, explanation)
        self.words = label(role="muted")
        self.arrange(self.words, button(tr("Use the study's design"), self._share, "link"))

    def refresh(self) -> None:
        parts = described(Design(**dict(self.value))) or [tr("no weights, strata or clusters")]
        self.words.setText(tr("Unlike the study, this analysis has {0}.", few(parts)))

    def _share(self) -> None:
        self.edit(None)


class MethodField(ChoiceField):
    def choices(self) -> list[tuple[Any, str]]:
        subject, automatic = self.subject, tr("Automatic")
        if self.value == "auto" and subject.result:
            used = str(methods_used(subject.result, self.given.field))
            automatic = tr("Automatic: {0}", used)
        assert isinstance(subject.analysis, Bootstrapped)
        entries = fitting_methods(subject.columns.survey, subject.analysis, self.given.field)
        return [("auto", automatic), *((entry.name, str(entry.label)) for entry in entries)]

    def refresh(self) -> None:
        super().refresh()
        entries, result = METHODS[self.given.field], self.subject.result
        self.choice.explain({name: str(e.explanation) for name, e in entries.items()})
        name = self.value
        if name == "auto" and not result and self.hint.text():
            return  # it would only flicker while the result is on its way
        if name == "auto" and result:
            name = getattr(result.rows[result.headline], self.given.field)
        self.say(str(entries[name].explanation) if name in entries else "")


class TickField(Field):
    """Sets a field to `on`, or back to its default."""

    def __init__(self, given: Option, explanation: str = "", on: object = True) -> None:
        super().__init__(given, explanation)
        self.tick = Tick(self.name)
        self.tick.clicked.connect(lambda ticked: self.edit(on if ticked else self.default))
        self.arrange(self.tick, titled=False)

    def refresh(self) -> None:
        self.tick.setChecked(self.value not in (self.default, "none"))
