"""The steps that rename, recode or make a column, and the filter."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import pairwise
from typing import Literal, Self

import numpy as np
from pydantic import Field, field_validator

from treestrap.core.messages import InputError, Message, note
from treestrap.core.text import Text, few, in_english, numeral, tr
from treestrap.data.columns.column import Column
from treestrap.data.columns.meaning import fold, natural_order
from treestrap.data.columns.numerals import number_text
from treestrap.data.steps.base import MOST_ARRANGED, BaseStep, ColumnStep
from treestrap.data.steps.conditions import Condition, decided
from treestrap.data.survey import Survey


class Rename(BaseStep):
    """`column` is the name in the file. All other steps use the new name: see Study.renamed."""

    step: Literal["rename"] = "rename"
    column: str
    to: str

    @property
    def makes(self) -> tuple[str, ...]:
        return (self.to,)

    @property
    def summary(self) -> Message:
        return note("step", "Rename “{column}” to “{to}”", column=self.column, to=self.to)


class Recode(ColumnStep):
    """Rename, merge and order categories. The first is the reference level."""

    step: Literal["recode"] = "recode"
    column: str
    categories: tuple[tuple[str, str], ...]  # each category, and its new name
    is_complete: bool = True  # it lists every category that there was

    @property
    def reads(self) -> tuple[str, ...]:
        return (self.column,)

    @property
    def writes(self) -> tuple[str, ...]:
        return (self.column,)

    @property
    def summary(self) -> Message:
        return note(
            "step",
            "Give “{column}” the categories {names}",
            column=self.column,
            names=few(dict.fromkeys(new for _, new in self.categories), most=8),
        )

    def for_template(self, identifiers: Collection[str]) -> Self | None:
        if self.column in identifiers:
            return None
        # Categories that were neither renamed nor moved fall into place by themselves.
        kept, is_short = list(self.categories), len(self.categories) <= MOST_ARRANGED
        rest: list[str] = []
        while kept and kept[-1][0] == kept[-1][1]:
            if rest and natural_order(kept[-1][0]) > natural_order(rest[-1]):
                break
            rest.append(kept.pop()[0])
        first = min((old for old, _ in self.categories), key=natural_order, default="")
        chosen = [
            (old, new)
            for at, (old, new) in enumerate(kept)
            if old != new or is_short or (at == 0 and old != first)
        ]
        return self.changed(categories=tuple(chosen), is_complete=False)

    def unforeseen(self, column: Column) -> list[str]:
        names = (name for pair in self.categories for name in pair)
        return _unforeseen(column, names) if self.is_complete else []

    def applied(self, column: Column) -> Column:
        new_names = {fold(old): new for old, new in self.categories}
        names = {level: new_names.get(fold(level), level) for level in column.levels}
        made = column.as_categories(column.codes, names.values())
        order = tuple(dict.fromkeys(new for _, new in self.categories))
        # A doubtful answer that the user has merged with a plain one is settled.
        open_ = []
        for doubt in made.inherited:
            plain = {new for old, new in names.items() if old not in doubt.values}
            if not doubt.values or any(names.get(value) not in plain for value in doubt.values):
                open_.append(doubt)
        return replace(made, inherited=tuple(open_)).noted(order=order)


def band_name(column: str) -> Text:
    return tr("{0} band", column)


def _with_usual_label(made: Column, usual: str) -> Column:
    """A name that the user left to us is kept in English, and shown in the reader's language."""
    return made.noted(label=usual) if made.name == in_english(usual) else made


