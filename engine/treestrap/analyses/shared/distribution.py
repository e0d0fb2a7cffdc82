"""The replicates of one row, with its estimate and limits."""

from dataclasses import replace

import numpy as np

from treestrap.analyses.base import Result
from treestrap.analyses.shared.numbers import Digits, level
from treestrap.analyses.shared.scales import reference, stretch, value_axis
from treestrap.core.figure import BLUE, INK, SKY, Axis, Bars, Figure, Layer, Points, Rule, span_of
from treestrap.core.text import numeral, tr
from treestrap.methods.bootstrap.row import Row

_HEADROOM = 1.25  # for the words on the lines


def row_name(row: Row) -> str:
    return tr("{term}, {group}", term=row.term, group=row.group) if row.group else row.term


def distribution(result: Result, index: int) -> Figure:
    row = result.rows[index]
    unit = stretch(row.scale)
    bars = result.drawn.histogram(index, row.low, row.high)
    edges, heights = bars.edges * unit, np.array(bars.heights, float)
    top = _HEADROOM * max(heights.max(), 1)
    layers: list[Layer] = [Bars(edges[:-1], edges[1:], heights, colour=SKY)]
    rules = _rules(row, Digits(result.rows), unit)
    if row.low is not None or row.high is not None:
        # A bar is shaded for as many of its replicates as lie outside the limits.
        tails = np.array(bars.outside, float)
        name = tr("Outside the {level} interval", level=level(result.analysis.confidence))
        layers.append(Bars(edges[:-1], edges[1:], tails, colour=BLUE, label=name))
    if bars.median is not None:
        middle = np.array([bars.median * unit])
        height = np.array([top * 0.83])
        layers.append(
            Points(middle, height, "wedge", 10, colour=INK, label=tr("Median of replicates"))
        )
    limits = span_of([edges[0], edges[-1], *(rule.at for rule in rules)], margin=0.08)
    if target := reference(result, index):
        rules.append(_kept_near(target, limits))
        limits = span_of([*limits, rules[-1].at], margin=0.02)
    axis = value_axis(row_name(row), row.scale, limits)
    if wild := bars.wild:
        axis = replace(
            axis,
            label=tr(
                "{label}. Replicates off the scale: {wild}",
                label=axis.label,
                wild=numeral(wild, ","),
            ),
        )
    return Figure(
        tr("Bootstrap distribution"),
        [*layers, *rules],
        axis,
        Axis(tr("Replicates"), limits=(0, top)),
    )


def _rules(row: Row, digits: Digits, unit: int) -> list[Rule]:
    estimate, low, high = digits.reading(row)
    rules = []
    for at, text, before in ((row.low, low, True), (row.high, high, False)):
        if at is not None and text:
            rules.append(
                Rule(at * unit, text.words, dashed=True, along=0.88, before=before, colour=INK)
            )
    if row.estimate is not None:
        rules.append(
            Rule(
                row.estimate * unit,
                tr("Estimate {estimate}", estimate=estimate),
                along=0.96,
                colour=INK,
            )
        )
    return rules


def _kept_near(target: Rule, limits: tuple[float, float]) -> Rule:
    """A distant target would shrink the histogram to a sliver, so an arrow points to it."""
    low, high = limits
    before = target.at > (low + high) / 2
    if abs(target.at - (low + high) / 2) <= 2 * (high - low):
        return replace(target, before=before)
    text = tr("{text} →", text=target.text) if before else tr("← {text}", text=target.text)
    return replace(target, at=high if before else low, text=text, before=before, dashed=True)
