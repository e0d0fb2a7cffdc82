"""A guess at the size as a prior: a beta distribution on the share that was sampled.

Handcock, Gile and Mar (2014), Electronic Journal of Statistics 8, 1491–1521.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.optimize import brentq, least_squares
from scipy.special import betaincc

from treestrap.core.arrays import Floats
from treestrap.methods.population.size import Belief

_POINTS = 2000
_LAST_HEIGHT = 0.015  # of the peak; the prior is cut off where it has fallen to this


@dataclass(frozen=True)
class Prior:
    seen: int
    alpha: float
    beta: float
    largest: float

    @classmethod
    def with_median(cls, seen: int, median: float) -> Self:
        alpha = median / (median - seen)

        def cut_at(largest: float) -> Self:
            def miss(beta: float) -> float:
                return cls(seen, alpha, beta, largest).share_below(median) - 0.5

            return cls(seen, alpha, brentq(miss, 0.5, 10 * median / seen), largest)

        prior = cut_at(3 * median)
        while prior._last_height() > _LAST_HEIGHT:
            prior = cut_at(1.1 * prior.largest)
        return prior

    @classmethod
    def with_quartiles(cls, seen: int, lower: float, upper: float) -> Self:
        def made(logs: Floats) -> Self:
            return cls(seen, float(np.exp(logs[0])), float(np.exp(logs[1])), 10 * upper)

        def misses(logs: Floats) -> list[float]:
            return [made(logs).share_below(lower) - 0.25, made(logs).share_below(upper) - 0.75]

        middle = np.sqrt(lower * upper)
        start = np.log([middle / (middle - seen), middle / seen])
        return made(least_squares(misses, start, bounds=(-5, 30)).x)

    def share_below(self, size: float) -> float:
        below, whole = betaincc(self.alpha, self.beta, self.seen / np.array([size, self.largest]))
        return float(below / whole)

    def belief(self) -> Belief:
        sizes = self.seen + np.geomspace(0.05, self.largest - self.seen, _POINTS)
        logs = self._log_density(sizes)
        return Belief(sizes, np.exp(logs - logs.max()))

    def _log_density(self, sizes: Floats) -> Floats:
        unseen = sizes - self.seen
        return (self.beta - 1) * np.log(unseen) - (self.alpha + self.beta) * np.log(sizes)

    def _last_height(self) -> float:
        mode = max(self.seen * (self.alpha + self.beta) / (self.alpha + 1), self.seen + 0.5)
        last, peak = self._log_density(np.array([self.largest, mode]))
        return float(np.exp(last - peak))
