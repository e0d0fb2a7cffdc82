"""Spot numbers such as 99 and -9 that stand for "no answer"."""

import numpy as np

from treestrap.arrays import Floats

_NINES = [10**digits - less for digits in range(2, 10) for less in range(1, 6)]
_REPEATED = [int(digit * count) for digit in "678" for count in range(2, 10)]
_DECIMALS = [9.99, 99.8, 99.9, 99.98, 99.99, 999.8, 999.9, 999.99, 9999.9, 9999.99]
_HIGH = frozenset([7, 8, 9, *_NINES, *_REPEATED, *_DECIMALS])
_LOW = _HIGH | {1, 2, 3, 4, 5, 6}  # these stand for their negatives
_TAIL = 20  # how many of the highest values show how fast a column thins out
_APART = 4.0  # a gap this many times the tail's own spread is no accident


def suspected_codes(numbers: Floats) -> list[float]:
    """The code-like values at either end of the column that stand apart from all the others."""
    high, low = np.fmax.reduce(numbers, initial=0), np.fmin.reduce(numbers, initial=0)
    if high not in _HIGH and -low not in _LOW:
        return []
    values = np.sort(numbers[np.isfinite(numbers)])
    above = _top_codes(values[values > -7] if _negative_codes(values) else values)
    rest = values[~np.isin(values, above)]
    below = _negative_codes(rest) or [-code for code in _top_codes(-rest[::-1]) if code > 9]
    return sorted(below + above)


def _negative_codes(values: Floats) -> list[float]:
    """Negative codes in a column that otherwise has no negative value."""
    negative, rest = np.unique(values[values < 0]), np.unique(values[values >= 0])
    if not len(negative) or len(rest) < 2 or not set(-negative) <= _LOW:
        return []
    if negative[-1] <= -7:
        return list(map(float, negative))
    # -1 and -2 may be real scores, unless the scale plainly starts higher up.
    is_apart = rest[0] > 0 and len(rest) > len(negative) + 1 and not (rest[0] % 1 and rest[0] < 1)
    return list(map(float, negative)) if is_apart else []


def _top_codes(values: Floats) -> list[float]:
    """`values` are sorted. Takes as many of the top ones as can be set apart."""
    distinct = np.unique(values)
    codes: list[float] = []
    for at in range(len(distinct) - 1, 0, -1):
        if distinct[at] not in _HIGH:
            break
        rest = values[: np.searchsorted(values, distinct[at])]
        if _stands_apart(float(distinct[at]), len(values) - len(rest), rest):
            codes = list(map(float, distinct[at:]))
    return codes


def _stands_apart(code: float, count: int, rest: Floats) -> bool:
    gap = code - rest[-1]
    if len(rest) < 3 or gap < (3 if code <= 9 else 4) or rest[0] == rest[-1]:
        return False
    if code <= 9:
        # One digit is a code only beside a short scale, such as 1 and 2 for yes and no.
        scale = np.unique(rest)
        is_scale = scale[0] in (0, 1) and (np.diff(scale) == 1).all()
        return bool(is_scale and (len(scale) == 2 or (count > 1 and len(rest) >= _TAIL)))
    if code >= 4 * rest[-1] > 0:
        return True
    tail = rest[-min(_TAIL, max(3, len(rest) // 3)) :]
    spread = max(float(tail.mean() - tail[0]), float(np.diff(np.unique(rest)[-5:]).mean()))
    return bool(min(np.sqrt(count), 3) * gap >= _APART * spread)
