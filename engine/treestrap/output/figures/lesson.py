"""Who a lesson's last step drew, and where its value lands."""

from dataclasses import replace

import numpy as np

from treestrap.analyses.shared.distribution import row_name
from treestrap.analyses.shared.lesson import Lesson, PopulationLesson, Steps
from treestrap.analyses.shared.numbers import as_quoted
from treestrap.analyses.shared.scales import short, stretch, value_axis
from treestrap.core.figure import (
    BLUE,
    GREY,
    INK,
    SKY,
    VERMILLION,
    Axis,
    Bars,
    Figure,
    Layer,
    Lines,
    Points,
    Rule,
    Shape,
    span_of,
)
from treestrap.core.text import tr
from treestrap.methods.bootstrap.histogram import bin_edges, tame
from treestrap.output.figures.trees import TreeMap, map_trees
from treestrap.output.tables.lesson import MOST_ROWS

_ASPECT = 1.45
_BINS = 30
# Darker and larger the more often someone was drawn.
_MARKS: tuple[tuple[str, str, Shape, float], ...] = (
    (tr("Left out"), GREY, "circle", 0.35),
    (tr("Once"), SKY, "circle", 0.85),
    (tr("Twice"), BLUE, "square", 0.85),
    (tr("3 times or more"), VERMILLION, "diamond", 1.2),
)


def map_people(lesson: Lesson) -> TreeMap:
    """The trees, or without links a grid with the rows in reading order."""
    if lesson.survey.forest:
        return map_trees(lesson.survey, aspect=_ASPECT)
    people = lesson.people
    if lesson.draws_groups:
        people = people[np.argsort(lesson.units.of[people], kind="stable")]
    people = people[:MOST_ROWS]
    y, x = np.divmod(np.arange(len(people)), np.ceil(np.sqrt(len(people) * _ASPECT)))
    return TreeMap(people, 1.2 * x, -1.2 * y)


def who_was_drawn(steps: Steps, places: TreeMap) -> Figure:
    lesson, people, x, y = steps.lesson, places.people, places.x, places.y
    layers: list[Layer] = [*_links(lesson, places)]
    times = np.minimum(steps.times[people], len(_MARKS) - 1)
    for count, (name, colour, shape, size) in enumerate(_MARKS):
        if (has := times == count).any():
            text = name if len(steps) else None
            layers.append(Points(x[has], y[has], shape, size, colour=colour, label=text))
    title = tr("Who was drawn") if len(steps) else tr("Your data, one dot each")
    if len(people) < len(lesson.people):
        title = tr("{title} (the first {count})", title=title, count=len(people))
    return Figure(title, layers, is_map=True)


def _links(lesson: Lesson, places: TreeMap) -> list[Lines]:
    forest = lesson.survey.forest
    if not forest:
        return []
    recruits = np.flatnonzero(forest.recruiter >= 0)
    unit = lesson.units.of
    is_cut = (unit[recruits] != unit[forest.recruiter[recruits]]) & lesson.draws_groups
    layers = []
    for own, name in ((recruits[~is_cut], None), (recruits[is_cut], tr("Cut between blocks"))):
        if len(own):
            ends = forest.recruiter[own], own
            gap = np.full(len(own), np.nan)
            x, y = (
                np.column_stack([v[ends[0]], v[ends[1]], gap]).ravel() for v in (places.x, places.y)
            )
            layers.append(Lines(x, y, dashed=bool(name), colour=INK if name else GREY, label=name))
    return layers


def where_it_lands(steps: Steps) -> Figure:
    lesson, row = steps.lesson, steps.lesson.row
    assert row.estimate is not None
    unit = stretch(row.scale)
    values = steps.values * unit
    # The finished result's range keeps the axis still while the histogram grows.
    edges = lesson.result.drawn.histogram(lesson.index, row.low, row.high).edges * unit
    is_population = isinstance(lesson, PopulationLesson)
    last = values[-1:, 0][np.isfinite(values[-1:, 0])]
    if is_population:
        drawn = np.sort(values[np.isfinite(values)])
        reach = tame(drawn) if len(steps) > 9 else np.sort(np.append(drawn, edges[[0, -1]]))
        edges = bin_edges(reach, _BINS)
    heights = [np.histogram(each[np.isfinite(each)], edges)[0].astype(float) for each in values.T]
    name = tr("Fresh samples: the true spread") if is_population else None
    layers: list[Layer] = [Bars(edges[:-1], edges[1:], heights[0], colour=SKY, label=name)]
    estimate = as_quoted(row, row.estimate)
    words = (
        tr("Truth {estimate}", estimate=estimate)
        if is_population
        else tr("Your sample {estimate}", estimate=estimate)
    )
    rules = [Rule(row.estimate * unit, words, colour=INK)]
    if isinstance(lesson, PopulationLesson):
        outline = np.repeat(edges, 2), np.pad(np.repeat(heights[1], 2), 1)
        layers.append(Lines(*outline, 2, colour=VERMILLION, label=tr("Resamples: the bootstrap's")))
        if found := as_quoted(row, lesson.first_value):
            rules.append(
                _pointer(
                    lesson.first_value * unit,
                    tr("The study {found}", found=found),
                    edges[len(edges) // 2],
                )
            )
    elif len(last):
        own = np.histogram(last, edges)[0].astype(float)
        layers.append(Bars(edges[:-1], edges[1:], own, heights[0] - own, colour=VERMILLION))
        words = tr("This resample {value}", value=as_quoted(row, steps.values[-1, 0]))
        rules.append(_pointer(last[0], words, edges[len(edges) // 2]))
    # The fixed line's words stand clear of the one that moves.
    rules[0] = replace(rules[0], before=bool(rules[-1].at > rules[0].at))
    limits = span_of([edges[0], edges[-1], *(rule.at for rule in rules)])
    top = 1.3 * max(np.max(heights), 5)
    whole = range(0, int(top) + 1, 1 if top < 10 else 5)
    ticks = [(float(at), str(at)) for at in whole] if top < 40 else None
    return Figure(
        tr("Where the values land"),
        [*layers, *rules],
        value_axis(short(row_name(row), 32), row.scale, limits),
        Axis(tr("Number of draws"), ticks, (0, top)),
    )


def _pointer(at: float, words: str, middle: float) -> Rule:
    return Rule(at, words, dashed=True, along=0.86, before=bool(at > middle), colour=VERMILLION)
