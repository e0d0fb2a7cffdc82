"""The textbook intervals, as Davison and Hinkley (1997, chapter 5) define them."""

from treestrap.intervals.base import Evidence, Limits, quantile, tails


def percentile(evidence: Evidence, confidence: float) -> Limits:
    low, high = (quantile(evidence.ordered, p) for p in tails(confidence))
    return Limits(low, high)
