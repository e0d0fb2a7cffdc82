"""What a figure needs of one row's replicates, which is all that a project keeps of them."""

from dataclasses import dataclass

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.core.figure import span_of

_BINS = 48
_WILD = 5  # widths of the middle 80% of the replicates


@dataclass(frozen=True)
class Histogram:
    start: float = 0.0
    width: float = 1.0  # of each bar
    heights: tuple[int, ...] = (0,)
    outside: tuple[int, ...] = (0,)  # how many of each bar's replicates lie beyond the limits
    median: float | None = None
    wild: int = 0  # replicates that are off the scale

    @property
    def edges(self) -> Floats:
        return self.start + self.width * np.arange(len(self.heights) + 1)


def histogram_of(values: Floats, low: float | None, high: float | None) -> Histogram:
    ordered = np.sort(values[np.isfinite(values)])
    if not len(ordered):
        return Histogram()
    shown = tame(ordered)
    edges = bin_edges(shown)
    passed = shown.searchsorted(edges)
    passed[0], passed[-1] = 0, len(shown)
    slack = 1e-9 * (edges[-1] - edges[0])
    first = 0 if low is None else shown.searchsorted(low - slack)
    last = len(shown) if high is None else shown.searchsorted(high + slack, "right")
    heights = np.diff(passed)
    return Histogram(
        float(edges[0]),
        float(edges[1] - edges[0]),
        tuple(heights.tolist()),
        tuple((heights - np.diff(passed.clip(first, last))).tolist()),
        float(ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2]) / 2,
        len(ordered) - len(shown),
    )


def tame(ordered: Floats) -> Floats:
    """Without the few wild values that would squeeze all the others into one bar."""
    if not len(ordered):
        return ordered
    places = np.round(np.array([0.025, 0.1, 0.9, 0.975]) * (len(ordered) - 1)).astype(int)
    low, inner_low, inner_high, high = ordered[places]
    if room := _WILD * (inner_high - inner_low):  # even one of the limits may be wild
        low, high = max(low, inner_low - room), min(high, inner_high + room)
    reach = 0.8 * (high - low) or np.inf
    return ordered[ordered.searchsorted(low - reach) : ordered.searchsorted(high + reach, "right")]


def bin_edges(ordered: Floats, bins: int = _BINS) -> Floats:
    """Values on a lattice, such as shares of 40, get the same number of its points in each bin."""
    low, high = span_of(ordered[[0, -1]] if len(ordered) else ordered, margin=0)
    width = (high - low) / bins
    gaps = np.diff(ordered)
    gaps = gaps[gaps > 1e-9 * (high - low)]
    if not len(gaps) or gaps.min() < width / 20:
        # The last step keeps rounding error from dropping the largest value.
        return np.append(low + width * np.arange(bins), np.nextafter(high, np.inf))
    step = float(gaps.min())
    width = step * max(round(width / step), 1)
    return low - step / 2 + width * np.arange((high - low + step / 2) // width + 2)
