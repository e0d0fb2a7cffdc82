"""Estimates and their intervals down the page, as dots or as bars."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from treestrap.analyses.base import Analysis, Result
from treestrap.analyses.shared.numbers import RATIOS, Digits, level
from treestrap.analyses.shared.roles import peers
from treestrap.analyses.shared.scales import from_zero, reference, value_axis
from treestrap.analyses.shared.series import (
    MOST_SERIES,
    Mark,
    Series,
    category_axis,
    group_name,
    reading,
    series_of,
    shared_and_own,
    values_in,
)
from treestrap.core.figure import INK, Bars, Figure, Layer, Points, Rule, span_of
from treestrap.core.text import joined, tr
from treestrap.data.formulas.domain import among_words
from treestrap.data.labels import round_words
from treestrap.data.rounds import ALL_ROUNDS
from treestrap.methods.bootstrap.row import Row

FOREST, BARS = "Forest plot", "Bars"  # the keys of their charts
MOST_MARKS = 40  # that fit on a page
_SPREAD = 0.8
_COMPARISONS = {
    "difference": tr("Difference"),
    "ratio": tr("Ratio"),
    "lift": tr("Lift"),
    "odds-ratio": tr("Odds ratio"),
    "standardised": tr("Hedges’ g"),
}


def interval_plot(
    title: str, marks: Sequence[Mark], name: str = "", rule: Rule | None = None, bars: bool = False
) -> Figure:
    """The marks share a scale, and `name` says what it measures."""
    marks = _apart(marks)
    series, scale = series_of(marks, _SPREAD), marks[0].row.scale
    values = [*values_in(series), *([rule.at] if rule else [])]
    limits = from_zero(values, scale) if bars else span_of(values, margin=0.08)
    layers: list[Layer] = []
    for each in series:
        if bars:
            layers += [_bars(each, len(series)), each.intervals(limits, INK, 1.3)]
        else:
            layers.append(each.intervals(limits, each.colour, 2))
        if each.label or not bars:
            layers.append(dots(each))
    digits = Digits(mark.row for mark in marks)
    beside = [
        (float(place), reading(*(mark.numbers or digits.reading(mark.row))))
        for each in series
        for place, mark in zip(each.places, each.marks, strict=True)
    ]
    lines = len(series) / _SPREAD if len(series) > 1 else 1
    names = replace(category_axis(marks, downwards=True), beside=beside, lines=lines)
    axis = replace(value_axis(name, scale, limits), grid=True, from_zero=bars)
    return Figure(title, [*layers, *filter(None, [rule])], axis, names)


def _apart(marks: Sequence[Mark]) -> list[Mark]:
    """Two rows must never stand in one place, so a name that comes again gets a number."""
    seen: Counter[tuple[str, str]] = Counter()
    found = []
    for mark in marks:
        category, series = mark.category, mark.series
        seen[category, series] += 1
        again = tr("{name} ({number})", name=category, number=seen[category, series])
        found.append(mark._replace(category=again) if seen[category, series] > 1 else mark)
    return found


def _bars(series: Series, side_by_side: int) -> Bars:
    known = np.isfinite(series.estimates)
    values, thickness = series.estimates[known], 0.85 * _SPREAD / side_by_side
    return Bars(
        np.minimum(values, 0),
        np.maximum(values, 0),
        np.full(len(values), thickness),
        series.places[known] - thickness / 2,
        colour=series.colour,
        opacity=0.55,
    )


def dots(series: Series, upright: bool = False) -> Points:
    known = np.isfinite(series.estimates)
    values, places = series.estimates[known], series.places[known]
    x, y = (places, values) if upright else (values, places)
    return Points(x, y, series.shape, 9, colour=series.colour, label=series.label)


def marks_of(rows: Sequence[Row]) -> tuple[str, list[Mark]]:
    """What all the rows share, and their marks. Groups become series where each has many rows."""
    shared, terms = shared_and_own(rows)
    groups = [group_name(row.about) for row in rows]
    if rows[0].about.role == "effect" or not (len(rows) > 1 or rows[0].about.compared):
        shared, terms = "", [row.term for row in rows]  # no title would say which it is
    kinds = len(set(groups))
    if kinds == 1 and not rows[0].about.groups and not rows[0].about.compared:
        groups = [""] * len(rows)
    pairs = list(zip(terms, groups, strict=True))
    is_grid = any(terms) and 1 < kinds <= MOST_SERIES and len(rows) > len(set(terms))
    if is_grid:
        names = [(term, group or tr("All")) for term, group in pairs]
    else:
        names = [(joined(", ", pair) or tr("All"), "") for pair in pairs]
    return shared, [Mark(row, *name) for row, name in zip(rows, names, strict=True)]


def rows_drawn(result: Result, index: int) -> list[Row]:
    """The row and those like it. Of a long table, only those about the same thing."""
    rows, own = [result.rows[at] for at in peers(result, index)], result.rows[index]
    if len(rows) > MOST_MARKS and own.about.role == "estimate":
        rows = [row for row in rows if row.of == own.of]
    if len(rows) > MOST_MARKS and own.about.groups:
        rows = [row for row in rows if row.term == own.term]
    return rows


def target_line(result: Result, index: int) -> Rule | None:
    """Its words go in the legend, clear of the intervals."""
    row = result.rows[index]
    is_level = row.about.role == "estimate" and row.scale == "correlation"  # as of kappa or alpha
    rule = reference(result, index, always=not is_level)
    return replace(rule, text="", label=rule.text) if rule and rule.text else rule


def scoped(result: Result, shared: str) -> str:
    """The title of a chart that draws a part of the result. It still says who is counted."""
    return scope_words(result.analysis, shared)


def scope_words(analysis: Analysis, shared: str) -> str:
    in_round = (
        tr("all rounds")
        if analysis.in_round == ALL_ROUNDS
        else round_words(analysis.in_round or "")
    )
    return joined(", ", [shared, analysis.among and among_words(analysis.among), in_round])


def forest_of(result: Result, index: int, bars: bool = False) -> Figure:
    rows = rows_drawn(result, index)
    shared, marks = marks_of(rows)
    others = {row.term for row in result.rows if row.about.role == rows[0].about.role}
    is_part = shared and len(others) > len({row.term for row in rows})
    title = joined(". ", [result.analysis.title(), shared]) if is_part else ""
    return plot_of(result, index, title, marks, bars)


def _measured(row: Row) -> str:
    if row.scale in RATIOS:  # their axes name them
        return ""
    if row.about.role == "comparison":
        return _COMPARISONS[row.about.compare]
    names = {"share": tr("Share"), "share-gap": tr("Difference")}
    return names.get(row.scale, tr("Estimate"))


def plot_of(result: Result, index: int, title: str, marks: Sequence[Mark], bars: bool) -> Figure:
    """The marks are of the row's kind. Without a title, it has that of the analysis."""
    name, analysis = _measured(marks[0].row), result.analysis
    figure = interval_plot(title or analysis.title(), marks, name, target_line(result, index), bars)
    confidence = level(analysis.confidence)
    said = tr("{what}, with {level} intervals", what=figure.x.label, level=confidence)
    return replace(figure, x=replace(figure.x, label=said))
