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
    family = family[:, np.isfinite(family).any(axis=0)]
    if family.shape[1] < 2:
        return confidence
    bonferroni: float = 1 - (1 - confidence) / family.shape[1]
    family = family[np.isfinite(family).all(axis=1)]
    if len(family) * (1 - confidence) < _FEWEST_BEYOND or not family.std(axis=0).all():
        return bonferroni
    distances = np.abs(family - family.mean(axis=0)) / family.std(axis=0)
    critical = np.quantile(distances.max(axis=1), confidence)
    return float(np.clip((distances <= critical).mean(), confidence, bonferroni))
