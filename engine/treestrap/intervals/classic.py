"""The textbook intervals, as Davison and Hinkley (1997, chapter 5) define them."""

from dataclasses import replace

import numpy as np
from scipy.special import ndtr, ndtri

from treestrap.intervals.base import Evidence, Limits, quantile, tails
from treestrap.messages import warning

# With more replicates than this equal to the estimate, the share below it says nothing of bias.
_MOST_TIES = 0.2


def percentile(evidence: Evidence, confidence: float) -> Limits:
    low, high = (quantile(evidence.ordered, p) for p in tails(confidence))
    return Limits(low, high)


def basic(evidence: Evidence, confidence: float) -> Limits:
    limits = percentile(evidence, confidence)
    return Limits(2 * evidence.estimate - limits.high, 2 * evidence.estimate - limits.low)


def normal(evidence: Evidence, confidence: float) -> Limits:
    centre = 2 * evidence.estimate - evidence.replicates.mean(axis=1)
    low, high = (centre + ndtri(p) * evidence.se for p in tails(confidence))
    return Limits(low, high)


def studentized(evidence: Evidence, confidence: float) -> Limits:
    error = evidence.origin.standard_errors[evidence.index]
    own = evidence.extras["se"]
    # A resample of equal values has no spread, whatever rounding leaves, and an infinite t.
    pivots = (evidence.replicates - evidence.estimate) / np.where(own > 1e-7 * error, own, 0)
    ordered = np.sort(np.where(np.isnan(pivots), 0, pivots))
    high, low = (evidence.estimate - error * quantile(ordered, p) for p in tails(confidence))
    return Limits(low, high)


def bias_corrected(evidence: Evidence, confidence: float, acceleration: float = 0) -> Limits:
    ordered, estimate = evidence.ordered, evidence.estimate
    rounding = 1e-13 * abs(estimate)
    below = (ordered < estimate - rounding).mean(axis=1)
    above = (ordered > estimate + rounding).mean(axis=1)
    bias = ndtri(np.where(1 - below - above > _MOST_TIES, np.nan, below))
    shifted = [bias + ndtri(p) for p in tails(confidence)]
    low, high = (ndtr(bias + z / np.maximum(1 - acceleration * z, 0)) for z in shifted)
    limits = Limits(quantile(ordered, low), quantile(ordered, high))
    if min(low[0], 1 - high[0]) * (ordered.shape[1] + 1) < 1:
        text = "A limit of {term} is the most extreme replicate. Ask for more replicates."
        return replace(limits, messages=(warning("extreme-limit", text),))
    return limits


def bca(evidence: Evidence, confidence: float) -> Limits:
    return bias_corrected(evidence, confidence, evidence.origin.acceleration[evidence.index])
