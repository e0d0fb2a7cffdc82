"""Array types, and the two array helpers that several layers need."""

from collections.abc import Iterable
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Texts = NDArray[np.object_]


def uniform(rng: np.random.Generator, below: int, shape: tuple[int, ...]) -> NDArray[Any]:
    """What `rng.integers(0, below, shape)` draws, in a third of the time.

    Raw bits are cut into equal ranges, and the few that fall past the last range are drawn again.
    """
    width, size = (2 if below <= 2**13 else 4), prod(shape)
    picks = rng.bit_generator.random_raw(size * width // 8 + 1).view(f"<u{width}")[:size]
    if below.bit_count() == 1:  # a power of two leaves none past the end
        picks &= below - 1
    else:
        picks //= 256**width // below
        spare = np.flatnonzero(picks >= below)
        picks[spare] = rng.integers(0, below, len(spare))
    return picks.reshape(shape)


def patterns(keys: Iterable[NDArray[Any]]) -> tuple[Ints, Ints]:
    """Number the distinct rows of equally long arrays, in sorted order.

    Returns each row's number, and for each number one row that has it.
    """
    every = list(keys)
    first, *others = [key for key in every if key.min() != key.max()] or every[:1]
    codes, count = _ranks(first)
    for key in others:
        if count == len(codes):
            break  # every row already stands alone
        more, values = _ranks(key)
        codes, count = _ranks(codes * values + more)
    examples = np.empty(count, np.intp)
    examples[codes] = np.arange(len(codes))
    return codes, examples


def _ranks(values: NDArray[Any]) -> tuple[Ints, int]:
    if values.dtype.kind == "i" and values.min() >= 0 and values.max() < 4 * len(values):
        rank = np.cumsum(np.bincount(values) > 0)  # small whole numbers need no sorting
        return rank[values] - 1, int(rank[-1])
    distinct, codes = np.unique(values, return_inverse=True)
    return codes, len(distinct)
