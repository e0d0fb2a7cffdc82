"""What statistics of sorted values share: the weight at or below each value, in every resample."""

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.methods.statistics.base import Evaluator
from treestrap.methods.statistics.row_weights import RowWeights
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.weights.base import Units


class Ordered(Evaluator):
    def __init__(self, sample: Sample, units: Units, values: Floats) -> None:
        self.values, rank = np.unique(values, return_inverse=True)
        self.gaps = np.diff(self.values, append=self.values[-1])  # up to the next value
        self.weights = RowWeights(units, sample.people, sample.weights, rank)
        self.cost = 3 * len(self.values)

    def below(self, counts: Floats) -> Floats:
        weights = self.weights(counts)
        return np.cumsum(weights, axis=1, out=weights)

    def by_unit(self, pulls: Floats) -> Floats:
        """From the influence of some weight at each value to that of each unit."""
        return self.weights.to_units(pulls)[:, None]
