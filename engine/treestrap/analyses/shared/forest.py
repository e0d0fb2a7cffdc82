"""Several estimates and their intervals on one axis."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from treestrap.analyses.base import Result
from treestrap.analyses.shared.numbers import Digits, level, span_text
from treestrap.analyses.shared.roles import peers
from treestrap.analyses.shared.scales import reference, short, stretch, value_axis
from treestrap.core.figure import BLUE, Axis, Figure, Layer, Lines, Points, Rule, span_of
from treestrap.core.text import Number, joined, tr
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.subject import Factor, Subject

FOREST = "Forest plot"  # the key of its chart
_LONGEST_LABEL = 40


def forest_plot(
    title: str, rows: Sequence[Row], labels: Sequence[str], name: str = "", rule: Rule | None = None
) -> Figure:
    """The rows share a scale, and `name` says what it measures."""
    scale = rows[0].scale
    numbers = np.array([[row.estimate, row.low, row.high] for row in rows], float) * stretch(scale)
    y, gap = np.arange(len(rows), dtype=float), np.full(len(rows), np.nan)
    known = np.isfinite(numbers[:, 0])
    limits = span_of([*numbers[np.isfinite(numbers)], *([rule.at] if rule else [])], margin=0.08)
    ends = numbers[:, 1:]  # an interval that is open at one end runs to the edge
    ends = np.where(np.isnan(ends) & np.isfinite(ends[:, ::-1]), limits, ends)
    across = np.column_stack([ends, gap]).ravel()
    layers: list[Layer] = [
        *filter(None, [rule]),
        Lines(across, np.repeat(y, 3), width=2, colour=BLUE),
        Points(numbers[known, 0], y[known], "square", 9, colour=BLUE),
    ]
    digits = Digits(rows)
    ticks = [
        (at, _label(text, *digits.reading(row)))
        for at, text, row in zip(y, labels, rows, strict=True)
    ]
    names = Axis(ticks=ticks, limits=(-0.7, len(rows) - 0.3), downwards=True)
    return Figure(title, layers, value_axis(short(name, _LONGEST_LABEL), scale, limits), names)


def _label(text: str, estimate: Number | None, low: Number | None, high: Number | None) -> str:
    text = short(text, _LONGEST_LABEL)
    if estimate is None:
        return text
    if span := span_text(low, high):
        return tr("{name}:  {estimate} ({limits})", name=text, estimate=estimate, limits=span)
    return tr("{name}:  {estimate}", name=text, estimate=estimate)


def _group(about: Subject) -> str | None:
    """A bare code gets its column's name."""
    factors = [*about.groups, *filter(None, [about.compared])]
    if len(factors) == 1 and not about.part and str(factors[0].level).isdecimal():
        return Factor(factors[0].column, about.group).label
    return about.group


def forest_of(result: Result, index: int) -> Figure:
    """The row with those that are like it."""
    rows = [result.rows[at] for at in peers(result, index)]
    # What all the rows share names the axis, and what differs names each row.
    terms, groups = [row.term for row in rows], [_group(row.about) for row in rows]
    name: str = {"share": tr("Share"), "number": tr("Estimate")}.get(rows[0].scale, "")
    if len(rows) > 1 and len(set(terms)) == 1:
        name, terms = terms[0], [""] * len(rows)
    elif rows[0].scale == "share" and len({row.of for row in rows}) == 1:
        name = str(rows[0].of)
        terms = [str(row.about.outcome and row.about.outcome.level) for row in rows]
    if len(set(groups)) == 1 and not rows[0].about.groups and not rows[0].about.compared:
        groups = [None] * len(rows)
    labels = [joined(", ", each) or tr("All") for each in zip(terms, groups, strict=True)]
    title = tr("Estimates with {level} intervals", level=level(result.analysis.confidence))
    if (rule := reference(result, index, always=True)) and rule.text:
        rule = replace(rule, text="", label=rule.text)  # in the legend, clear of the intervals
    return forest_plot(title, rows, labels, name, rule)
