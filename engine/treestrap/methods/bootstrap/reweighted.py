"""Let any statistic use weights that are computed anew in each resample."""

import numpy as np
from scipy.sparse import csr_array

from treestrap.core.arrays import Floats, patterns
from treestrap.methods.statistics.base import Batch, Evaluator, Statistic
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.weights.base import Reweighting, Units


def bind(sample: Sample, statistic: Statistic, units: Units) -> Evaluator:
    reweighting = sample.weighting.reweighting
    if reweighting is None:
        return statistic.bind(units)
    return _Reweighted(sample, statistic, units, reweighting)


class _Reweighted(Evaluator):
    """Splits each unit into cells by class, and scales each cell's count by its class's factor."""

    def __init__(
        self, sample: Sample, statistic: Statistic, units: Units, reweighting: Reweighting
    ) -> None:
        unit, classes = units.of[sample.people], reweighting.classes[sample.people]
        cell, examples = patterns([unit, classes])
        self.unit, self.classes = unit[examples], classes[examples]
        of = np.full_like(units.of, -1)
        of[sample.people] = cell
        self.inner = statistic.bind(Units(of, units.observed[self.unit]))
        self.factors = reweighting.bind(units)
        self.cost = self.inner.cost + len(examples)

    def _cells(self, counts: Floats) -> tuple[Floats, Floats]:
        # A class that a resample lacks has no factor, and no count for one to scale.
        factors = self.factors(counts)
        factors = np.where(np.isfinite(factors), factors, 0).T[self.classes]
        cells = counts.T[self.unit]  # cells × resamples, so that whole rows are copied
        cells *= factors
        return cells.T, factors.T

    def __call__(self, counts: Floats) -> Batch:
        return self.inner(self._cells(counts)[0])

    def influence(self, counts: Floats) -> Floats:
        cells, factors = self._cells(counts)
        own = self.inner.influence(cells) * factors[:, None]
        size = len(self.unit)
        join = csr_array((np.ones(size), (np.arange(size), self.unit)), (size, counts.shape[1]))
        return np.asarray(own.reshape(-1, size) @ join).reshape(*own.shape[:2], -1)
