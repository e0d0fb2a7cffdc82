"""The mean of what is left when a share is cut from each end."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np
from pydantic import Field

from treestrap.analyses.base import Result
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.numbers import level
from treestrap.analyses.shared.options import Against, Between, By, Compare, Measurement, Minus
from treestrap.analyses.shared.wording import plain
from treestrap.core.arrays import Floats
from treestrap.core.options import Option
from treestrap.core.text import tr
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.statistics.base import Batch, Evaluator, Statistic, Term
from treestrap.methods.statistics.moments import measurement
from treestrap.methods.statistics.ordered import Ordered
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.weights.base import Units

_TRIM = Option(
    tr("Share cut from each end"),
    "number",
    help=tr("From 0 to under 0.5: 0.1 leaves out the lowest tenth and the highest tenth."),
    first=0.1,
)


class _Trimmed(Statistic):
    keeps_sign = True

    def __init__(self, sample: Sample, trim: float) -> None:
        self.sample, self.trim = sample, trim
        subject, self.values = measurement(sample)
        self.terms = [Term(subject, sample)]

    def bind(self, units: Units) -> Evaluator:
        return _Middle(self, units)


class _Middle(Evaluator):
    def __init__(self, statistic: _Trimmed, units: Units) -> None:
        sample = statistic.sample
        self.ordered = Ordered(units, sample.people, sample.weights, statistic.values)
        self.gaps, self.cost = self.ordered.gaps, 3 * len(self.ordered.values)
        self.trim, self.is_weighted = statistic.trim, sample.is_weighted

    def _kept_above(self, counts: Floats) -> tuple[Floats, Floats]:
        """The weight that is kept above each value, and in all."""
        below = self.ordered.below(counts)
        total = below[:, -1:].copy()
        # Without weights, whole rows are cut, as in R, SciPy and Excel.
        cut = total * self.trim if self.is_weighted else np.floor(total * self.trim + 1e-9)
        above = np.subtract(total - cut, below, out=below)
        return np.clip(above, 0, total - 2 * cut, out=above), total - 2 * cut

    def __call__(self, counts: Floats) -> Batch:
        above, kept = self._kept_above(counts)
        return Batch(self.ordered.values[0] + (above @ self.gaps)[:, None] / kept)

    def influence(self, counts: Floats) -> Floats:
        above, kept = self._kept_above(counts)
        steps = self.gaps * ((above > 0) & (above < kept))
        winsorised, weights = steps.cumsum(axis=1) - steps, self.ordered.weights(counts)
        mean = np.vecdot(weights, winsorised) / weights.sum(axis=1)
        return self.ordered.weights.to_units((winsorised - mean[:, None]) / kept)[:, None]


class TrimmedMean(Bootstrapped):
    statistic = "trimmed-mean"
    label = tr("Trimmed mean")
    question = tr("What is the average without the extremes?")
    explanation = tr("The mean of what is left when the lowest and highest values are cut.")
    topic = "spread"
    search_words = tr("trimmed, truncated, robust, outliers")
    traits = ("smooth", "describes")

    of: Measurement = None
    trim: Annotated[float, _TRIM] = Field(default=0.1, ge=0, lt=0.5)
    minus: Minus = None
    by: By = None
    between: Between = None
    against: Against = None
    compare: Compare = "difference"

    def make(self, sample: Sample) -> Statistic:
        return _Trimmed(sample, self.trim)

    def heading(self) -> str:
        return tr("{share} trimmed mean", share=level(self.trim))

    def noun(self, row: Row) -> str:
        return tr(
            "the {share} trimmed mean of {column}", share=level(self.trim), column=plain(row.term)
        )

    def methods_text(self, result: Result) -> Iterator[str]:
        yield from super().methods_text(result)
        yield tr("Trimmed means leave out {share} at each end.", share=level(self.trim))
