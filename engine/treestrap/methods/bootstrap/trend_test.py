"""Bartholomew's test that independent estimates rise or fall, against their being equal."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.special import chdtrc, ndtri

from treestrap.core.arrays import Floats
from treestrap.methods.bootstrap.row import Row

DRAWS = 5_000


def rising_fit(values: Floats, weights: Floats) -> Floats:
    """For each row of values, the closest that never fall.

    Each is the largest, over starts before it, of the smallest mean of a run that holds it.
    """
    fit = np.full(values.shape, -np.inf)
    for start in range(len(weights)):
        own = weights[start:]
        means = np.cumsum(values[:, start:] * own, axis=1) / np.cumsum(own)
        smallest = np.minimum.accumulate(means[:, ::-1], axis=1)[:, ::-1]
        fit[:, start:] = np.maximum(fit[:, start:], smallest)
    return fit


@dataclass(frozen=True, eq=False)
class Rounds:
    estimates: Floats  # in the order of time
    errors: Floats

    @classmethod
    def of(cls, rows: Sequence[Row], confidence: float) -> Self | None:
        """Of the rounds that have an interval, if two do.

        The errors come from the intervals, which allow for how few the trees or clusters are.
        """
        numbers = np.array([(row.estimate, row.low, row.high) for row in rows], float)
        numbers = numbers[np.isfinite(numbers).all(axis=1) & (numbers[:, 1] < numbers[:, 2])]
        if len(numbers) < 2:
            return None
        estimates, low, high = numbers.T
        if rows[0].scale == "share":  # a score interval's width belongs to its middle
            estimates = (low + high) / 2
        return cls(estimates, (high - low) / 2 / ndtri((1 + confidence) / 2))

    @cached_property
    def weights(self) -> Floats:
        return np.asarray(self.errors**-2)

    @property
    def rises(self) -> bool:
        _, up, down = self._squares(self.estimates[None])
        return bool(up[0] < down[0])

    @property
    def p_any_difference(self) -> float:
        return float(chdtrc(len(self.errors) - 1, self._squares(self.estimates[None])[0][0]))

    def p_trend(self, seed: int) -> float:
        """In either direction."""
        equal = np.random.default_rng(seed).normal(0, self.errors, (DRAWS, len(self.errors)))
        level, up, down = self._squares(np.vstack([self.estimates, equal]))
        gains = level - np.minimum(up, down)
        return float(np.mean(gains >= gains[0] - 1e-9))

    def _squares(self, values: Floats) -> tuple[Floats, Floats, Floats]:
        """What is left about the mean, the best rising fit, and the best falling one."""
        weights = self.weights
        centred = values - (values @ weights / weights.sum())[:, None]
        up, down = (each - rising_fit(each, weights) for each in (centred, -centred))
        return centred**2 @ weights, up**2 @ weights, down**2 @ weights
