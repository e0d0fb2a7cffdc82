"""Hedges' g: the difference between two means, in pooled standard deviations."""

import numpy as np

from treestrap.methods.statistics.base import Evaluator, Statistic, Term
from treestrap.methods.statistics.moments import OfSums, Totals, measurement, spread, weighted_sums
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.weights.base import Units


class HedgesG(Statistic):
    def __init__(self, sample: Sample) -> None:
        """The sample holds two groups apart."""
        self.sample = sample
        subject, self.values = measurement(sample)
        self.terms = [Term(subject, sample)]

    def bind(self, units: Units) -> Evaluator:
        sample, x = self.sample, self.values - np.median(self.values)
        sums = []
        for places in sample.apart:
            own = x[places]
            sums.append(weighted_sums(sample.subset(places), units, own, own * own))
        sizes, freedom = np.array([len(places) for places in sample.apart]), len(sample) - 2
        unbiasing = 1 - 3 / (4 * freedom - 1)

        def formula(totals: Totals) -> Totals:
            weights, x, xx = totals[:, 0::3], totals[:, 1::3], totals[:, 2::3]
            means, pooled = x / weights, spread(weights, x, xx) @ sizes / freedom
            g = unbiasing * (means[:, 0] - means[:, 1]) / np.sqrt(pooled)
            return np.where(pooled == 0, np.nan, g)[:, None]

        return OfSums(np.hstack(sums), formula)
