"""The mean of one column along another, as a straight line or a natural cubic spline."""

from functools import partial
from typing import Annotated, Literal

import numpy as np

from treestrap.analyses.base import Chart, Result
from treestrap.analyses.shared.curves import LONGEST_UPRIGHT, band, curve_chart, scatter
from treestrap.analyses.shared.models import Modelled
from treestrap.analyses.shared.numbers import decimals_for
from treestrap.analyses.shared.options import Measurement
from treestrap.analyses.shared.question import OfSeveralRows
from treestrap.analyses.shared.scales import short
from treestrap.analyses.shared.tables import Columns, rounded
from treestrap.analyses.shared.wording import Facts, plain
from treestrap.core.arrays import Floats
from treestrap.core.figure import BLUE, Axis, Figure, Lines, span_of
from treestrap.core.messages import InputError, note
from treestrap.core.options import Option
from treestrap.core.spec import Names
from treestrap.core.text import joined, numeral, tr
from treestrap.data.survey import Survey
from treestrap.methods.statistics.base import Statistic, Term
from treestrap.methods.statistics.moments import second_column
from treestrap.methods.statistics.regression import LeastSquares
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.subject import Factor, summing

_AGAINST = Option(
    tr("Against"), "column", "number", tr("The measurement along the bottom of the plot.")
)
_SHAPE = Option(
    tr("Shape"),
    "choice",
    help=tr("How freely the curve may bend to follow the data."),
    choices=(("smooth", tr("Smooth")), ("line", tr("Straight"))),
)
_POINTS = 41


def spline_basis(x: Floats, knots: Floats) -> Floats:
    """Cubic between the knots and straight beyond them. With two knots, a straight line."""
    along, at = ((values - knots[0]) / np.ptp(knots) for values in (x, knots))
    cubes = np.maximum(along[:, None] - at, 0) ** 3
    bends = (cubes[:, :-1] - cubes[:, -1:]) / (1 - at[:-1])
    return np.column_stack([np.ones(len(x)), along, bends[:, :-1] - bends[:, -1:]])


class _Spline(LeastSquares):
    def __init__(self, sample: Sample, is_smooth: bool) -> None:
        self.is_smooth = is_smooth
        super().__init__(sample)
        self.messages += (
            note(
                "pointwise-band",
                "The band gives an interval at each point separately, not for the whole curve.",
            ),
        )

    def read_predictors(self, yes: int | None) -> tuple[list[Term], Floats, Floats]:
        name = second_column(self.sample)
        x = self.sample.numbers(name)
        if not np.ptp(x):
            raise InputError("constant-predictor", "“{name}” is the same for everyone.", name=name)
        knots = np.array([x.min(), x.max()])
        if self.is_smooth:
            count = 3 if len(x) < 30 else 4 if len(x) < 100 else 5
            inner = np.unique(np.quantile(x, np.linspace(0.05, 0.95, count), method="nearest"))
            knots = inner if len(inner) > 2 else knots
        grid = np.linspace(x.min(), x.max(), _POINTS)
        terms = []
        for at in grid.tolist():
            subject = summing(self.sample.outcome.name, name=Factor(name, numeral(at, ".6g")).label)
            terms.append(Term(subject, self.sample, at=at))
        return terms, spline_basis(x, knots), spline_basis(grid, knots)


class Curve(OfSeveralRows, Modelled):
    statistic = "curve"
    label = tr("Curve")
    question = tr("How does one measurement change with another?")
    explanation = tr("The average of one column at each value of another, as a line or a curve.")
    search_words = tr("smoother, spline, scatter, dose response, fit")
    kept_replicates = 100

    of: Measurement = None
    on: Annotated[Names, _AGAINST] = ()
    shape: Annotated[Literal["line", "smooth"], _SHAPE] = "smooth"

    def make(self, sample: Sample) -> Statistic:
        return _Spline(sample, self.shape == "smooth")

    def clause(self, facts: Facts) -> str:
        outcome = plain(str(self.of))
        if not facts.is_headline:
            return tr(
                "where {place}, the average {column} is {estimate} {interval}",
                place=facts.row.term,
                column=outcome,
                estimate=facts.value,
                interval=facts.interval,
            )
        first, last = facts.everything[0], facts.everything[-1]
        return tr(
            "as {along} goes from {start} to {end}, the average {column} goes from {first} to "
            "{last}",
            along=plain(self.on[0]),
            start=numeral(first.row.at or 0, ",.6g"),
            end=numeral(last.row.at or 0, ",.6g"),
            column=outcome,
            first=joined(" ", [first.value, first.interval]),
            last=joined(" ", [last.value, last.interval]),
        )

    def naming_columns(self, result: Result) -> Columns:
        places = [row.at for row in result.rows if row.at is not None]
        step = (max(places) - min(places)) / len(places) if places else 0
        decimals = max(decimals_for(step or 1, 2), 0)
        return {
            tr("At {column}", column=self.on[0]): [rounded(r.at, decimals) for r in result.rows]
        }

    def own_charts(self, result: Result, survey: Survey | None) -> dict[str, Chart]:
        return curve_chart(partial(self.figure, result, survey))

    def figure(self, result: Result, survey: Survey | None = None) -> Figure:
        x_name, y_name = self.on[0], str(self.of)
        dots, (limits, own) = scatter(survey, self, x_name, y_name), band(result)
        drawn = result.drawn.first(self.kept_replicates)
        # One layer for each curve would be slow, so NaN lifts the pen between them.
        x = np.tile(np.append(own.x, np.nan), len(drawn))
        y = np.column_stack([drawn, np.full(len(drawn), np.nan)]).ravel()
        name = tr("{count} bootstrap curves", count=len(drawn))
        heights = np.concatenate([own.y, limits.low, limits.high, *(each.y for each in dots)])
        return Figure(
            tr("{y} against {x}", y=y_name, x=x_name),
            [*dots, limits, Lines(x, y, colour=BLUE, opacity=0.14, label=name), own],
            Axis(short(x_name)),
            Axis(short(y_name, LONGEST_UPRIGHT), limits=span_of(heights[np.isfinite(heights)])),
        )
