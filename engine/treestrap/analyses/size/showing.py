"""Sizes as sentences, tables and figures show them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from treestrap.analyses.base import Result
from treestrap.analyses.shared.forest import interval_plot
from treestrap.analyses.shared.numbers import Grouped, level, span_text
from treestrap.analyses.shared.scales import value_axis
from treestrap.analyses.shared.series import NOT_SHOWN, Mark
from treestrap.analyses.shared.tables import Columns, ResultSheet
from treestrap.analyses.shared.wording import in_its_setting
from treestrap.core.figure import BLUE, GREY, Axis, Figure, Layer, Lines, Ribbon, Rule, span_of
from treestrap.core.sheet import Sheet
from treestrap.core.text import Number, joined, numeral, tr, tr_count
from treestrap.methods.bootstrap.row import Row

BELIEFS = "Beliefs"  # the key of its chart
_SMALL_SHARE = 0.1  # below it, a percentage has two decimals
_LOG_SCALE = "log-rate"
_LEAST_APART = 0.18  # of an axis, as sizes have more digits than ratios do


def number(row: Row, value: float | None) -> Number | None:
    if value is None:
        return None
    if row.scale != "share":
        return Grouped(value, 0)
    return Number(value, 2 if (row.estimate or 0) < _SMALL_SHARE else 1, percent=True)


def words(row: Row, value: float | None) -> str:
    shown = number(row, value)
    return "" if shown is None else shown.words


def limits_words(row: Row) -> str:
    return span_text(words(row, row.low), words(row, row.high))


def estimated_population(size: str, interval: str) -> str:
    return tr_count(
        "the population is an estimated {count} person {interval}",
        "the population is an estimated {count} people {interval}",
        size,
        interval=interval,
    )


def stated(row: Row, confidence: float) -> dict[str, str]:
    """The values {size} and {interval} of a sentence."""
    interval = tr("({level} interval {limits})", level=level(confidence), limits=limits_words(row))
    return {
        "size": words(row, row.estimate),
        "interval": interval if limits_words(row) else tr("(no interval)"),
    }


def at_its_site(row: Row, said: str) -> str:
    """The whole sentence. A site that was only typed has no column to name."""
    said = in_its_setting(row, said, with_groups=False)
    place = joined(", ", [row.about.part, *(group.answer for group in row.about.groups)])
    return tr("{place}: {said}", place=place, said=said) if place else said


def reading(row: Row) -> str:
    if row.estimate is None:
        return NOT_SHOWN
    size, limits = words(row, row.estimate), limits_words(row)
    return tr("{estimate} ({limits})", estimate=size, limits=limits) if limits else size


def size_sheet(result: Result, names: Columns, more: Columns | None = None) -> Sheet:
    """A column that is empty all the way down is left out."""

    def filled(columns: Columns) -> Columns:
        return {name: cells for name, cells in columns.items() if any(map(bool, cells))}

    rows, confidence, names = result.rows, level(result.analysis.confidence), filled(names)
    columns = names | {
        tr("Estimate"): [number(row, row.estimate) for row in rows],
        tr("{level} low", level=confidence): [number(row, row.low) for row in rows],
        tr("{level} high", level=confidence): [number(row, row.high) for row in rows],
    }
    columns |= filled(more or {})
    return ResultSheet(
        result.analysis.title(),
        list(columns),
        list(zip(*columns.values(), strict=True)),
        result.messages,
        naming=len(names),
        intervals=[(len(names) + 1, tr("{level} interval", level=confidence))],
        result=result,
    )


def size_axis(logs: tuple[float, float]) -> Axis:
    axis = value_axis("", _LOG_SCALE, logs)
    ticks: list[tuple[float, str]] = []
    for at, _ in axis.ticks or ():
        if not ticks or at - ticks[-1][0] > _LEAST_APART * (logs[1] - logs[0]):
            ticks.append((at, numeral(np.exp(at), ",.0f")))
    return replace(axis, label=tr("People (log scale)"), ticks=ticks, grid=True)


def size_forest(
    title: str, rows: Sequence[Row], names: Sequence[str] = (), marked: Row | None = None
) -> Figure:
    """With a line through the `marked` row's estimate."""

    def log(value: float | None) -> float | None:
        return float(np.log(value)) if value else None

    names = names or [row.term for row in rows]
    if len(set(names)) < len(names):
        names = [tr("{0}. {1}", at + 1, name) for at, name in enumerate(names)]
    marks = [
        Mark(replace(row, estimate=log(row.estimate), low=log(row.low), high=log(row.high)), name)
        for row, name in zip(rows, names, strict=True)
    ]
    at = log(marked.estimate) if marked else None
    figure = interval_plot(title, marks, rule=Rule(at, dashed=True, colour=GREY) if at else None)
    assert figure.x.limits
    beside = list(enumerate(map(reading, rows)))
    return replace(figure, x=size_axis(figure.x.limits), y=replace(figure.y, beside=beside))


def beliefs_figure(title: str, prior: Row | None, posterior: Row) -> Figure:
    """The two distributions over the log of the size, so that equal areas are equal chances."""
    layers: list[Layer] = []
    reach, tallest = [], 1e-9
    for row, colour, name in (
        (prior, GREY, tr("Before: your guess (prior)")),
        (posterior, BLUE, tr("After: with the data (posterior)")),
    ):
        if row and row.density:
            sizes, heights = np.transpose(row.density)
            x = np.log(sizes)
            layers.append(Ribbon(x, np.zeros(len(x)), heights, colour=colour, opacity=0.2))
            layers.append(Lines(x, heights, 2, dashed=row is prior, colour=colour, label=name))
            reach += list(x[heights >= 0.005 * heights.max()])
            tallest = max(tallest, heights.max())
    if posterior.estimate:
        said = words(posterior, posterior.estimate)
        layers.append(Rule(float(np.log(posterior.estimate)), said, colour=BLUE))
    heights_axis = Axis(tr("How likely"), ticks=[], limits=(0, 1.15 * tallest))
    return Figure(title, layers, size_axis(span_of(reach)), heights_axis)
