"""What statistics of sorted values share: the weight at or below each value, in every resample."""

import numpy as np

from treestrap.core.arrays import Floats, Ints, patterns
from treestrap.methods.statistics.row_weights import RowWeights
from treestrap.methods.weights.base import Units


class Ordered:
    """A value stands once for each unit that has it, so its weight is looked up, not summed."""

    def __init__(self, units: Units, people: Ints, weights: Floats, values: Floats) -> None:
        rank, examples = patterns([values, units.of[people]])
        self.values = values[examples]
        self.gaps = np.diff(self.values, append=self.values[-1])  # up to the next value
        self.weights = RowWeights(units, people, weights, rank)

    def below(self, counts: Floats) -> Floats:
        return np.cumsum(self.weights.seen(counts), axis=1)
