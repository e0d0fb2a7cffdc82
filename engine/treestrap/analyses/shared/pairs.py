"""Figures with two measured axes: a curve through a scatter, and two means together."""

import numpy as np

from treestrap.analyses.shared.numbers import level
from treestrap.analyses.shared.scales import short, span_of, stretch, value_axis
from treestrap.core.arrays import Floats
from treestrap.core.figure import BLUE, GREY, INK, Axis, Figure, Layer, Lines, Points, Ribbon
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.row import Result
from treestrap.methods.statistics.sample import select
from treestrap.methods.weights.choose import weights_for

_CURVES = 100
_MOST_DOTS = 3000
_CLOUD = 1500
_LONGEST_UPRIGHT = 26  # characters in the name of the y axis


def _scatter(survey: Survey | None, result: Result, x: str, y: str) -> list[Points]:
    if survey is None:
        return []
    analysis = result.analysis
    people = select(survey, analysis, weights_for(survey, analysis)).people
    name = "Data"
    if len(people) > _MOST_DOTS:
        name = f"{_MOST_DOTS:,} of the {len(people):,} rows, taken at random"
        people = np.random.default_rng(analysis.seed).choice(people, _MOST_DOTS, replace=False)
    xs, ys = survey.column(x).numbers[people], survey.column(y).numbers[people]
    size, opacity = (7, 0.8) if len(people) < 100 else (5, 0.6) if len(people) < 1000 else (4, 0.4)
    return [Points(xs, ys, size=size, colour=GREY, opacity=opacity, label=name)]


def _numbers(result: Result, *fields: str) -> Floats:
    """An array for each field, with NaN where a row has none."""
    return np.array([[getattr(row, field) for row in result.rows] for field in fields], float)


def _band(result: Result) -> tuple[Ribbon, Lines]:
    """The interval and the estimate of rows that each stand at a place on the x axis."""
    (x,) = _numbers(result, "at")
    y, low, high = _numbers(result, "estimate", "low", "high") * stretch(result.rows[0].scale)
    has, name = np.isfinite(low + high), f"{level(result.analysis.confidence)} interval"
    return (
        Ribbon(
            x[has], low[has], high[has], colour=BLUE, opacity=0.2, label=f"{name} at each point"
        ),
        Lines(x, y, 2.5, colour=INK, label="Estimate"),
    )


def curve(result: Result, survey: Survey | None = None) -> Figure:
    """With a survey, the data are drawn too."""
    x_name, y_name = result.analysis.on[0], result.analysis.of or ""
    dots, (band, own) = _scatter(survey, result, x_name, y_name), _band(result)
    drawn = result.replicates[:_CURVES]
    # One layer for each curve would be slow, so NaN lifts the pen between them.
    x = np.tile(np.append(own.x, np.nan), len(drawn))
    y = np.column_stack([drawn, np.full(len(drawn), np.nan)]).ravel()
    faint = Lines(x, y, colour=BLUE, opacity=0.14, label=f"{len(drawn)} bootstrap curves")
    heights = np.concatenate([own.y, band.low, band.high, *(each.y for each in dots)])
    vertical = Axis(short(y_name, _LONGEST_UPRIGHT), limits=span_of(heights[np.isfinite(heights)]))
    return Figure(
        f"{y_name} against {x_name}", [*dots, band, faint, own], Axis(short(x_name)), vertical
    )


def sensitivity(result: Result) -> Figure:
    first, (band, own) = result.rows[0], _band(result)
    heights = np.concatenate([own.y, band.low, band.high])
    limits = span_of(heights[np.isfinite(heights)], margin=0.2)
    return Figure(
        "The estimate against the assumed population size",
        [band, own, Points(own.x, own.y, colour=INK)],
        Axis("Assumed population size"),
        value_axis(short(first.term, _LONGEST_UPRIGHT), first.scale, limits),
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
    """With a survey, the data are drawn too."""
    analysis = result.analysis
    x_name, y_name = analysis.of or "", analysis.on[0]
    layers: list[Layer] = [*_scatter(survey, result, x_name, y_name)]
    centre, low, high = _numbers(result, "estimate", "low", "high")
    cloud = result.replicates[np.isfinite(result.replicates).all(axis=1)]
    if len(cloud) > 2:
        outline = ellipse(centre, cloud, analysis.confidence, high - low)
        name, (x, y) = f"{level(analysis.confidence)} confidence ellipse", cloud[:_CLOUD].T
        layers += [
            Points(x, y, size=3, colour=BLUE, opacity=0.25, label="Bootstrap means"),
            Lines(outline[:, 0], outline[:, 1], 1.5, colour=INK, label=name),
            Points(centre[:1], centre[1:], "plus", 10, colour=INK, label="The two means"),
        ]
    return Figure(
        f"The means of {x_name} and {y_name}",
        layers,
        Axis(short(x_name)),
        Axis(short(y_name, _LONGEST_UPRIGHT)),
    )
