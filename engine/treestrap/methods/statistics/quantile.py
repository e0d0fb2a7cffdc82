"""The median and other quantiles.

Unweighted, they interpolate between neighbours as R, NumPy and Excel do (Hyndman and Fan's type
7). Weighted, they are the smallest value whose share of the weight reaches the probability.
"""

from dataclasses import replace
from functools import cached_property
from math import isqrt

import numpy as np

from treestrap.core.arrays import Floats, patterns
from treestrap.core.messages import warning
from treestrap.data.columns.doubts import Unsettled
from treestrap.methods.statistics.base import Batch, Evaluator, Shortcut, Statistic, Term
from treestrap.methods.statistics.moments import measurement
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.statistics.shortcuts import quantile_shortcut
from treestrap.methods.subject import Footing
from treestrap.methods.weights.base import Units

_FEWEST_IN_TAIL = 5


class Quantile(Statistic):
    keeps_sign = True

    def __init__(self, sample: Sample, q: float = 0.5) -> None:
        self.sample, self.q = sample, q
        subject, self.values = measurement(sample, by_order=True)
        self.terms = [Term(replace(subject, footing=Footing()), sample, exact=self._exact_range())]
        if self.q != 0.5 and len(sample) * min(self.q, 1 - self.q) < _FEWEST_IN_TAIL:
            self.messages = (
                warning(
                    "extreme-quantile",
                    "Fewer than {fewest} of the {count} values lie beyond this quantile. No "
                    "resample passes the most extreme value seen, so the data say little about "
                    "that side. Choose a less extreme quantile, or collect more data.",
                    fewest=_FEWEST_IN_TAIL,
                    count=len(sample),
                ),
            )

    def _exact_range(self) -> tuple[float, float]:
        """Values such as <40 serve as they are, if the quantile is the same whatever they hide."""
        sample, column = self.sample, self.sample.outcome
        open_ = [doubt for doubt in column.doubts if doubt.code == "limit-values"]
        if not open_ or not column.limits:
            return -np.inf, np.inf
        least, most = (values[sample.people] for values in column.limits)
        widest = np.finfo(float).max / 4  # infinities would not interpolate
        ends = [values.clip(-widest, widest) for values in (least, most)]
        if sample.is_weighted:
            low, high = np.quantile(ends, self.q, 1, method="inverted_cdf", weights=sample.weights)
        else:
            low, high = np.quantile(ends, self.q, 1)
        if low != high:
            raise Unsettled(open_)
        below, above = most[np.isinf(least)], least[np.isinf(most)]
        return float(below.max(initial=-np.inf)), float(above.min(initial=np.inf))

    @cached_property
    def is_tied(self) -> bool:
        """Whether values repeat so often that the quantile moves in steps, as on a rating scale."""
        return 2 * len(np.unique(self.values)) <= len(self.values)

    def linearised(self) -> Floats:
        """Each person's pull on it, with the density taken from the quantiles on either side."""
        reach = min(len(self.values) ** (-1 / 3) / 2, self.q, 1 - self.q)
        shares = self.q + np.array([-reach, 0, reach])
        low, own, high = np.quantile(
            self.values, shares, method="inverted_cdf", weights=self.sample.weights
        )
        return np.asarray((self.q - (self.values <= own)) * (high - low) / (2 * reach))

    def bind(self, units: Units) -> Evaluator:
        return _Search(self, units)

    def shortcut(self) -> Shortcut | None:
        return None if self.sample.is_weighted else quantile_shortcut(self.values, self.q)


class _Search(Evaluator):
    """Finds the bin of sorted values that holds the quantile, and then looks only inside it."""

    def __init__(self, quantile: Quantile, units: Units) -> None:
        sample = quantile.sample
        self.q, self.weighted = quantile.q, sample.is_weighted
        own = units.of[sample.people]
        cell, examples = patterns([quantile.values, own])
        weights = np.bincount(cell, sample.weights) / units.observed[own[examples]]

        width = isqrt(len(examples))
        padding = -len(examples) % width
        self.values = np.pad(quantile.values[examples], (0, padding), "edge").reshape(-1, width)
        self.unit = np.pad(own[examples], (0, padding)).reshape(-1, width)
        self.weights = np.pad(weights, (0, padding)).reshape(-1, width)

        self.sums, self.cost = None, len(examples)
        bins = len(self.unit)
        if len(units) <= 16 * width:  # few units: each one's weight in each bin is worth keeping
            places = (self.unit * bins + np.arange(bins)[:, None]).ravel()
            sums = np.bincount(places, self.weights.ravel(), len(units) * bins)
            self.sums, self.cost = sums.reshape(-1, bins), 4 * width + sums.size // 32

    def __call__(self, counts: Floats) -> Batch:
        if self.sums is None:
            drawn = counts.take(self.unit, axis=1, mode="wrap")
            bins = np.einsum("rbw,bw->rb", drawn, self.weights)
        else:
            bins = counts @ self.sums
        passed = np.pad(bins.cumsum(axis=1), [(0, 0), (1, 0)])
        total = passed[:, -1]
        if self.weighted:
            # The margins absorb rounding, and make q = 0 the smallest value that was drawn.
            values = self._reaching(total * max(self.q - 1e-11, 1e-14), passed, counts)
        else:
            before, fraction = np.divmod((total.round() - 1) * self.q, 1)
            low = self._reaching(before + 0.5, passed, counts)
            high = self._reaching(np.minimum(before + 1.5, total - 0.5), passed, counts)
            values = low + fraction * (high - low)
        return Batch(np.where(total > 0, values, np.nan)[:, None])

    def _reaching(self, weight: Floats, passed: Floats, counts: Floats) -> Floats:
        """In each resample, the smallest value at or below which this much weight lies."""
        resample = np.arange(len(counts))
        found = (passed[:, 1:] >= weight[:, None]).argmax(axis=1)
        inside = (counts[resample[:, None], self.unit[found]] * self.weights[found]).cumsum(axis=1)
        rest = np.minimum(weight - passed[resample, found], inside[:, -1])
        return np.asarray(self.values[found, (inside >= rest[:, None]).argmax(axis=1)])
