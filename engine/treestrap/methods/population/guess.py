"""A guess at the size as a prior: a beta distribution on the share that was sampled.

Handcock, Gile and Mar (2014), Electronic Journal of Statistics 8, 1491–1521.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import betaincc

from treestrap.core.arrays import Floats
from treestrap.methods.population.roots import root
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
    def with_median(cls, seen: int, median: float) -> "Prior":
        alpha = median / (median - seen)
        prior = cls._through(seen, alpha, 3 * median, median, 0.5)
        while prior._last_height() > _LAST_HEIGHT:
            prior = cls._through(seen, alpha, 1.1 * prior.largest, median, 0.5)
        return prior

    @classmethod
    def with_quartiles(cls, seen: int, lower: float, upper: float) -> "Prior":
        def made(log_alpha: float) -> "Prior":
            return cls._through(seen, np.exp(log_alpha), 10 * upper, upper, 0.75)

        return made(root(lambda log_alpha: made(log_alpha).share_below(lower) - 0.25, -3, 9))

    @classmethod
    def _through(
        cls, seen: int, alpha: float, largest: float, size: float, share: float
    ) -> "Prior":
        """With the β that puts this share below this size."""

        def made(log_beta: float) -> "Prior":
            return cls(seen, alpha, np.exp(log_beta), largest)

        most = np.log((1.5 * alpha + 5) * (size - seen) / seen + 5)
        return made(root(lambda log_beta: made(log_beta).share_below(size) - share, -5, most))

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
