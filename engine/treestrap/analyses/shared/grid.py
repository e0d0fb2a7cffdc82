"""A table for a report, in which a line holds several of a result's rows side by side."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from treestrap.analyses.base import Result
from treestrap.analyses.shared.marks import Marks
from treestrap.analyses.shared.numbers import Digits, level, span_text, with_decimals
from treestrap.analyses.shared.series import Mark
from treestrap.analyses.shared.tables import (
    BIAS,
    ERROR,
    FRACTION,
    METHOD,
    VALID,
    ResultSheet,
    estimates_sheet,
    rounded,
)
from treestrap.analyses.shared.tidy import tidy_sheet
from treestrap.core.messages import Message, note
from treestrap.core.sheet import Cell, Interval, OutOf
from treestrap.core.text import column_words, joined, tr
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.subject import Factor

_SMALLEST_P = 0.001
_WEIGHTED = note("counts-unweighted", "Estimates are weighted, and counts are not.")
# What stands once for messages of these codes, of which each column may have its own.
_ONCE = {
    "missing-values": note("counts-answers", "N counts those who have an answer."),
    "multiple-choice": note("several-answers", "Some questions allowed several answers."),
}


class Placed(NamedTuple):
    cell: Cell = None
    source: int | None = None  # the result's row that it comes from, and is withheld with


@dataclass(frozen=True)
class Line:
    """One line of a table: what it is called, and the result's rows in it."""

    label: str
    # Under each group, the position of a row. Everyone is the group ().
    rows: Mapping[tuple[Factor, ...], int] = field(default_factory=dict)
    under: str = ""  # what it is one answer of, if that has a line of its own
    section: str = ""
    decimals: int | None = None
    measure: str = ""  # of a measurement, such as: the mean of “Age”

    @property
    def noun(self) -> str:
        """What a sentence calls it. A label is never the subject, since its gender is unknown."""
        return self.measure or tr("the estimate for “{indicator}”", indicator=self.name)

    @property
    def name(self) -> str:
        """As it is called away from its table."""
        return joined(": ", [self.under, self.label])


class Grid:
    """Collects a sheet's lines, and remembers where each cell came from."""

    def __init__(self, result: Result) -> None:
        self.result, self.marks, self.digits = result, Marks.of_grid(result), Digits(result.rows)
        self._lines: list[list[Placed]] = []
        self._sections: list[int] = []
        self._indented: list[int] = []
        self._estimates: list[int] = []
        self._last = Line("")

    def counts(self, index: int | None) -> Placed:
        if index is None:
            return Placed()
        row = self.result.rows[index]
        return Placed(OutOf(row.count or 0, row.n) if row.scale == "share" else row.n, index)

    def estimate(self, index: int | None, decimals: int | None = None) -> Placed:
        if index is None:
            return Placed()
        row = self.result.rows[index]
        estimate, low, high = with_decimals(row, self.digits, decimals)
        if estimate is None:
            return Placed(None, index)
        self._estimates.append(index)
        if (low is None) != (high is None):  # an Interval has both limits or neither
            return Placed(joined("", [_open(estimate, low, high), self.marks.of(index)]), index)
        return Placed(Interval(estimate, low, high, self.marks.of(index)), index)

    def p_value(self, p: float | None, index: int) -> Placed:
        if p is not None and p < _SMALLEST_P:
            return Placed(tr("<{limit}", limit=_SMALLEST_P), index)
        return Placed(rounded(p, 3), index)

    def add(self, line: Line, cells: Iterable[Placed]) -> None:
        """After the headings that it stands under, if they are new."""
        if line.section and line.section != self._last.section:
            self._sections.append(len(self._lines))
            self._lines.append([Placed(line.section)])
        if line.under and (line.under, line.section) != (self._last.under, self._last.section):
            self._lines.append([Placed(line.under)])
        if line.under:
            self._indented.append(len(self._lines))
        self._lines.append([Placed(line.label), *cells])
        self._last = line

    def sheet(
        self,
        header: Sequence[str],
        spans: Sequence[tuple[str, int]],
        tidy: ResultSheet,
        notes: Iterable[Message] = (),
    ) -> ResultSheet:
        lines = [line + [Placed()] * (len(header) - len(line)) for line in self._lines]
        said = list(notes)
        if any(row.weights != "none" for row in self.result.rows):
            said.append(_WEIGHTED)
        codes = {message.code for message in self.result.messages}
        said += [once for code, once in _ONCE.items() if code in codes]
        return ResultSheet(
            self.result.analysis.title(),
            header,
            [[each.cell for each in line] for line in lines],
            [*said, *self.marks.notes(self._estimates)],
            spans=spans,
            sections=self._sections,
            indented=self._indented,
            numeric=range(1, len(header)),
            tidy=tidy,
            result=self.result,
            sources=[[each.source for each in line] for line in lines],
        )


