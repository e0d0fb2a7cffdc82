"""The share who pass every step of a cascade."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from treestrap.core.arrays import Ints
from treestrap.data.columns.column import Column
from treestrap.methods.statistics.base import Evaluator
from treestrap.methods.statistics.links import LOGIT
from treestrap.methods.statistics.moments import OfSums, Shares, Totals, second_column
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.weights.base import Units


def stops_of(steps: Sequence[Column]) -> Ints:
    """Where each person stopped: 0 for failing the first step, 1 for lacking its answer, 2 and 3
    for the second, and so on. A step is passed at its last level.
    """
    stops = np.full(len(steps[0]), 2 * len(steps))
    for at, step in reversed(list(enumerate(steps))):
        stops = np.where(step.codes == len(step.levels) - 1, stops, 2 * at + ~step.known)
    return stops


class Reached(Shares):
    """The product of each step's share, which is the plain share unless answers are missing.

    Only those who got far can lack a late answer, so leaving them out would lower the estimate.
    The request's second column holds the stops.
    """

    def __init__(self, sample: Sample, count: int) -> None:
        super().__init__(sample)
        self.count, self.stops = count, sample.numbers(second_column(sample)).astype(np.intp)
        stopped = self.stops[self.stops < 2 * count]
        has_gaps, has_failures = (stopped % 2 == 1).any(), (stopped % 2 == 0).any()
        if has_gaps and has_failures and self.terms[0].count:
            # It is less sure than a share of so many people, so its limits come from the resamples.
            self.terms = [replace(self.terms[0], link=LOGIT)]

    def bind(self, units: Units) -> Evaluator:
        sample = self.sample
        sums = units.tally(sample.people, self.stops, 2 * self.count + 1, sample.weights)
        return OfSums(sums, self._product)

    def _product(self, totals: Totals) -> Totals:
        share = np.ones(len(totals), totals.dtype)
        for at in range(self.count):
            passed = totals[:, 2 * at + 2 :].sum(axis=1)
            share = np.where(share.real == 0, share, share * passed / (passed + totals[:, 2 * at]))
        return share[:, None]
