"""Spot numbers such as 99 and -9 that stand for "no answer"."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

import numpy as np

from treestrap.core.arrays import Floats

_NINES = [10**digits - less for digits in range(2, 10) for less in range(1, 6)]
_REPEATED = [int(digit * count) for digit in "678" for count in range(2, 10)]
_REPEATED += [444, 555, 4444, 5555, 55555]
_DECIMALS = [9.99, 99.8, 99.9, 99.98, 99.99, 999.8, 999.9, 999.99, 9999.9, 9999.99]
_HIGH = frozenset([7, 8, 9, *_NINES, *_REPEATED, *_DECIMALS])
_NINETIES = [
    10**digits - less for digits in range(2, 10) for less in range(6, 11)
]  # below one of those
_LOW = _HIGH | {1, 2, 3, 4, 5, 6, 11, 22, 33, 44, 55}  # these stand for their negatives
# Within a column's range, only the commonest codes are looked for.
_INNER = np.array([77, 88, 98, 99, 777, 888, 998, 999, 8888, 9998, 9999, 99998, 99999], float)
_UNUSUAL = re.compile(r"(9\d|88)\d+")
_TAIL = 20  # how many of the highest values show how fast a column thins out
_APART = 4.0  # a gap this many times the tail's own spread is no accident


def suspected_codes(numbers: Floats) -> list[float]:
    outer = _outer_codes(numbers) or _unusual_codes(numbers)
    return sorted({*outer, *_inner_codes(numbers[~np.isin(numbers, outer)] if outer else numbers)})


def is_code(number: float) -> bool:
    """Whether the number, found among words, would stand for no answer."""
    return abs(number) in _HIGH or -number in _LOW


def top_codes(numbers: Floats) -> list[float]:
    """The highest values, as far as they could be codes: 8 and 9, or such as 98 and 99."""
    high = np.fmax.reduce(numbers, initial=0)
    for family in ((8, 9), (98, 99), (998, 999)):
        if high in family:
            return [code for code in family if (numbers == code).any()]
    return []


def follows_a_scale(numbers: Floats) -> bool:
    """Whether a rare 8 or 9 comes after a scale that ends at once. Counts would thin out."""
    if np.fmax.reduce(numbers, initial=0) not in (8, 9):
        return False
    values, sizes = np.unique(numbers[np.isfinite(numbers)], return_counts=True)
    scale, codes = sizes[values < 8], sizes[values >= 8]
    if values[0] != 1 or (values % 1).any() or len(scale) < 5:
        return False
    is_rare = codes.sum() <= sizes.sum() / 8
    return bool(is_rare and scale[-1] >= max(1.5 * codes.max(), scale.max() / 3, 4))


def is_heaped(numbers: Floats, codes: list[float]) -> bool:
    """Whether a code is commoner than the values just below it, where those are thinning out."""
    lowest = 10 * (codes[0] // 10) + 8
    most = max((numbers == code).sum() for code in codes)
    below = ((numbers >= lowest - 4) & (numbers < lowest)).sum() / 4
    is_thin = 10 * below < (abs(numbers - np.nanmedian(numbers)) <= 2).sum()
    return bool(is_thin and most >= max(3, below + 2 * np.sqrt(below)))


def _inner_codes(numbers: Floats) -> list[float]:
    """Codes that real values pass: alone in their stretch, or far commoner than those near them."""
    present, counts = np.unique(numbers[np.isin(numbers, _INNER)], return_counts=True)
    if not (counts > 1).any():
        return []
    values, sizes = np.unique(numbers[np.isfinite(numbers)], return_counts=True)
    is_plain = ~np.isin(values, [*_INNER, *_NINES])
    codes, lone = [], []
    for code, count in zip(present.tolist(), counts, strict=True):
        near = sizes[is_plain & (abs(values - code) <= code / 4)]
        above = sizes[is_plain & (values > code)].sum()
        is_alone = near.sum() <= 1 + count / 4 and 0 < above <= sizes.sum() / 10
        if (is_alone and count > 1) or (len(near) > 3 and count >= 5 * near.max() + 3):
            codes.append(code)
        elif is_alone:
            lone.append(code)
    return codes + [code for code in lone if code + 1 in codes or code - 1 in codes]


def _outer_codes(numbers: Floats) -> list[float]:
    """The code-like values at either end of the column that stand apart from all the others."""
    high, low = np.fmax.reduce(numbers, initial=0), np.fmin.reduce(numbers, initial=np.inf)
    if (
        high not in _HIGH
        and -low not in _LOW
        and low not in _HIGH
        and not _is_lone_zero(numbers, low)
    ):
        return []
    values = np.sort(numbers)  # everything below takes slices of this, as a column may be long
    values = _below(values, np.inf)
    above = _top_codes(values[len(_below(values, -6)) :] if _negative_codes(values) else values)
    rest = _below(values, min(above, default=np.inf))
    below = [0.0] if _is_lone_zero(rest, low) else _negative_codes(rest) or _bottom_codes(rest)
    if not below and -low in _HIGH:
        below = [-code for code in _top_codes(-rest[::-1]) if code > 9]
    return sorted(below + above)


def _unusual_codes(numbers: Floats) -> list[float]:
    """Such as 990 or -100: many have just that value, and all the others are far from it."""
    high, low = np.fmax.reduce(numbers, initial=0), np.fmin.reduce(numbers, initial=0)
    codes = []
    if _UNUSUAL.fullmatch(f"{high:.15g}") and (numbers == high).sum() > 1:
        rest = numbers[numbers < high]
        if len(rest) >= _TAIL and high >= 4 * rest.max() and np.ptp(rest):
            codes.append(float(high))
    if low <= -10 and low % 1 == 0 and (numbers == low).sum() > 1:
        rest = numbers[numbers > low]
        if len(rest) >= _TAIL and rest.min() >= 0 and len(np.unique(rest)) > 3:
            codes.append(float(low))
    return codes


def _is_lone_zero(numbers: Floats, low: float) -> bool:
    """Such as 0 among heights: it lies further from the others than they do from each other."""
    if low != 0:
        return False
    others = numbers[numbers > 0]
    if len(others) <= _TAIL:  # few must lie further from it, and be measurements
        return len(others) > 4 and others.min() > 2 * np.ptp(others) and bool((others % 1).any())
    return others.min() > np.ptp(others) and len(np.unique(others)) > 10


def _below(values: Floats, limit: float) -> Floats:
    return values[: np.searchsorted(values, limit)]


def _highest(values: Floats) -> Iterator[float]:
    """The distinct values, from the top down."""
    while len(values):
        yield float(values[-1])
        values = _below(values, values[-1])


def _negative_codes(values: Floats) -> list[float]:
    """Negative codes in a column that otherwise has no negative value."""
    negative, rest = np.split(values, [len(_below(values, 0))])
    codes = list(islice(_highest(negative), len(_LOW) + 1))
    others = len(list(islice(_highest(rest), len(codes) + 2)))
    if not codes or others < 2 or any(-code not in _LOW for code in codes):
        return []
    if len(negative) == 1 and codes[0] > -10 and (rest[:_TAIL] % 1).any():
        return []  # the tail of a measurement, which is whole by chance
    if len(negative) < 2 * len(codes) and codes[-1] > -10 and _is_tail(codes, rest):
        return []
    # -1 and -2 may be real scores, unless the scale plainly starts higher up.
    steps = np.diff(np.unique(rest)[:10])
    step = steps.min() if len(negative) > len(codes) + 1 else 1.5 * steps.max()  # few say less
    is_apart = rest[0] >= 1 and rest[0] - codes[0] > step and others > len(codes) + 1
    if codes[0] <= -7 or is_apart or _is_stub(negative, rest):
        return codes
    return [] if any(-7 < code < -2 for code in codes) else [c for c in codes if c <= -7]


def _is_tail(negative: list[float], rest: Floats) -> bool:
    """Whether the steps down to these values are no longer than those among the highest."""
    longest = np.diff(np.unique(rest)[-10:]).max()
    return bool(rest[0] <= 2 and (-np.diff([rest[0], *negative]) <= 1.5 * longest).all())


def _is_stub(negative: Floats, rest: Floats) -> bool:
    """Whether -1 or -2 is neither the thin end of the values nor one side of an even scale."""
    if len(negative) < 3 or negative[0] < -2 or (rest % 1).any():
        return False
    zeros, ones = (rest == 0).sum(), (rest == 1).sum()
    if rest[-1] <= -negative[0]:
        return bool(rest[-1] == 1 and 3 * len(negative) < min(zeros, ones))
    return bool(rest[-1] >= 4 and len(negative) > zeros and zeros <= 1.5 * ones + 2)


def _bottom_codes(values: Floats) -> list[float]:
    """Such as 99 among years of birth."""
    lowest = (-value for value in _highest(-values[::-1]))
    codes = list(takewhile(lambda value: value > 9 and value in _HIGH, lowest))
    rest = values[np.searchsorted(values, max(codes, default=np.inf), "right") :]
    if len(rest) < 3:
        return []
    spread = rest[min(_TAIL, len(rest) - 1)] - rest[0]
    return codes if rest[0] - codes[-1] > max(codes[-1] / 2, _APART * spread) else []


def _top_codes(values: Floats) -> list[float]:
    """Takes as many of the top values as can be set apart."""
    top = list(takewhile(lambda value: value in _HIGH or value in _NINETIES, _highest(values)))
    while top and top[-1] in _NINETIES and (values == top[-1]).sum() < 2 and top[-1] < 100:
        top.pop()  # one old person
    others = list(islice(_highest(values), len(top), len(top) + 5))
    are_prices = len(others) > 1 and all(f"{value:g}".endswith("9") for value in others)
    if not top or top[0] not in _HIGH or are_prices:
        return []
    for at, code in reversed(list(enumerate(top))):
        rest = _below(values, code)
        if _stands_apart(code, len(values) - len(rest), rest):
            return top[: at + 1]
    return []


def _stands_apart(code: float, count: int, rest: Floats) -> bool:
    if len(rest) < 3 or (gap := code - rest[-1]) < (2 if code <= 9 else 4):
        return False
    if rest[0] == rest[-1]:  # everyone else said yes, or everyone no
        return rest[0] in (0, 1, 2) and count < len(rest) and code >= (9 if rest[0] else 77)
    if code <= 9:
        # One digit is a code only beside a short scale, such as 1 and 2 for yes and no.
        scale = np.unique(rest)
        is_scale = scale[0] in (0, 1) and (np.diff(scale) == 1).all()
        if code == 7 and scale[0] == 0 and len(scale) > 3:
            return False  # days in a week
        if gap < 3:  # counts thin out before they skip a value, and a scale does not
            return bool(is_scale and count > 2 and (rest == rest[-1]).sum() >= max(count / 3, 8))
        ends_at_once = (rest == rest[-1]).sum() >= max(3, len(rest) / 10)
        is_repeated = count > 1 and len(rest) >= _TAIL
        return bool(is_scale and (len(scale) == 2 or is_repeated or ends_at_once))
    if code >= 4 * rest[-1] > 0 or (code > 9990 and count > 2):
        return True
    tail = rest[-min(_TAIL, max(3, len(rest) // 3)) :]
    spread = max(
        float(tail.mean() - tail[0]), -float(np.diff(list(islice(_highest(rest), 5))).mean())
    )
    return bool(min(np.sqrt(count), 3) * gap >= _APART * spread)
