"""From a resample's counts to the weight of each distinct row of data."""

import numpy as np
from scipy.sparse import csr_array

from treestrap.core.arrays import Floats, Ints
from treestrap.methods.weights.base import Units


class RowWeights:
    def __init__(self, units: Units, people: Ints, weights: Floats, row_of: Ints) -> None:
        """`row_of` gives each person's row, where identical people share one."""
        unit, rows = units.of[people], int(row_of.max()) + 1
        # What one draw of each unit adds to the weight of each row.
        self.of_units = csr_array(
            (weights / units.observed[unit], (row_of, unit)), shape=(rows, len(units))
        )
        # Where each row lies in one unit, a lookup does the work of the product.
        self._unit = self.of_units.indices.astype(np.intp) if self.of_units.nnz == rows else None
        # Unweighted rows are often a run of the units just as they stand.
        self._run = None
        if self._unit is not None and (np.diff(self._unit) == 1).all():
            is_unweighted = (self.of_units.data == 1).all()
            self._run = slice(self._unit[0], self._unit[-1] + 1) if is_unweighted else None

    def seen(self, counts: Floats) -> Floats:
        """The same weights, which must not be changed."""
        return counts[:, self._run] if self._run else self(counts)

    def __call__(self, counts: Floats) -> Floats:
        if self._unit is None:
            return np.ascontiguousarray((self.of_units @ counts.T).T)
        weights = counts.take(self._unit, axis=1, mode="wrap")
        weights *= self.of_units.data
        return weights

    def to_units(self, values: Floats) -> Floats:
        """From what some weight does in each row to what one draw of each unit does."""
        is_same = self._run == slice(0, self.of_units.shape[1])
        return values if is_same else np.asarray(values @ self.of_units)
