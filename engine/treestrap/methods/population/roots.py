"""Where many functions cross zero, found together."""

from collections.abc import Callable

import numpy as np

from treestrap.core.arrays import Floats, Ints

_MOST_STEPS = 100


def roots(
    function: Callable[[Floats, Ints], Floats], left: Floats, right: Floats, within: float
) -> Floats:
    """NaN where the sign is the same at both ends. The function is told which are being tried.

    False position, with Anderson and Björck's cure for an end that never moves.
    """
    left, right, which = left.copy(), right.copy(), np.arange(len(left))
    at_left, at_right = function(left, which), function(right, which)
    right[at_left * at_right > 0] = np.nan
    which = which[(at_left * at_right <= 0) & (at_right != 0)]
    for _ in range(_MOST_STEPS):
        if not len(which):
            break
        a, b, at_a, at_b = left[which], right[which], at_left[which], at_right[which]
        tried = b - at_b * (b - a) / (at_b - at_a)
        value = function(tried, which)
        crossed, shrink = value * at_b < 0, 1 - value / at_b
        left[which] = np.where(crossed, b, a)
        at_left[which] = np.where(crossed, at_b, at_a * np.where(shrink > 0.1, shrink, 0.5))
        right[which], at_right[which] = tried, value
        is_near = np.abs(value * (tried - b)) <= within * np.abs(value - at_b)
        which = which[~is_near]
    return right


def root(function: Callable[[float], float], left: float, right: float) -> float:
    """Of one function. Without a crossing, the end that comes nearest to zero."""

    def several(x: Floats, _: Ints) -> Floats:
        return np.array([function(x[0])])

    (found,) = roots(several, np.array([left], float), np.array([right], float), 1e-6)
    return min(left, right, key=lambda end: abs(function(end))) if np.isnan(found) else float(found)