class Band(ColumnStep):
    """A new column of ranges. Each cut is the lowest value of the band that it starts."""

    step: Literal["band"] = "band"
    column: str
    name: str = Field(min_length=1)
    cuts: tuple[float, ...] = Field(min_length=1, max_length=100)

    @field_validator("cuts")
    @classmethod
    def _in_order(cls, cuts: tuple[float, ...]) -> tuple[float, ...]:
        return tuple(sorted(set(cuts)))

    @property
    def reads(self) -> tuple[str, ...]:
        return (self.column,)

    @property
    def makes(self) -> tuple[str, ...]:
        return (self.name,)

    @property
    def summary(self) -> Message:
        return note(
            "step",
            "Make “{name}” by cutting “{column}” at {cuts}",
            name=self.name,
            column=self.column,
            cuts=few(self._cut_words, most=10),
        )

    @property
    def _cut_words(self) -> list[str]:
        return [Text("numeral", number_text(cut)) for cut in self.cuts]

    def applied(self, column: Column) -> Column:
        if column.kind != "number":
            raise InputError("not-numbers", "“{column}” must hold numbers.", column=column.name)
        cuts = self._cut_words
        if (np.append(column.numbers[column.known], self.cuts).round(9) % 1).any():
            middle = [tr("{low} to under {high}", low=a, high=b) for a, b in pairwise(cuts)]
        else:
            middle = [
                numeral(low, ".0f")
                if high - low == 1
                else tr("{low} to {high}", low=numeral(low, ".0f"), high=numeral(high - 1, ".0f"))
                for low, high in pairwise(self.cuts)
            ]
        bands, doubts = decided(column, lambda values: np.searchsorted(self.cuts, values, "right"))
        words = (tr("under {high}", high=cuts[0]), *middle, tr("{low} or more", low=cuts[-1]))
        # Analyses name a band in English, whatever language it is shown in.
        names = list(map(in_english, words))
        made = column.as_categories(np.where(column.known, bands, -1), names, self.name)
        made = _with_usual_label(made, band_name(self.column))
        return made.noted(answers=tuple(zip(names, words, strict=True))).doubting(*doubts)


class _OnCondition(ColumnStep):
    condition: Condition
    is_picked: bool = False  # the values were ticked among categories, so they are no IDs
    seen: tuple[str, ...] = ()  # the categories on offer, so that a new one is noticed

    @property
    def reads(self) -> tuple[str, ...]:
        return (self.condition.column,)

    @property
    def is_private(self) -> bool:
        """Values that were typed, not picked from categories, may be respondents' IDs."""
        return self.condition.test in ("is", "is not") and not (self.is_picked or self.seen)

    def as_told(self, survey: Survey) -> Self:
        """For its words. The values of a personal column stay in, even if they were picked."""
        is_open = not survey.identifies(self.condition.column)
        return self if is_open else self.changed(is_picked=False, seen=())

    def for_template(self, identifiers: Collection[str]) -> Self | None:
        if self.condition.column in identifiers:
            return None
        return self.changed(seen=(), is_picked=self.is_picked or bool(self.seen))

    def unforeseen(self, column: Column) -> list[str]:
        return _unforeseen(column, self.seen) if self.seen else []

    @property
    def _condition(self) -> str:
        return self.condition.words(self.is_private)


class YesNo(_OnCondition):
    step: Literal["yes-no"] = "yes-no"
    name: str = Field(min_length=1)

    @property
    def makes(self) -> tuple[str, ...]:
        return (self.name,)

    @property
    def summary(self) -> Message:
        return note(
            "step",
            "Make “{name}”: yes where {condition}",
            name=self.name,
            condition=self._condition,
        )

    def applied(self, column: Column) -> Column:
        answered = column.known | (self.condition.test in ("is missing", "is not missing"))
        holds, doubts = self.condition.checked(column)
        made = column.as_categories(np.where(answered, holds, -1), ("no", "yes"), self.name)
        return _with_usual_label(made, self.condition.words()).doubting(*doubts)


class Filter(_OnCondition):
    """Analyse only the rows that pass. The others stay in their trees."""

    step: Literal["filter"] = "filter"

    @property
    def summary(self) -> Message:
        return note("step", "Keep rows where {condition}", condition=self._condition)

    @property
    def kept(self) -> str:
        """Whom it keeps, without anyone's ID."""
        return note("step", "{condition}", condition=self._condition).anonymous_text


def _unforeseen(column: Column, seen: Iterable[str]) -> list[str]:
    known = set(map(fold, seen))
    return [level for level in column.options or column.levels if fold(level) not in known]
