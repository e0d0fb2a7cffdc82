"""Intervals that hold together, by the bootstrap's maximum statistic (Westfall and Young 1993)."""

import numpy as np

from treestrap.core.arrays import Floats

_FEWEST_BEYOND = 5  # replicates beyond the critical value; with fewer it is a guess


def confidence_of_each(family: Floats, confidence: float) -> float:
    """The level for each of several intervals, so that all hold at once with this confidence.

    `family` has a column of replicates for each. The level is how often one of them stays within
    the distance that all of them stay within. Any kind of interval can then be made at that level,
    and keeps its own allowance for skew and for few clusters.
    """
    terms = np.ascontiguousarray(family.T)  # sums along a row are several times quicker
    terms = terms[np.isfinite(terms).any(axis=1)]
    if len(terms) < 2:
        return confidence
    bonferroni: float = 1 - (1 - confidence) / len(terms)
    terms = terms.compress(np.isfinite(terms).all(axis=0), axis=1)
    count = terms.shape[1]
    if count * (1 - confidence) < _FEWEST_BEYOND or not np.ptp(terms, axis=1).all():
        return bonferroni
    distances = np.abs(terms - terms.mean(axis=1, keepdims=True))
    distances /= np.sqrt(np.vecdot(distances, distances))[:, None]
    critical = np.sort(distances.max(axis=0))[round(confidence * (count - 1))]
    within = np.count_nonzero(distances <= critical) / distances.size
    return min(max(within, confidence), bonferroni)