def _open(estimate: object, low: object, high: object) -> str:
    if low is None:
        return tr("{estimate} ({high} or less)", estimate=estimate, high=high)
    return tr("{estimate} ({low} or more)", estimate=estimate, low=low)


def line_numbers(result: Result, digits: Digits, line: Line, index: int) -> dict[str, object]:
    """For a sentence: one of the line's estimates and its interval, with the table's digits."""
    estimate, *ends = with_decimals(result.rows[index], digits, line.decimals)
    limits = span_text(*(each and each.words for each in ends))
    confidence = level(result.analysis.confidence)
    interval = tr("({level} interval {limits})", level=confidence, limits=limits)
    return {"estimate": estimate, "interval": interval if limits else tr("(no interval)")}


def groups_in(lines: Iterable[Line]) -> list[tuple[Factor, ...]]:
    """Everyone first, and each breakdown's groups together."""
    found: dict[Hashable, dict[tuple[Factor, ...], None]] = {(): {}}
    for line in sorted(lines, key=lambda line: -len(line.rows)):  # the fullest has them in order
        for group in line.rows:
            found.setdefault(tuple(each.column for each in group), {})[group] = None
    return [group for own in found.values() for group in own]


def group_names(groups: Sequence[tuple[Factor, ...]]) -> list[str]:
    """A code, or an answer among several breakdowns, needs its column's name."""
    has_several = len({group[-1].column for group in groups if group}) > 1

    def name(factor: Factor) -> str:
        is_code = str(factor.level).isdecimal() and len(str(factor.level)) < len("2020")
        named = has_several or is_code
        return joined(": ", [column_words(factor.column) if named else "", factor.answer])

    return [name(group[-1]) if group else tr("All") for group in groups]


def estimate_heading(result: Result, rows: Iterable[Row]) -> str:
    confidence = level(result.analysis.confidence)
    if all(row.scale == "share" for row in rows):
        return tr("% ({level} CI)", level=confidence)
    return tr("Estimate ({level} CI)", level=confidence)


def groups_as_columns(
    result: Result, first: str, lines: Sequence[Line], notes: Iterable[Message] = ()
) -> ResultSheet:
    """`first` heads the labels. Each group has its counts, and its estimate with the interval."""
    grid, groups = Grid(result), groups_in(lines)
    for line in lines:
        rows = [line.rows.get(group) for group in groups]
        pairs = ((grid.counts(at), grid.estimate(at, line.decimals)) for at in rows)
        grid.add(line, (cell for pair in pairs for cell in pair))
    header = [first, *[tr("n/N"), estimate_heading(result, result.rows)] * len(groups)]
    spans = [("", 1), *((name, 2) for name in group_names(groups))] if any(groups) else []
    return grid.sheet(header, spans, tidy_of(result, lines), notes)


def groups_as_rows(result: Result, lines: Sequence[Line]) -> ResultSheet:
    """The long table, with all that is known of each estimate but the workings."""
    rows, groups = result.rows, groups_in(lines)
    named = dict(zip(groups, group_names(groups), strict=True))
    long = estimates_sheet(result, {}, [ERROR, BIAS, VALID, METHOD])
    counts = long.header.index(FRACTION) if FRACTION in long.header else None
    first = next(at for at, _ in long.intervals) - 1 if long.intervals else None
    grid = Grid(result)
    for line in lines:
        for group, at in line.rows.items():
            cells = [Placed(cell, at) for cell in long.rows[at]]
            if counts is not None:
                cells[counts] = grid.counts(at)
            if first is not None:
                cells[first : first + 3] = [grid.estimate(at, line.decimals)]
            own = Line(named[group], under=line.name, section=line.section)
            grid.add(own if any(groups) else line, cells)
    header = list(long.header)
    if first is not None:
        header[first : first + 3] = [estimate_heading(result, rows)]
    return grid.sheet([tr("Indicator"), *header], (), tidy_of(result, lines))


def chart_marks(result: Result, lines: Sequence[Line]) -> list[Mark]:
    """Each line is a category, and each group a series."""
    groups = groups_in(lines)
    named = dict(zip(groups, group_names(groups), strict=True))
    rows, digits = result.rows, Digits(result.rows)
    return [
        Mark(rows[at], line.name, named[group], with_decimals(rows[at], digits, line.decimals))
        for line in lines
        for group, at in line.rows.items()
    ]


def tidy_of(result: Result, lines: Iterable[Line]) -> ResultSheet:
    names = {at: (line.section, line.name) for line in lines for at in line.rows.values()}
    return tidy_sheet(result, names)
