"""What a part of a formula stands for, and how one kind of value is read as another."""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from treestrap.core.arrays import Bools, Floats
from treestrap.core.messages import Message, note
from treestrap.core.text import tr
from treestrap.data.columns.answer_words import is_no, is_yes
from treestrap.data.columns.column import Column
from treestrap.data.columns.dates import read_dates
from treestrap.data.columns.doubts import Doubt
from treestrap.data.formulas.durations import durations_of, has_mixed_durations
from treestrap.data.formulas.syntax import Mistake, Node

NO_YES = ("no", "yes")
Kind = Literal["number", "date", "condition", "answers", "missing"]


@dataclass(frozen=True, eq=False)
class Value:
    kind: Kind
    # For each row: a number, days since 1970, 1 or 0, or a place in `levels`. NaN is missing.
    data: Floats
    node: Node
    levels: tuple[str, ...] = ()
    column: Column | None = None  # if it is a column just as it stands

    @property
    def known(self) -> Bools:
        return ~np.isnan(self.data)

    @property
    def text(self) -> str | None:
        """If it is a text that the formula spells out."""
        return self.node.word if self.node.kind == "text" else None

    def by_level(self, each: list[float]) -> Floats:
        """Of answers: for each row, what is given here for its level."""
        codes = np.nan_to_num(self.data, nan=-1).astype(np.intp)
        return np.array([*each, np.nan], float)[codes]


def of_column(column: Column, node: Node) -> Value:
    if column.kind in ("number", "date"):
        return Value(column.kind, column.numbers, node, column=column)
    codes = np.where(column.codes < 0, np.nan, column.codes)
    return Value("answers", codes, node, column.levels, column)


def is_unsettled(value: Value) -> bool:
    """What such a column holds may yet change, so it is too soon to call its use a mistake."""
    return value.column is not None and any(doubt.use == "any" for doubt in value.column.doubts)


