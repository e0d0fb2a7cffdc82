"""The parts of figures with two measured axes."""

from collections.abc import Callable

import numpy as np

from treestrap.analyses.base import Chart, Result
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.numbers import level
from treestrap.analyses.shared.scales import stretch
from treestrap.analyses.shared.scope import survey_for
from treestrap.core.arrays import Floats
from treestrap.core.figure import BLUE, GREY, INK, Figure, Lines, Points, Ribbon
from treestrap.core.text import tr
from treestrap.data.survey import Survey
from treestrap.methods.statistics.sample import select
from treestrap.methods.weights.choose import weights_for

LONGEST_UPRIGHT = 26  # characters in the name of the y axis
CURVE = "Curve"  # the key of a chart of estimates along an axis
_MOST_DOTS = 3000


def curve_chart(make: Callable[[], Figure]) -> dict[str, Chart]:
    explanation = tr("The estimate at each value along the bottom, with its interval.")
    return {CURVE: Chart(tr("Curve"), explanation, make)}


def scatter(survey: Survey | None, analysis: Bootstrapped, x: str, y: str) -> list[Points]:
    """Each person's own values, if there is a survey."""
    if survey is None:
        return []
    survey, request = survey_for(survey, analysis), analysis.request()
    people = select(survey, request, weights_for(survey, request)).people
    name = tr("Data")
    if len(people) > _MOST_DOTS:
        name = tr("{some} of the {total} rows, taken at random", some=_MOST_DOTS, total=len(people))
        people = np.random.default_rng(request.seed).choice(people, _MOST_DOTS, replace=False)
    xs, ys = survey.column(x).numbers[people], survey.column(y).numbers[people]
    size, opacity = (7, 0.8) if len(people) < 100 else (5, 0.6) if len(people) < 1000 else (4, 0.4)
    return [Points(xs, ys, size=size, colour=GREY, opacity=opacity, label=name)]


def numbers_of(result: Result, *fields: str) -> Floats:
    """An array for each field, with NaN where a row has none."""
    return np.array([[getattr(row, field) for row in result.rows] for field in fields], float)


def band(result: Result) -> tuple[Ribbon, Lines]:
    """The interval and the estimate of rows that each stand at a place on the x axis."""
    (x,) = numbers_of(result, "at")
    y, low, high = numbers_of(result, "estimate", "low", "high") * stretch(result.rows[0].scale)
    has = np.isfinite(low + high)
    name = tr("{level} interval at each point", level=level(result.analysis.confidence))
    return (
        Ribbon(x[has], low[has], high[has], colour=BLUE, opacity=0.2, label=name),
        Lines(x, y, 2.5, colour=INK, label=tr("Estimate")),
    )
