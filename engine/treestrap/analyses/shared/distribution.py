"""The replicates of one row, with its estimate and limits."""

from dataclasses import replace

import numpy as np

from treestrap.analyses.shared.numbers import Digits, level
from treestrap.analyses.shared.scales import reference, span_of, stretch, value_axis
from treestrap.core.arrays import Floats
from treestrap.core.figure import BLUE, INK, SKY, Axis, Bars, Figure, Layer, Points, Rule
from treestrap.methods.bootstrap.row import Result, Row

_BINS = 48
_WILD = 5  # widths of the middle 80% of the replicates
_HEADROOM = 1.25  # for the words on the lines


def tame(values: Floats) -> Floats:
    """Without the few wild values that would squeeze all the others into one bar."""
    if not len(values):
        return values
    low, inner_low, inner_high, high = np.quantile(values, [0.025, 0.1, 0.9, 0.975])
    if room := _WILD * (inner_high - inner_low):  # even one of the limits may be wild
        low, high = max(low, inner_low - room), min(high, inner_high + room)
    reach = 0.8 * (high - low) or np.inf
    return values.compress((values >= low - reach) & (values <= high + reach))


def bin_edges(values: Floats, bins: int = _BINS) -> Floats:
    """Values on a lattice, such as shares of 40, get the same number of its points in each bin."""
    low, high = span_of(values, margin=0)
    width = (high - low) / bins
    gaps = np.diff(np.unique(values))
    gaps = gaps[gaps > 1e-9 * (high - low)]
    if not len(gaps) or gaps.min() < width / 20:
        # The last step keeps rounding error from dropping the largest value.
        return np.append(low + width * np.arange(bins), np.nextafter(high, np.inf))
    step = float(gaps.min())
    width = step * max(round(width / step), 1)
    return low - step / 2 + width * np.arange((high - low + step / 2) // width + 2)


def row_name(row: Row) -> str:
    return f"{row.term}, {row.group}" if row.group else row.term


def distribution(result: Result, index: int) -> Figure:
    row = result.rows[index]
    unit = stretch(row.scale)
    values = result.finite_replicates(index) * unit
    shown = tame(values)
    edges = bin_edges(shown)
    heights = np.histogram(shown, edges)[0].astype(float)
    top = _HEADROOM * max(heights.max(), 1)
    layers: list[Layer] = [Bars(edges[:-1], edges[1:], heights, colour=SKY)]
    rules = _rules(row, Digits(result.rows), unit)
    if row.low is not None or row.high is not None:
        # A bar is shaded for as many of its replicates as lie outside the limits.
        slack = 1e-9 * (edges[-1] - edges[0])
        low, high = np.array([row.low, row.high], float) * unit  # nothing passes an open one
        outside = shown[(shown < low - slack) | (shown > high + slack)]
        tails = np.histogram(outside, edges)[0].astype(float)
        name = f"Outside the {level(result.analysis.confidence)} interval"
        layers.append(Bars(edges[:-1], edges[1:], tails, colour=BLUE, label=name))
    if len(values):
        middle = np.median(values, keepdims=True)
        height = np.array([top * 0.83])
        layers.append(Points(middle, height, "wedge", 10, colour=INK, label="Median of replicates"))
    limits = span_of([edges[0], edges[-1], *(rule.at for rule in rules)], margin=0.08)
    if target := reference(result, index):
        rules.append(_kept_near(target, limits))
        limits = span_of([*limits, rules[-1].at], margin=0.02)
    axis = value_axis(row_name(row), row.scale, limits)
    if wild := len(values) - len(shown):
        axis = replace(axis, label=f"{axis.label}. Replicates off the scale: {wild:,}")
    return Figure(
        "Bootstrap distribution", [*layers, *rules], axis, Axis("Replicates", limits=(0, top))
    )


def _rules(row: Row, digits: Digits, unit: int) -> list[Rule]:
    estimate, low, high = digits.reading(row)
    rules = []
    for at, text, before in ((row.low, low, True), (row.high, high, False)):
        if at is not None:
            rules.append(
                Rule(at * unit, str(text), dashed=True, along=0.88, before=before, colour=INK)
            )
    if row.estimate is not None:
        rules.append(Rule(row.estimate * unit, f"Estimate {estimate}", along=0.96, colour=INK))
    return rules


def _kept_near(target: Rule, limits: tuple[float, float]) -> Rule:
    """A distant target would shrink the histogram to a sliver, so an arrow points to it."""
    low, high = limits
    before = target.at > (low + high) / 2
    if abs(target.at - (low + high) / 2) <= 2 * (high - low):
        return replace(target, before=before)
    text = f"{target.text} →" if before else f"← {target.text}"
    return replace(target, at=high if before else low, text=text, before=before, dashed=True)
