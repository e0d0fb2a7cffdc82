"""Several estimates and their intervals on one axis."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from treestrap.analyses.shared.numbers import Digits, level, span_text
from treestrap.analyses.shared.roles import peers
from treestrap.analyses.shared.scales import reference, short, span_of, stretch, value_axis
from treestrap.core.figure import BLUE, Axis, Figure, Layer, Lines, Points, Rule
from treestrap.core.sheet import Number
from treestrap.methods.bootstrap.row import Result, Row
from treestrap.methods.request import Analysis

_LONGEST_LABEL = 40
_CODES = re.compile(r"\d+( [−÷] \d+)?")  # one, or two compared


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
    if estimate is None or not (span := span_text(low, high)):
        return text if estimate is None else f"{text}:  {estimate}"
    return f"{text}:  {estimate} ({span})"


def _groups(rows: Sequence[Row], analysis: Analysis) -> list[str | None]:
    """A bare code gets its column's name, and an "All" that every row shares is left out."""
    by = analysis.by or (analysis.between and analysis.between[0])
    groups = [
        f"{by} = {r.group}" if by and _CODES.fullmatch(str(r.group)) else r.group for r in rows
    ]
    return [None] * len(rows) if set(groups) == {"All"} else groups


def forest_of(result: Result, index: int) -> Figure:
    """The row with those that are like it."""
    rows = [result.rows[at] for at in peers(result, index)]
    # What all the rows share names the axis, and what differs names each row.
    terms = [row.term for row in rows]
    name = {"share": "Share", "number": "Estimate"}.get(rows[0].scale, "")
    if len(rows) > 1 and len(set(terms)) == 1:
        name, terms = terms[0], [""] * len(rows)
    elif rows[0].scale == "share" and len({term.partition(" = ")[0] for term in terms}) == 1:
        name, terms = terms[0].partition(" = ")[0], [term.partition(" = ")[2] for term in terms]
    names = zip(terms, _groups(rows, result.analysis), strict=True)
    labels = [", ".join(filter(None, each)) or "All" for each in names]
    title = f"Estimates with {level(result.analysis.confidence)} intervals"
    if (rule := reference(result, index, always=True)) and rule.text:
        rule = replace(rule, text="", label=rule.text)  # in the legend, clear of the intervals
    return forest_plot(title, rows, labels, name, rule)
