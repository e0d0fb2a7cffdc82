"""What every method gives: a size with its limits, or a whole distribution of sizes."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.methods.intervals.base import tails


class Size(NamedTuple):
    estimate: float
    low: float | None = None
    high: float | None = None
    se: float | None = None


@dataclass(frozen=True, eq=False)
class Belief:
    """A distribution of the size, as its density (on any scale) at rising sizes."""

    sizes: Floats
    density: Floats

    @cached_property
    def _below(self) -> Floats:
        between = np.diff(self.sizes) * (self.density[1:] + self.density[:-1]) / 2
        return np.append(0, np.cumsum(between) / between.sum())

    def quantile(self, share: float) -> float:
        return float(np.interp(share, self._below, self.sizes))

    def size(self, confidence: float) -> Size:
        """The median, with a central interval."""
        low, high = map(self.quantile, tails(confidence))
        return Size(self.quantile(0.5), low, high)

    def outline(self, points: int = 80) -> tuple[tuple[float, float], ...]:
        """Enough to draw it on a log axis: sizes, and the density of their logarithm."""
        sizes = np.geomspace(self.quantile(0.0002), self.quantile(0.9998), points)
        scale = np.trapezoid(self.density, self.sizes)
        heights = np.interp(sizes, self.sizes, self.density) * sizes / scale
        return tuple(zip(sizes.round(2).tolist(), heights.round(4).tolist(), strict=True))
