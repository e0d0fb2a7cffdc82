"""A p-value that agrees with the interval: the level at which a limit reaches no effect."""

import math

from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.catalogue import DESIGN_BASED
from treestrap.methods.intervals.base import Draws
from treestrap.methods.intervals.fallback import working

_SMALLEST = 1e-8
_HALVINGS = 16  # of the logarithm's range, which leaves the fourth digit in doubt


def p_value(part: Estimator, draws: Draws, nothing: float = 0.0) -> float:
    interval, _ = working(part.limits, part.interval, draws, part.sample.request.confidence)
    # Limits that are read off the replicates can go no further than the last of them.
    least = _SMALLEST if part.interval in DESIGN_BASED else 2 / (draws.replicates.shape[1] + 1)
    low, high = math.log(least), 0.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        limits = interval(draws, 1 - math.exp(middle))
        if limits.low[0] > nothing or limits.high[0] < nothing:
            high = middle
        else:
            low = middle
    return math.exp(high)
