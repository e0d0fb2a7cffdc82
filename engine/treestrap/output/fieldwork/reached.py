"""Who has been reached, week by week. The figures are unweighted: they describe the sample."""

from collections.abc import Iterator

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
_MOST_CODES = 12  # a column with more numbers than this is a measurement


def _periods(fieldwork: Fieldwork, most: int | None) -> Iterator[tuple[str, Ints]]:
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


def _levels(column: Column, usable: Bools, most: int) -> list[int] | None:
    """The codes of the answers to show, or None for a measurement."""
    counts = np.bincount(column.codes[usable], minlength=len(column.levels))
    if column.kind == "number" and np.count_nonzero(counts) > _MOST_CODES:
        return None
    if yes := usual_level(column):
        return [column.code_of(yes)]
    commonest = np.argsort(-counts, kind="stable")[:most]
    return sorted(commonest[counts[commonest] > 0].tolist())


def _cells(column: Column, people: Ints, levels: list[int] | None) -> list[Cell]:
    if not len(people):
        return [None] * len(levels or [None])
    if levels is None:
        return [Number(float(np.median(column.numbers[people])), 0)]
    return [Number(float((column.codes[people] == at).mean()), 0, percent=True) for at in levels]


def reached_sheet(fieldwork: Fieldwork, most: int | None = None) -> Sheet:
    survey, periods = fieldwork.survey, list(_periods(fieldwork, most))
    header: list[str] = [tr("Week"), tr("Enrolled")]
    spans = [("", 2)]
    rows: list[list[Cell]] = [[name, len(people)] for name, people in periods]
    columns = [survey.column(name) for name in fieldwork.settings.follow or ()]
    usable = {c.name: undisputed(c) for c in columns if c.name not in survey.design.identifiers}
    columns = [c for c in columns if c.name in usable and usable[c.name].any() and not c.options]
    for at, column in enumerate(columns):
        known, later_columns = usable[column.name], len(columns) - at - 1
        levels = _levels(column, known, _MOST_ANSWERS - (len(header) - 2) - later_columns)
        names = [answer_words(column.name, column.levels[code]) for code in levels or ()]
        header += names or [tr("median")]
        spans.append((column_words(column.name), len(names) or 1))
        for row, (_, people) in zip(rows, periods, strict=True):
            row += _cells(column, people[known[people]], levels)
    groups = [
        [answers_of(survey, c.name, people[usable[c.name][people]]) for c in columns]
        for _, people in periods
    ]
    sizes = [len(people) for _, people in periods]
    title = tr("Who has been reached")
    return Sheet(title, header, rows, people=sizes, naming=2, groups=groups, spans=spans)
