"""Risk factors as a table and a chart: a line for each answer, crude and adjusted side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from treestrap.analyses.base import Result
from treestrap.analyses.shared.entries import TableEntry
from treestrap.analyses.shared.forest import interval_plot
from treestrap.analyses.shared.grid import Grid, Line, Placed
from treestrap.analyses.shared.indicator_lines import answer_label
from treestrap.analyses.shared.numbers import level
from treestrap.analyses.shared.risk_predictors import per_step
from treestrap.analyses.shared.scales import reference
from treestrap.analyses.shared.series import Mark
from treestrap.analyses.shared.tables import ResultSheet
from treestrap.analyses.shared.tidy import tidy_sheet
from treestrap.core.figure import Figure
from treestrap.core.messages import note
from treestrap.core.text import Number, answer_words, column_words, joined, tr
from treestrap.data.table import find_name

CRUDE, ADJUSTED = tr("Crude"), tr("Adjusted")


class _RiskLine(NamedTuple):
    line: Line
    share: int | None  # the positions of its rows; a measurement has no share
    ratios: list[int | None]  # crude, and adjusted


class RiskTable:
    def __init__(self, result: Result, entries: Sequence[TableEntry], measure: str) -> None:
        self.result, self.measure = result, measure
        # One factor has nothing to be adjusted for.
        self.kinds = [CRUDE, ADJUSTED] if len(entries) > 1 else [CRUDE]
        self._effects: dict[tuple[str, str | None, bool], int] = {}
        self._shares: dict[str, dict[str, int]] = {}
        for at, row in enumerate(result.rows):
            (factor,) = row.about.predictors or row.about.groups
            if row.about.role == "effect":
                self._effects[factor.column, factor.level, bool(row.adjusted)] = at
            elif row.n:
                self._shares.setdefault(factor.column, {})[str(factor.level)] = at
        self.lines = [line for entry in entries for line in self._lines(entry)]

    def _lines(self, entry: TableEntry) -> Iterator[_RiskLine]:
        name = str(find_name(entry.column, {column for column, _, _ in self._effects}))
        label = entry.label or column_words(name)
        line = Line(per_step(label, entry), section=entry.heading, decimals=entry.decimals)
        if name not in self._shares:
            yield _RiskLine(line, None, self._ratios(name, None))
        for answer, at in self._shares.get(name, {}).items():
            own = replace(line, label=answer_words(name, answer), under=label)
            yield _RiskLine(own, at, self._ratios(name, answer))

    def _ratios(self, name: str, answer: str | None) -> list[int | None]:
        return [self._effects.get((name, answer, bool(at))) for at in range(len(self.kinds))]

    def sheet(self) -> ResultSheet:
        grid, rows = Grid(self.result), self.result.rows
        names: dict[int, tuple[str, str]] = {}
        for line, share, ratios in self.lines:
            estimate = None if share is None else rows[share].estimate
            percent = Placed(None if estimate is None else Number(estimate, 1, True), share)
            cells = [grid.counts(ratios[0] if share is None else share), percent]
            for kind, at in zip(self.kinds, ratios, strict=True):
                if at is None:
                    cells += [Placed(tr("Reference") if ratios[0] is None else None), Placed()]
                else:
                    cells += [grid.estimate(at, line.decimals), grid.p_value(rows[at].p_value, at)]
                    names[at] = line.section, joined(": ", [line.name, kind])
            if share is not None:
                names[share] = line.section, line.name
            grid.add(line, cells)
        outcome, confidence = rows[0].about.outcome, level(self.result.analysis.confidence)
        assert outcome
        ratio = tr("{measure} ({level} CI)", measure=self.measure, level=confidence)
        header = [tr("Factor"), tr("n/N"), "%", *[ratio, tr("p")] * len(self.kinds)]
        spans = [("", 1), (answer_label(outcome), 2), *((kind, 2) for kind in self.kinds)]
        said = note(
            "adjusted-for",
            "Each adjusted ratio holds all the other factors fixed, and rests on the {count} who "
            "have every answer.",
            count=next(row.n for row in rows if row.adjusted),
        )
        notes = [said] if self.kinds[1:] else []
        return grid.sheet(header, spans, tidy_sheet(self.result, names), notes)

    def figure(self) -> Figure:
        marks = [
            Mark(self.result.rows[at], line.name, kind)
            for line, _, ratios in self.lines
            for kind, at in zip(self.kinds, ratios, strict=True)
            if at is not None
        ]
        rule = reference(self.result, self.result.headline, always=True)
        figure = interval_plot(self.result.analysis.title(), marks, rule=rule)
        return replace(figure, x=replace(figure.x, label=self.measure))
