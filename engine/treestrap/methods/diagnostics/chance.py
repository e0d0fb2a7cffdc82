"""Tests against chance, which shuffles the values among the people of each site."""

import numpy as np
from scipy.special import chdtrc

from treestrap.core.arrays import Floats, Ints


def ranks(values: Floats) -> Floats:
    """Equal values share their mean rank."""
    _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(counts) - counts / 2)[which])


def _centred(values: Floats, site: Ints) -> Floats:
    return np.asarray(values - np.bincount(site, values)[site] / np.bincount(site)[site])


def standard_scores(values: Floats, site: Ints) -> Floats:
    """With a mean of 0 and a variance of 1 in each site."""
    centred = _centred(values, site)
    variance = np.bincount(site, centred**2)[site] / np.maximum(np.bincount(site)[site] - 1, 1)
    return centred / np.sqrt(np.where(variance > 0, variance, 1))


def chance_of(scores: Floats, pattern: Floats, site: Ints) -> float:
    """That shuffled scores would follow the pattern as closely, either way."""
    centred = _centred(pattern, site)
    size = centred @ centred
    return float(chdtrc(1, (centred @ scores) ** 2 / size)) if size > 1e-12 else 1.0