@dataclass
class Reading:
    """One run through a formula, with what it comes upon."""

    formula: str
    size: int
    doubts: list[Doubt] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    undefined: Bools | bool = False  # the rows in which it divided by zero or the like
    columns: dict[str, Column] = field(default_factory=dict)  # by the names that it gives them
    # The rows in which the time from one column to another ends before it starts.
    backwards: dict[tuple[str, str], Bools] = field(default_factory=dict)

    def mistake(self, node: Node, reason: str) -> Mistake:
        return Mistake(self.formula, node.start, node.end, reason)

    def wait_for(self, doubts: list[Doubt]) -> None:
        """Whatever is done with the result depends on these."""
        self.doubts += (replace(doubt, use="any") for doubt in doubts)

    def amounts(self, value: Value) -> Floats:
        """The numbers for arithmetic, in which such as <40 needs a value."""
        if value.column is not None:
            self.wait_for([doubt for doubt in value.column.doubts if doubt.use == "amounts"])
        return self.numbers(value)

    def numbers(self, value: Value) -> Floats:
        if value.kind == "date":
            reason = tr("A date is not a number. Use days(from, to) for the time between two.")
            raise self.mistake(value.node, reason)
        if value.kind != "answers":
            return value.data
        column, truths = value.column, _truths(value.levels)
        if column is None and truths is not None:
            return value.by_level(truths)
        if column is None:
            raise self.mistake(value.node, tr("A number is needed here, and this is text."))
        if (minutes := self.durations(value)) is not None:
            return minutes
        words = value.known & np.isnan(column.numbers)
        if truths is not None:
            ones = value.by_level(truths)
            if (value.known & ~words & (column.numbers != ones)).any():
                reason = tr("Its yes and no are not coded 1 and 0. Compare it with an answer.")
                raise self.mistake(value.node, reason)
            return ones
        if words.any() and not is_unsettled(value):
            raise self._not_numbers(value, words)
        return column.numbers

    def durations(self, value: Value) -> Floats | None:
        """In minutes, if the value is a column of such as 0:39."""
        column = value.column
        if column is None or (minutes := durations_of(column)) is None:
            return None
        if has_mixed_durations(column):
            reason = tr("Only some of these durations have seconds, so their unit is unclear.")
            raise self.mistake(value.node, reason)
        if (words := value.known & np.isnan(minutes)).any() and not is_unsettled(value):
            raise self._not_numbers(value, words)
        said = note(
            "durations",
            "“{column}” is read as hours and minutes, and counted in minutes: 1:30 is 90.",
            column=column.name,
        )
        self.messages.append(said)
        return minutes

    def _not_numbers(self, value: Value, words: Bools) -> Mistake:
        example = value.levels[int(value.data[words][0])]
        reason = tr("Numbers are needed here, and this column has “{answer}”.", answer=example)
        return self.mistake(value.node, reason)

    def truth(self, value: Value) -> Floats:
        """1 for yes and 0 for no."""
        if value.kind in ("condition", "missing"):
            return value.data
        if value.kind == "answers" and (truths := _truths(value.levels)) is not None:
            return value.by_level(truths)
        is_stored = value.kind == "number" and value.column is not None
        if is_stored and np.isin(value.data[value.known], (0, 1)).all():
            return self.amounts(value)
        if is_unsettled(value):
            return np.full(self.size, np.nan)
        reason = tr("A condition is needed here, such as age >= 18, or a column of yes and no.")
        raise self.mistake(value.node, reason)

    def dates(self, value: Value) -> Floats:
        if value.kind in ("date", "missing"):
            return value.data
        if value.text is not None:
            days, is_open = read_dates(np.array([value.text], object), None)
            if not is_open and np.isfinite(days[0]):
                return np.full(self.size, days[0])
        if is_unsettled(value):
            return np.full(self.size, np.nan)
        reason = tr('A date is needed here: a column of dates, or such as "2024-03-31".')
        raise self.mistake(value.node, reason)

    def answers(self, value: Value) -> Value:
        if value.kind == "condition":
            return replace(value, kind="answers", levels=NO_YES)
        if value.kind in ("answers", "missing"):
            return value
        raise self.mistake(value.node, tr("Text is needed here, like the other values."))

    def calculated(self, node: Node, result: Floats, *inputs: Floats) -> Value:
        """What has no finite result is missing. 0.1 + 0.2 is 0.3, as it is on paper."""
        if (lost := ~np.isfinite(result)).any():
            had_values = np.logical_and.reduce([~np.isnan(each) for each in inputs])
            self.undefined = self.undefined | (lost & had_values)
            result = np.where(lost, np.nan, result)
        rounded, size = result.round(9), abs(result)
        is_noise = (abs(rounded - result) <= 1e-12 * size) & (size < 1e6)
        return Value("number", np.where(is_noise, rounded, result) + 0.0, node)  # never -0


def _truths(levels: tuple[str, ...]) -> list[float] | None:
    """None unless every level is plainly a yes or a no."""
    if not all(is_yes(level) or is_no(level) for level in levels):
        return None
    return [float(is_yes(level)) for level in levels]


def in_the_same_words(values: list[Value]) -> list[Value]:
    """Every yes and no as the first column has them: "no" is "Non" beside Oui and Non."""
    words: dict[bool, str] = {}
    for value in values:
        for is_so, test in ((True, is_yes), (False, is_no)):
            own = list(filter(test, value.levels))
            if len(own) > 1:  # the column tells "yes" from "positive"
                return values
            if own and value.column is not None:
                words.setdefault(is_so, own[0])

    def worded(value: Value) -> Value:
        if value.column is None and not set(value.levels) <= set(NO_YES):
            return value  # the user's own words
        levels = (words.get(is_yes(a), a) if is_yes(a) or is_no(a) else a for a in value.levels)
        return replace(value, levels=tuple(levels))

    return list(map(worded, values))


def condition(node: Node, holds: Bools, known: Bools) -> Value:
    return Value("condition", np.where(known, holds, np.nan), node)
