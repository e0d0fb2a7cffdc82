"""The share who pass every step of a cascade."""

from collections.abc import Sequence

import numpy as np

from treestrap.core.arrays import Ints
from treestrap.data.columns.column import Column
from treestrap.methods.statistics.base import Evaluator
from treestrap.methods.statistics.moments import OfSums, Shares, Totals
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.weights.base import Units


def passed_all(steps: Sequence[Column]) -> Ints:
    """1 or 0 for everyone with an answer to the first step. A step is passed at the code 1."""
    passed = np.logical_and.reduce([step.codes == 1 for step in steps])
    return np.where(steps[0].known, passed, -1)


class Reached(Shares):
    """The product of each step's share, which is the plain share unless answers are missing.

    Only those who got far can lack a late answer, so leaving them out would lower the estimate.
    """

    def __init__(self, sample: Sample, steps: Sequence[Column]) -> None:
        super().__init__(sample)
        self.count = len(steps)
        # Two classes for where each person stopped: they failed the step, or have no answer.
        self.stops = np.full(len(sample), 2 * self.count)
        for at in reversed(range(self.count)):
            codes = steps[at].codes[sample.people]
            self.stops = np.where(codes == 1, self.stops, 2 * at + (codes < 0))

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
