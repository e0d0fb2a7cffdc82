"""R²: the share of a measurement's variation that a linear regression explains."""

from collections.abc import Iterator

import numpy as np

from treestrap.analyses.base import Result
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.models import outcome_on
from treestrap.analyses.shared.options import Against, Between, By, Measurement, Predictors
from treestrap.analyses.shared.wording import plain
from treestrap.core.arrays import Floats
from treestrap.core.messages import InputError
from treestrap.core.text import few, tr
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.catalogue.references import Reference
from treestrap.methods.statistics.base import Batch, Evaluator, Statistic, Term
from treestrap.methods.statistics.fits import Refits
from treestrap.methods.statistics.links import Link
from treestrap.methods.statistics.moments import spread, weighted_sums
from treestrap.methods.statistics.newton import solve
from treestrap.methods.statistics.regression import LeastSquares
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.subject import ranking
from treestrap.methods.weights.base import Units

_FISHER = Reference(
    "Fisher 1928",
    "Fisher RA (1928). The general sampling distribution of the multiple correlation coefficient. "
    "Proceedings of the Royal Society A 121(788), 654–673.",
)


def _link(rows: int, terms: int) -> Link:
    """Fisher's scale of R. Taking the bias out spreads R², as it does the adjusted R²."""
    widening = (rows - 1) / (rows - terms)
    return Link(
        lambda r2: np.arctanh(np.sqrt(r2)),
        lambda z: np.tanh(np.maximum(z, 0)) ** 2,
        lambda r2: widening / (2 * np.sqrt(r2) * (1 - r2)),
        corrects_bias=True,
    )


class _Explained(Statistic):
    def __init__(self, sample: Sample) -> None:
        self.sample, self.regression = sample, LeastSquares(sample)
        if len(sample) <= self.regression.fit.beta.size + 1:
            raise InputError("too-few-rows", "R² needs more people than the model has terms.")
        subject = ranking(sample.outcome.name, "R²")
        link = _link(len(sample), self.regression.fit.beta.size)
        self.terms = [Term(subject, sample, bounds=(0, 1), link=link, stride=0)]

    def series(self) -> Floats:
        return self.regression.series()

    def bind(self, units: Units) -> Evaluator:
        return _Squares(self.regression, units)


class _Squares(Refits):
    def __init__(self, regression: LeastSquares, units: Units) -> None:
        super().__init__(regression.fit, units, regression.sample.people)
        self.centre = regression.outcome.mean()
        y, residuals = regression.outcome - self.centre, self.fit.residuals
        self.squares = weighted_sums(regression.sample, units, y, y * y, residuals**2)

    def _parts(self, counts: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        """Each resample's coefficients, mean, sum of squares, and the share of that left over."""
        weight, y, yy, residual = np.dot(counts, self.squares).T[..., None]
        score, information = self.first_sums(counts)
        step = solve(information + self.lacking(counts, information), score)
        total = weight * spread(weight, y, yy)
        left = (residual - (step * score).sum(axis=1, keepdims=True)) / total
        return self.fit.beta + step, self.centre + y / weight, total, np.where(total, left, np.nan)

    def __call__(self, counts: Floats) -> Batch:
        return Batch(np.clip(1 - self._parts(counts)[3], 0, 1))

    def influence(self, counts: Floats) -> Floats:
        (beta, mean, total, left), y = self._parts(counts), self.model.y
        pulls = (left * (y - mean) ** 2 - (y - self.model.fitted(beta)) ** 2) / total
        return self.weights.to_units(pulls)[:, None]


class RSquared(Bootstrapped):
    statistic = "r-squared"
    label = tr("R²")
    question = tr("How much of the variation do predictors explain?")
    explanation = tr("The share of a measurement's variance that a linear regression accounts for.")
    topic = "model"
    search_words = tr("R2, R squared, variance explained, fit")
    traits = ("smooth",)

    of: Measurement = None
    on: Predictors = ()
    by: By = None
    between: Between = None
    against: Against = None

    def make(self, sample: Sample) -> Statistic:
        return _Explained(sample)

    def topic_words(self) -> str:
        return outcome_on(super().topic_words(), self.on)

    def noun(self, row: Row) -> str:
        return tr(
            "the share of the variance of {outcome} explained by {predictors} (R²)",
            outcome=plain(str(self.of)),
            predictors=few(map(plain, self.on)),
        )

    def methods_text(self, result: Result) -> Iterator[str]:
        yield from super().methods_text(result)
        yield tr(
            "R² flatters a model in its own sample. Its limits by Student’s t were found on "
            "Fisher’s scale of R ({source}), less the bias that the resamples show.",
            source=_FISHER.cited,
        )
