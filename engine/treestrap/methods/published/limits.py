"""The intervals that were published with the bootstraps for respondent-driven surveys."""

import numpy as np
from scipy.special import ndtri

from treestrap.methods.intervals.base import Draws, Limits, tails


def weighted_percentile(draws: Draws, confidence: float) -> Limits:
    """Baraff's: each limit is the largest replicate whose cumulative weight is within its tail."""
    order = np.argsort(draws.replicates)
    cumulative = np.take_along_axis(draws.extras["weight"], order, axis=1).cumsum(axis=1)
    sets = np.arange(len(order))
    # Where the smallest replicate alone outweighs the tail, it is the limit.
    ranks = ((cumulative <= p * cumulative[:, -1:]).sum(axis=1) - 1 for p in tails(confidence))
    low, high = (draws.replicates[sets, order[sets, rank.clip(0)]] for rank in ranks)
    return Limits(low, high)


def centred_normal(draws: Draws, confidence: float) -> Limits:
    """The estimate ± z standard errors. Simulated surveys centre on their model, not on it."""
    reach = ndtri(tails(confidence)[1]) * draws.se
    return Limits(draws.estimate - reach, draws.estimate + reach)
