"""Enrolment with its forecast, and network size by wave."""

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.core.figure import (
    COLOURS,
    GREY,
    SHAPES,
    Axis,
    Bars,
    Figure,
    Layer,
    Lines,
    Points,
    Ribbon,
    Rule,
)
from treestrap.core.text import few, joined, numeral, tr
from treestrap.methods.diagnostics.indicator import forest_of
from treestrap.methods.fieldwork.progress import Fieldwork, SiteProgress
from treestrap.methods.fieldwork.records import WEEK, Records, day_words
from treestrap.output.figures.diagnostics import whole_numbers

_FEWEST_IN_WAVE = 5
_LEAST_AHEAD, _MOST_AHEAD = 8 * WEEK, 104 * WEEK


def _weeks(records: Records, days: Floats) -> Floats:
    """From the start of week 1 to the end of each day."""
    return (days + 1 - records.monday) / WEEK


def _ahead(records: Records, site: SiteProgress, colour: str, is_named: bool) -> list[Layer]:
    forecast = site.forecast
    if not forecast or forecast.enrolled >= forecast.target:
        return []
    length = max(records.today - records.monday, _LEAST_AHEAD)
    for date in (forecast.finish, forecast.latest):
        if date is not None:
            length = float(date.astype(int)) - records.today
    days = records.today + np.arange(min(length, _MOST_AHEAD) + 1)
    low, middle, high = forecast.enrolled_by(days.astype("M8[D]")).T.astype(float)
    x = _weeks(records, days)
    label = tr("Forecast, with 80% range") if is_named else None
    return [
        Ribbon(x, low, high, colour=colour, opacity=0.18),
        Lines(x, middle, 1.5, dashed=True, colour=colour, label=label),
    ]


def enrolment(fieldwork: Fieldwork) -> Figure:
    records, is_alone = fieldwork.records, len(fieldwork.sites) == 1
    layers: list[Layer] = []
    ends = np.append(np.arange(records.monday - 1, records.today, WEEK), records.today)
    for at, site in enumerate(fieldwork.sites):
        colour, shape = COLOURS[at % len(COLOURS)], SHAPES[at % len(SHAPES)]
        days = np.sort(records.day[site.people])
        x, y = _weeks(records, ends), days.searchsorted(ends, "right").astype(float)
        if is_alone:
            weekly = tr("Each week")
            layers.append(Bars(x[:-1] + 0.1, x[:-1] + 0.9, np.diff(y), colour=GREY, label=weekly))
        y[-1] = len(days)  # with those whose date is not known
        name = tr("Enrolled") if is_alone else site.name
        layers += [Lines(x, y, 2, colour=colour), Points(x, y, shape, colour=colour, label=name)]
        layers += _ahead(records, site, colour, is_alone)
    targets = sorted({site.target for site in fieldwork.sites if site.target})
    for target in targets:
        words = tr("Target: {count}", count=target)
        names = [site.name for site in fieldwork.sites if site.target == target and site.name]
        if len(targets) > 1:
            words = joined(": ", [few(names, 2), numeral(target, ",")])
        layers.append(Rule(target, words, vertical=False, along=0.3, colour=GREY))
    top = max(*targets, *(len(site.people) for site in fieldwork.sites), 1)
    across = Axis(tr("Weeks since {date}", date=day_words(records.monday)))
    return Figure(tr("Enrolment"), layers, across, Axis(tr("People"), limits=(0, 1.12 * top)))


def network_size(fieldwork: Fieldwork) -> Figure:
    """Medians of five people or more, so that none is one person's answer."""
    layers: list[Layer] = []
    wave, degree = forest_of(fieldwork.survey).wave, fieldwork.degree
    top, deepest = 1.0, 0
    for at, site in enumerate(fieldwork.sites):
        people = site.people[np.isfinite(degree[site.people])]
        waves = np.flatnonzero(np.bincount(wave[people]) >= _FEWEST_IN_WAVE)
        x = waves.astype(float)
        y = np.array([np.median(degree[people[wave[people] == each]]) for each in waves])
        colour, shape = COLOURS[at % len(COLOURS)], SHAPES[at % len(SHAPES)]
        name = site.name if len(fieldwork.sites) > 1 else None
        layers += [Lines(x, y, colour=colour), Points(x, y, shape, colour=colour, label=name)]
        top, deepest = y.max(initial=top), waves.max(initial=deepest)
    across = whole_numbers(tr("Wave"), np.arange(deepest + 1))
    up = Axis(tr("Median"), limits=(0, 1.15 * top))
    return Figure(tr("Network size by wave"), layers, across, up)
