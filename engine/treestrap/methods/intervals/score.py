"""Score intervals for proportions, which keep their width at 0% and 100%."""

from typing import Any

import numpy as np
from scipy.special import ndtri

from treestrap.core.arrays import Floats
from treestrap.methods.intervals.base import Draws, Limits, tails


def wilson(p: Any, n: Any, critical: Any) -> tuple[Floats, Floats]:
    """Wilson's (1927) limits for the proportion p of n. Each argument is a number or an array."""
    pull = critical**2 / n
    centre, half = (p + pull / 2), np.sqrt(pull * p * (1 - p) + pull**2 / 4)
    low, high = (centre - half) / (1 + pull), (centre + half) / (1 + pull)
    return np.where(p <= 0, 0.0, low), np.where(p >= 1, 1.0, high)


def from_replicates(draws: Draws, confidence: float) -> Limits:
    """Wilson's interval, and for a difference Newcombe's (1998) join of the two groups' limits.

    The sample size is Kish's, reduced by as much as the replicates vary beyond it.
    """
    term, critical = draws.term, ndtri(tails(confidence)[1])
    if term.scale not in ("share", "share-gap"):
        return Limits(draws.se * np.nan, draws.se * np.nan)
    p, n = np.array([(group.estimate, group.term.kish) for group in draws.groups]).T
    independent = (p * (1 - p) / n).sum()
    effect = np.maximum(draws.se**2 / independent, 1) if independent else draws.se * 0 + 1
    low, high = wilson(p, n / effect[:, None], critical)
    if not term.sides:
        return Limits(low[:, 0], high[:, 0])
    down, up = (p - low).T, (high - p).T
    gap = draws.estimate
    return Limits(gap - np.hypot(down[0], up[1]), gap + np.hypot(up[0], down[1]))
