"""Who has been reached, week by week. The figures are unweighted: they describe the sample."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from treestrap.core.arrays import Bools, Ints
from treestrap.core.sheet import Cell, Sheet
from treestrap.core.text import Number, answer_words, column_words, tr
from treestrap.data.columns.column import Column
from treestrap.methods.fieldwork.progress import Fieldwork
from treestrap.methods.fieldwork.undisputed import undisputed
from treestrap.methods.statistics.yes import usual_level
from treestrap.output.privacy.ledger import answers_of

_MOST_ANSWERS = 8  # in all the columns together
_FEWEST_QUOTED = 3
_MOST_CODES = 12  # a column with more numbers than this is a measurement


def periods(fieldwork: Fieldwork, most: int | None = None) -> Iterator[tuple[str, Ints]]:
    """With more weeks than `most`, the earlier ones are joined."""
    people = fieldwork.people
    if fieldwork.records.has_dates:
        week = fieldwork.records.week_of(fieldwork.records.day[people])
        weeks = np.unique(week[np.isfinite(week)]).astype(int)
        runs = list(weeks[:, None])
        if most and len(weeks) > most:
            runs = [*np.array_split(weeks[:-1], most - 1), weeks[-1:]]
        for run in runs:
            first, last = int(run[0]), int(run[-1])
            name = tr("{low} to {high}", low=first, high=last) if last > first else str(first)
            yield name, people[np.isin(week, run)]
    yield tr("All"), people


def _codes(column: Column, usable: Bools, most: int) -> Sequence[int | None]:
    """The codes of the answers to show, or None for a measurement."""
    counts = np.bincount(column.codes[usable], minlength=len(column.levels))
    if column.kind == "number" and np.count_nonzero(counts) > _MOST_CODES:
        return [None]
    if yes := usual_level(column):
        return [column.code_of(yes)]
    commonest = np.argsort(-counts, kind="stable")[:most]
    # A rare answer may be somebody's own words.
    return sorted(commonest[counts[commonest] >= _FEWEST_QUOTED].tolist())


@dataclass(frozen=True, eq=False)
class Followed:
    """One column of the table: the share of an answer, or a measurement's median."""

    column: Column
    usable: Bools
    code: int | None

    @property
    def level(self) -> str | None:
        return None if self.code is None else self.column.levels[self.code]

    def among(self, people: Ints) -> Number | None:
        people = people[self.usable[people]]
        if not len(people):
            return None
        if self.code is None:
            return Number(float(np.median(self.column.numbers[people])), 0)
        return Number(float((self.column.codes[people] == self.code).mean()), 0, percent=True)


def followed(fieldwork: Fieldwork) -> list[Followed]:
    survey = fieldwork.survey
    found: list[Followed] = []
    columns = [survey.column(name) for name in fieldwork.settings.follow or ()]
    for at, column in enumerate(columns):
        usable = undisputed(column)
        if usable.any() and not column.options and not survey.identifies(column.name):
            room = _MOST_ANSWERS - len(found) - len(columns[at + 1 :])
            found += (Followed(column, usable, code) for code in _codes(column, usable, room))
    return found


def reached_sheet(fieldwork: Fieldwork, most: int | None = None) -> Sheet:
    shown, weeks = followed(fieldwork), list(periods(fieldwork, most))
    header: list[str] = [tr("Week"), tr("Enrolled")]
    spans = [("", 2)]
    for column, run in groupby(shown, key=lambda each: each.column):
        answers = [answer_words(column.name, each.level) for each in run if each.level]
        header += answers or [column_words(column.name)]
        spans.append((column_words(column.name), len(answers)) if answers else (tr("Median"), 1))
    rows: list[list[Cell]] = [
        [name, len(people), *(each.among(people) for each in shown)] for name, people in weeks
    ]
    columns = {each.column.name: each.usable for each in shown}
    groups = [
        [answers_of(fieldwork.survey, n, people[usable[people]]) for n, usable in columns.items()]
        for _, people in weeks
    ]
    sizes = [len(people) for _, people in weeks]
    title = tr("Who has been reached")
    return Sheet(title, header, rows, people=sizes, naming=2, groups=groups, spans=spans)
