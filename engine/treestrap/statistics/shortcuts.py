"""Replicates of an unweighted mean or quantile, with the very distribution that resampling rows
gives them, but without counting how often each row was drawn.
"""

import numpy as np

from treestrap.arrays import Floats, Ints
from treestrap.statistics.base import Shortcut

_LARGEST_BLOCK = 2**14  # values; they stay in the processor's cache
_PICKS_AT_ONCE = 2**16


def mean_shortcut(values: Floats) -> Shortcut:
    """Cuts the values into blocks whose sizes are powers of two, and shares the draws among them.

    Within such a block, 16 raw random bits pick a value evenly, and bits are the cheapest draw.
    """
    ordered = np.sort(values)
    origin, size = ordered[0], len(values)
    lengths = [_LARGEST_BLOCK] * (size // _LARGEST_BLOCK)
    lengths += [1 << bit for bit in range(_LARGEST_BLOCK.bit_length() - 1) if size >> bit & 1]
    blocks = np.split(ordered - origin, np.cumsum(lengths)[:-1])

    def draw(rng: np.random.Generator, sizes: Ints) -> Floats:
        totals = np.zeros(len(sizes))
        for block, draws in zip(
            blocks, rng.multinomial(sizes, np.divide(lengths, size)).T, strict=True
        ):
            step = max(_PICKS_AT_ONCE // len(block), 1)
            for start in range(0, len(sizes), step):
                totals[start : start + step] += _totals(rng, block, draws[start : start + step])
        return np.asarray(origin + totals / sizes)[:, None]

    return Shortcut(draw, size // 3)


def _totals(rng: np.random.Generator, block: Floats, draws: Ints) -> Floats:
    ends = draws.cumsum()
    bits = rng.bit_generator.random_raw(int(ends[-1]) // 4 + 1).view("<u2")
    bits &= len(block) - 1
    picked = block.take(bits, mode="wrap")
    picked[ends[-1] :] = 0
    return np.asarray(np.add.reduceat(picked, ends - draws) * (draws > 0))


def quantile_shortcut(values: Floats, q: float) -> Shortcut:
    """A resample is the sorted values looked up at uniform numbers, and the k-th smallest of n
    uniform numbers follows Beta(k, n − k + 1). So only the two that matter are drawn.
    """
    ordered = np.sort(values)

    def draw(rng: np.random.Generator, sizes: Ints) -> Floats:
        size = np.maximum(sizes, 1)
        before, fraction = np.divmod((size - 1) * q, 1)
        lower = rng.beta(before + 1, size - before)
        # The next is the smallest of those left, which are uniform above it.
        upper = lower + (1 - lower) * rng.beta(1, np.maximum(size - before - 1, 1))
        low, high = (
            ordered.take((u * len(ordered)).astype(int), mode="clip") for u in (lower, upper)
        )
        return np.where(sizes > 0, low + fraction * (high - low), np.nan)[:, None]

    return Shortcut(draw, 8)
