"""Pearson's and Spearman's correlation."""

import numpy as np

from treestrap.core.arrays import Floats, Ints, patterns
from treestrap.core.messages import InputError
from treestrap.core.text import few
from treestrap.methods.statistics.base import Batch, Evaluator, Statistic, Term
from treestrap.methods.statistics.moments import (
    OfSums,
    Totals,
    second_column,
    spread,
    weighted_sums,
)
from treestrap.methods.statistics.row_weights import RowWeights
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.subject import ranking
from treestrap.methods.weights.base import Units


def _pearson(totals: Totals) -> Totals:
    weight, x, y, xx, yy, xy = totals.T
    spreads = spread(weight, x, xx) * spread(weight, y, yy)
    r = (xy / weight - x * y / weight**2) / np.sqrt(spreads)
    return np.where(spreads == 0, np.nan, r)[:, None]


class Pearson(Statistic):
    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        names = (sample.outcome.name, second_column(sample))
        columns = [sample.numbers(name) for name in names]
        for name, values in zip(names, columns, strict=True):
            if not np.ptp(values):
                raise InputError(
                    "constant-column",
                    "“{column}” is the same for everyone, so it has no correlation.",
                    column=name,
                )
        self.x, self.y = (values - values.mean() for values in columns)
        self.terms = [Term(ranking(names[0], few(names)), sample, "correlation", bounds=(-1, 1))]

    def series(self) -> Floats:
        products = self.x * self.y
        return np.asarray(products - products.mean())

    def bind(self, units: Units) -> Evaluator:
        x, y = self.x, self.y
        return OfSums(weighted_sums(self.sample, units, x, y, x * x, y * y, x * y), _pearson)


class Spearman(Pearson):
    def bind(self, units: Units) -> Evaluator:
        return _Reranked(self, units)


class _Ranking:
    """Ranks one column in every resample. Tied values share the middle of their ranks."""

    def __init__(self, values: Floats) -> None:
        self.order: Ints = np.argsort(values, kind="stable")
        _, self.starts, self.place = np.unique(values[self.order], True, True)
        self.place[self.order] = self.place.copy()

    def __call__(self, weights: Floats) -> tuple[Floats, Floats]:
        """Each row's rank less the mean rank, and the weighted sum of their squares."""
        tied = weights.take(self.order, axis=1, mode="wrap")
        if len(self.starts) < len(self.order):
            tied = np.add.reduceat(tied, self.starts, axis=1)
        ranks = tied.cumsum(axis=1)
        ranks -= (tied + ranks[:, -1:]) / 2
        squares = np.einsum("ij,ij,ij->i", tied, ranks, ranks)
        return ranks.take(self.place, axis=1, mode="wrap"), squares


class _Reranked(Evaluator):
    def __init__(self, pair: Pearson, units: Units) -> None:
        row_of, examples = patterns([pair.x, pair.y])
        self.weights = RowWeights(units, pair.sample.people, pair.sample.weights, row_of)
        self.rankings = _Ranking(pair.x[examples]), _Ranking(pair.y[examples])
        self.cost = 4 * len(examples)

    def __call__(self, counts: Floats) -> Batch:
        weights = self.weights(counts)
        (x, xx), (y, yy) = (ranking(weights) for ranking in self.rankings)
        return Batch((np.einsum("ij,ij,ij->i", weights, x, y) / np.sqrt(xx * yy))[:, None])
