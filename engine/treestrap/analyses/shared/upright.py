"""Estimates in an order that has a meaning, from left to right: a cascade, or a trend."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from treestrap.analyses.shared.forest import dots
from treestrap.analyses.shared.numbers import Digits
from treestrap.analyses.shared.scales import from_zero, value_axis
from treestrap.analyses.shared.series import Mark, Series, category_axis, series_of, values_in
from treestrap.core.arrays import Floats
from treestrap.core.figure import INK, Bars, Figure, Layer, Lines, Rule, Texts, span_of
from treestrap.core.text import Number, tr
from treestrap.data.round_order import year_in

_SPREAD = 0.8
_MOST_NUMBERED = 24  # more numbers than this would run into each other


def cascade_figure(title: str, marks: Sequence[Mark], target: Rule | None = None) -> Figure:
    """Each mark is a share. Its category is its step, and its series its site."""
    series, limits = series_of(marks, _SPREAD), (0.0, 110.0)
    half = 0.45 * _SPREAD / len(series)
    layers: list[Layer] = [replace(target, vertical=False)] if target else []
    for each in series:
        known = np.isfinite(each.estimates)
        places, heights = each.places[known], each.estimates[known]
        layers.append(Bars(places - half, places + half, heights, colour=each.colour, opacity=0.55))
        layers.append(each.intervals((0, 100), INK, 1.3, upright=True))
        if each.label:
            layers.append(dots(each, upright=True))
        if len(marks) <= _MOST_NUMBERED:
            layers.append(_numbers(each, [Number(v / 100, 0, True).words for v in heights]))
    shares = replace(value_axis(tr("Share"), "share", limits), grid=True, from_zero=True)
    return Figure(title, layers, category_axis(marks, downwards=False, sortable=False), shares)


def trend_figure(title: str, marks: Sequence[Mark], target: Rule | None = None) -> Figure:
    """Each mark's category is its round. Rounds that are years stand as far apart as they are."""
    series, scale = series_of(marks, spread=0.2), marks[0].row.scale
    rounds = category_axis(marks, downwards=False, sortable=False)
    names = [name for _, name in rounds.ticks or ()]
    stops = _stops(names)
    values = [*values_in(series), *([target.at] if target else [])]
    limits = from_zero(values, scale, 0.12) if scale == "share" else span_of(values, 0.15)
    layers: list[Layer] = [replace(target, vertical=False)] if target else []
    for each in series:
        nearest = np.rint(each.places)
        placed = replace(each, places=stops[nearest.astype(int)] + each.places - nearest)
        order = np.argsort(placed.places)
        layers.append(Lines(placed.places[order], each.estimates[order], 1.5, colour=each.colour))
        layers += [placed.intervals(limits, each.colour, 1.3, True), dots(placed, upright=True)]
        if len(series) == 1:
            digits = Digits(mark.row for mark in marks)
            shown = ((mark.numbers or digits.reading(mark.row))[0] for mark in each.marks)
            layers.append(_numbers(placed, [number.words for number in shown if number]))
    name = tr("Share") if scale == "share" else tr("Estimate")
    ticks = list(zip(map(float, stops), names, strict=True))
    across = replace(rounds, ticks=ticks, limits=(-0.4, len(names) - 0.6))
    return Figure(title, layers, across, replace(value_axis(name, scale, limits), grid=True))


def _stops(names: Sequence[str]) -> Floats:
    """Where each round stands, from 0 to one less than their number."""
    numbers = [name if name.isdecimal() else year_in(name) for name in names]
    if len(names) < 2 or len(set(numbers) - {None}) < len(names):
        return np.arange(len(names), dtype=float)
    years = np.array(numbers, float)
    return np.asarray((years - years.min()) / (np.ptp(years) or 1) * (len(names) - 1))


def _numbers(series: Series, texts: Sequence[str]) -> Texts:
    """Above the interval of each row that has an estimate."""
    known = np.isfinite(series.estimates)
    tops = np.fmax(series.estimates, series.ends[:, 1])
    return Texts(series.places[known], tops[known], texts, "above", colour=INK)
