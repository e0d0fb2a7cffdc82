"""Two columns together: a curve through their scatter, or their two means."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from treestrap.arrays import Floats
from treestrap.bootstrap.result import Result
from treestrap.figures.figure import (
    COLOURS,
    GREY,
    INK,
    SHAPES,
    Axis,
    Band,
    Figure,
    Layer,
    Lines,
    Points,
    Shape,
)
from treestrap.figures.scales import span_of, stretch, value_axis
from treestrap.presentation.numbers import level
from treestrap.statistics.sample import select
from treestrap.survey import Survey
from treestrap.weights.choose import weights_for

_CURVES = 100
_MOST_DOTS = 3000
_CLOUD = 1500


@dataclass(frozen=True)
class _Group:
    name: str | None
    rows: list[int]
    colour: str
    shape: Shape


def _groups(result: Result) -> Iterator[_Group]:
    """The rows that have an estimate, group by group."""
    members: dict[str | None, list[int]] = {}
    for at, row in enumerate(result.rows):
        if row.estimate is not None:
            members.setdefault(row.group, []).append(at)
    for (name, rows), colour, shape in zip(members.items(), cycle(COLOURS), cycle(SHAPES)):
        yield _Group(name, rows, colour, shape)


def _scatter(survey: Survey, result: Result, x: str, y: str) -> list[Points]:
    analysis = result.analysis
    people = select(survey, analysis, weights_for(survey, analysis)).people
    name = "Data"
    if len(people) > _MOST_DOTS:
        name = f"{_MOST_DOTS:,} of the {len(people):,} rows, taken at random"
        people = np.random.default_rng(analysis.seed).choice(people, _MOST_DOTS, replace=False)
    xs, ys = survey.column(x).numbers[people], survey.column(y).numbers[people]
    size, opacity = (7, 0.8) if len(people) < 100 else (5, 0.6) if len(people) < 1000 else (4, 0.4)
    if not analysis.by:
        return [Points(xs, ys, size=size, colour=GREY, opacity=opacity, label=name)]
    column = survey.column(analysis.by)
    names = np.array(column.levels)[column.codes[people]]
    return [
        Points(xs[own], ys[own], group.shape, size, colour=group.colour, opacity=opacity / 1.5)
        for group in _groups(result)
        if (own := names == group.name).any()
    ]


def _numbers(result: Result, rows: list[int], field: str) -> Floats:
    return np.array([getattr(result.rows[at], field) for at in rows], float)


def curve(result: Result, survey: Survey | None = None) -> Figure:
    """Rows that each stand at a place on an axis. With a survey, the data are drawn too."""
    analysis, scale = result.analysis, result.rows[0].scale
    unit, x_name, y_name = stretch(scale), analysis.on[0], analysis.of or ""
    dots = _scatter(survey, result, x_name, y_name) if survey else []
    layers: list[Layer] = [*dots]
    heights = [each.y for each in dots]
    for order, group in enumerate(_groups(result)):
        x = _numbers(result, group.rows, "at")
        y, low, high = (_numbers(result, group.rows, f) * unit for f in ("estimate", "low", "high"))
        drawn = result.replicates[:_CURVES, group.rows] * unit
        # One layer for each curve would be slow, so NaN lifts the pen between them.
        ys = np.column_stack([drawn, np.full(len(drawn), np.nan)]).ravel()
        xs = np.tile(np.append(x, np.nan), len(drawn))
        has, colour = np.isfinite(low + high), group.colour
        faint = None if order else f"{len(drawn)} bootstrap curves"
        band = None if order else f"{level(analysis.confidence)} interval at each point"
        own = group.name or "Estimate"
        layers += [
            Band(x[has], low[has], high[has], colour=colour, opacity=0.18, label=band),
            Lines(xs, ys, colour=colour, opacity=0.14, label=faint),
            Lines(x, y, 2.5, bool(order % 2), colour=colour if group.name else INK, label=own),
        ]
        heights += [y, low[has], high[has]]
    limits = span_of(np.concatenate([[], *heights]), margin=0.06)
    return Figure(
        f"{y_name} against {x_name}", layers, Axis(x_name), value_axis(y_name, scale, limits)
    )


def ellipse(centre: Floats, cloud: Floats, confidence: float, widths: Floats) -> Floats:
    """The outline, shaped like the cloud, that holds the given share of it.

    Where a mean's own interval (`widths`) is wider than the middle of its replicates, as it is
    with few blocks, the ellipse is stretched to match.
    """
    sizes, directions = np.linalg.eigh(np.cov(cloud.T))
    root = directions * np.sqrt(np.maximum(sizes, 0))
    distances = np.linalg.norm((cloud - centre) @ np.linalg.pinv(root, 1e-7).T, axis=1)
    middle = np.ptp(np.quantile(cloud, [(1 - confidence) / 2, (1 + confidence) / 2], 0), axis=0)
    widening = np.fmax(widths / np.where(middle > 0, middle, np.nan), 1)
    angles = np.linspace(0, 2 * np.pi, 121)
    circle = np.column_stack([np.cos(angles), np.sin(angles)]) * np.quantile(distances, confidence)
    return np.asarray(centre + circle @ root.T * widening)


def two_means(result: Result, survey: Survey | None = None) -> Figure:
    analysis = result.analysis
    x_name, y_name = analysis.of or "", analysis.on[0]
    layers: list[Layer] = [*_scatter(survey, result, x_name, y_name)] if survey else []
    pairs = [group for group in _groups(result) if len(group.rows) == 2]
    for order, group in enumerate(pairs):
        centre, low, high = (_numbers(result, group.rows, f) for f in ("estimate", "low", "high"))
        cloud = result.replicates[:, group.rows]
        cloud = cloud[np.isfinite(cloud).all(axis=1)]
        x, y = cloud[:_CLOUD].T
        name = None if order else "Bootstrap means"
        layers.append(Points(x, y, size=3, colour=group.colour, opacity=0.2, label=name))
        if len(cloud) > 2:
            x, y = ellipse(centre, cloud, analysis.confidence, high - low).T
            name = None if order else f"{level(analysis.confidence)} confidence ellipse"
            layers.append(Lines(x, y, 1.5, colour=INK, label=name))
        shape = group.shape if group.name else "plus"
        name = group.name or "The two means"
        layers.append(Points(centre[:1], centre[1:], shape, 10, colour=INK, label=name))
    return Figure(f"The means of {x_name} and {y_name}", layers, Axis(x_name), Axis(y_name))
