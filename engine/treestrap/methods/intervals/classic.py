"""The textbook intervals, as Davison and Hinkley (1997, chapter 5) define them."""

from dataclasses import replace

import numpy as np
from scipy.special import ndtr, ndtri

from treestrap.core.arrays import Floats
from treestrap.core.messages import warning
from treestrap.methods.intervals.base import Draws, Limits, quantile, tails

# With more replicates than this equal to the estimate, the share below it says nothing of bias.
_MOST_TIES = 0.2
_EXTREME = warning(
    "extreme-limit", "A limit of {term} is the most extreme replicate. Ask for more replicates."
)


def _quantiles(ordered: Floats, low: Floats | float, high: Floats | float) -> Limits:
    is_extreme = np.minimum(low, 1 - high).flat[0] * (ordered.shape[1] + 1) < 1 - 1e-9
    return Limits(
        quantile(ordered, low), quantile(ordered, high), (_EXTREME,) if is_extreme else ()
    )


def percentile(draws: Draws, confidence: float) -> Limits:
    return _quantiles(draws.ordered, *tails(confidence))


def basic(draws: Draws, confidence: float) -> Limits:
    limits = percentile(draws, confidence)
    twice = 2 * draws.estimate
    return replace(limits, low=twice - limits.high, high=twice - limits.low)


def normal(draws: Draws, confidence: float) -> Limits:
    centre = 2 * draws.estimate - draws.replicates.mean(axis=1)
    low, high = (centre + ndtri(p) * draws.se for p in tails(confidence))
    return Limits(low, high)


def studentized(draws: Draws, confidence: float) -> Limits:
    error = draws.origin.standard_errors[draws.index]
    own = draws.extras["se"]
    # A resample of equal values has no spread, whatever rounding leaves, and an infinite t.
    pivots = (draws.replicates - draws.estimate) / np.where(own > 1e-7 * error, own, 0)
    t = _quantiles(np.sort(np.where(np.isnan(pivots), 0, pivots)), *tails(confidence))
    return Limits(draws.estimate - error * t.high, draws.estimate - error * t.low, t.messages)


def bias_corrected(draws: Draws, confidence: float, acceleration: float = 0) -> Limits:
    ordered, estimate = draws.ordered, draws.estimate
    rounding = 1e-13 * abs(estimate)
    below = (ordered < estimate - rounding).mean(axis=1)
    above = (ordered > estimate + rounding).mean(axis=1)
    bias = ndtri(np.where(1 - below - above > _MOST_TIES, np.nan, below))
    shifted = [bias + ndtri(p) for p in tails(confidence)]
    low, high = (ndtr(bias + z / np.maximum(1 - acceleration * z, 0)) for z in shifted)
    return _quantiles(ordered, low, high)


def bca(draws: Draws, confidence: float) -> Limits:
    return bias_corrected(draws, confidence, draws.origin.acceleration[draws.index])
