"""Rows as a chart places them: each in a category along an axis, and in a series of the legend."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from treestrap.analyses.shared.numbers import Reading, span_text
from treestrap.analyses.shared.scales import stretch
from treestrap.core.arrays import Floats
from treestrap.core.figure import COLOURS, SHAPES, Axis, Lines, Shape
from treestrap.core.text import Number, column_words, joined, tr
from treestrap.data.columns.answer_words import YES, is_no, is_yes
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.subject import Factor, Subject

MOST_SERIES = len(COLOURS)
NOT_SHOWN = tr("not shown")


class Mark(NamedTuple):
    row: Row
    category: str
    series: str = ""
    numbers: Reading | None = None  # as its table shows them, if that is not as usual


@dataclass(frozen=True)
class Series:
    """The marks that share a colour and a shape. A row without an estimate has NaN for numbers."""

    label: str | None
    colour: str
    shape: Shape
    marks: list[Mark]
    places: Floats  # along the axis of categories
    estimates: Floats
    ends: Floats  # a low and a high limit for each

    def whiskers(self, limits: tuple[float, float]) -> tuple[Floats, Floats]:
        """Values and places. An interval that is open at one end runs to the edge."""
        is_open = np.isnan(self.ends) & np.isfinite(self.ends[:, ::-1])
        ends = np.where(is_open, limits, self.ends)
        return np.column_stack([ends, np.full(len(ends), np.nan)]).ravel(), self.places.repeat(3)

    def intervals(
        self, limits: tuple[float, float], colour: str, width: float, upright: bool = False
    ) -> Lines:
        values, places = self.whiskers(limits)
        x, y = (places, values) if upright else (values, places)
        return Lines(x, y, width, colour=colour)


def categories_of(marks: Sequence[Mark]) -> list[str]:
    return list(dict.fromkeys(mark.category for mark in marks))


def series_of(marks: Sequence[Mark], spread: float) -> list[Series]:
    """Side by side, they take up `spread` of the room that a category has."""
    place = {name: at for at, name in enumerate(categories_of(marks))}
    names = list(dict.fromkeys(mark.series for mark in marks))
    found = []
    for at, name in enumerate(names):
        own = [mark for mark in marks if mark.series == name]
        rows = [mark.row for mark in own]
        numbers = np.array([[row.estimate, row.low, row.high] for row in rows], float)
        numbers[np.isnan(numbers[:, 0])] = np.nan
        numbers *= stretch(rows[0].scale)
        shift = (at - (len(names) - 1) / 2) * spread / len(names)
        places = np.array([place[mark.category] + shift for mark in own])
        label = name if len(names) > 1 else None
        colour, shape = COLOURS[at % MOST_SERIES], SHAPES[(at + at // MOST_SERIES) % MOST_SERIES]
        found.append(Series(label, colour, shape, own, places, numbers[:, 0], numbers[:, 1:]))
    return found


def values_in(series: Sequence[Series]) -> list[float]:
    numbers = np.concatenate([[*each.estimates, *each.ends.ravel()] for each in series])
    return list(numbers[np.isfinite(numbers)])


def category_axis(marks: Sequence[Mark], downwards: bool, sortable: bool = True) -> Axis:
    """It is sorted by the first series."""
    names = categories_of(marks)
    first = {mark.category: mark.row.estimate for mark in reversed(marks)}
    return Axis(
        ticks=list(enumerate(names)),
        limits=(-0.6, len(names) - 0.4),
        downwards=downwards,
        sizes=[first[name] for name in names] if sortable else (),
    )


def reading(estimate: Number | None, low: Number | None, high: Number | None) -> str:
    if estimate is None:
        return NOT_SHOWN
    if span := span_text(low, high):
        return tr("{estimate} ({limits})", estimate=estimate, limits=span)
    return estimate.words


def group_name(about: Subject) -> str:
    """A bare code, or a yes or a no, gets its column's name."""
    if about.compared:
        column = about.compared.column
        is_code = str(about.compared.level).isdecimal() and not about.groups and not about.part
        return Factor(column, about.group).label if is_code else about.group or ""
    # The name of a breakdown says nothing that its groups do not.
    is_breakdown = any(about.part == each.column for each in about.groups)
    names = (each.label if _says_little(each) else each.answer for each in about.groups)
    return joined(": ", [None if is_breakdown else about.part, *names])


def _says_little(group: Factor) -> bool:
    level = str(group.level)
    return (level.isdecimal() and len(level) < 4) or is_yes(level) or is_no(level)


def shared_and_own(rows: Sequence[Row]) -> tuple[str, list[str]]:
    """What all the rows estimate, and what is left to say of each."""
    terms = [row.term for row in rows]
    if len(set(terms)) == 1:
        return terms[0], [""] * len(rows)
    answers = [row.about.outcome for row in rows if not row.about.name and not row.about.predictors]
    known = [each for each in answers if each and each.level is not None]
    if len(known) == len(rows) and len({each.column for each in known}) == 1:
        return column_words(known[0].column), [each.answer for each in known]
    if len(known) == len(rows):
        others = {each.column for each in known if not _is_plain_yes(str(each.level))}
        return "", [
            each.label if each.column in others else column_words(each.column) for each in known
        ]
    return "", terms


def _is_plain_yes(level: str) -> bool:
    """One that the question's own words imply."""
    return level.isalpha() and level.casefold() in YES
