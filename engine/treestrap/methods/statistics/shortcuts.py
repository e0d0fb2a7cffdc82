"""Replicates of an unweighted mean or quantile, with the very distribution that resampling rows
gives them, but without counting how often each row was drawn.
"""

import numpy as np

from treestrap.core.arrays import Floats, Ints, uniform
from treestrap.methods.statistics.base import Shortcut

_BLOCK = 2**13  # values; so many stay in the processor's cache, and 16 random bits pick one
_PICKS_AT_ONCE = 2**16


def mean_shortcut(values: Floats) -> Shortcut:
    """Shares each resample's draws among blocks of the values, and adds up what they pick.

    Complex values carry two columns at once.
    """
    ordered = np.sort(values)
    origin = ordered[0]
    edges = list(range(_BLOCK, len(values), _BLOCK))
    # Picking among a power of two is quickest, so the last block is cut at the largest.
    last = edges[-1] if edges else 0
    if (rest := len(values) - last) > _BLOCK // 8 and rest.bit_count() > 1:
        edges.append(last + 2 ** (rest.bit_length() - 1))
    blocks = np.split(ordered - origin, edges)
    shares = [len(block) / len(values) for block in blocks]

    def draw(rng: np.random.Generator, sizes: Ints) -> Floats:
        totals = np.zeros(len(sizes), values.dtype)
        for block, draws in zip(blocks, rng.multinomial(sizes, shares).T, strict=True):
            step = _PICKS_AT_ONCE // len(block)
            for start in range(0, len(sizes), step):
                totals[start : start + step] += _totals(rng, block, draws[start : start + step])
        return np.asarray(origin + totals / sizes)[:, None]

    return Shortcut(draw, len(values) // 3)


def spread_shortcut(values: Floats) -> Shortcut:
    """The mean and the standard deviation."""
    centre = np.median(values)
    both = mean_shortcut((values - centre) + 1j * (values - centre) ** 2)

    def draw(rng: np.random.Generator, sizes: Ints) -> Floats:
        means = both.draw(rng, sizes)[:, 0]
        variance = np.maximum(means.imag - means.real**2, 0) * sizes / (sizes - 1)
        return np.column_stack([centre + means.real, np.sqrt(variance)])

    return Shortcut(draw, both.cost)


def _totals(rng: np.random.Generator, block: Floats, draws: Ints) -> Floats:
    ends = draws.cumsum()
    # One spare zero at the end gives a last resample with no draws somewhere to start.
    picked = block.take(uniform(rng, len(block), (int(ends[-1]) + 1,)), mode="wrap")
    picked[-1] = 0
    return np.asarray(np.add.reduceat(picked, ends - draws) * (draws > 0))


def quantile_shortcut(values: Floats, *shares: float) -> Shortcut:
    """A resample is the sorted values looked up at uniform numbers, and the k-th smallest of n
    uniform numbers follows Beta(k, n − k + 1). So only the two that matter to each share are drawn.
    """
    ordered = np.sort(values)

    def draw(rng: np.random.Generator, sizes: Ints) -> Floats:
        size, found = np.maximum(sizes, 1), {}
        lower = upper = drawn = np.zeros(len(size))  # the last two numbers, and the second's rank
        for q in sorted(set(shares)):
            before, fraction = np.divmod((size - 1) * q, 1)
            ahead = before + 1 - drawn
            # Those that are left are uniform above the last, and the next is the smallest of them.
            further = upper + (1 - upper) * rng.beta(np.maximum(ahead, 1), size - before)
            lower = np.select([ahead > 0, ahead == 0], [further, upper], lower)
            following = lower + (1 - lower) * rng.beta(1, np.maximum(size - before - 1, 1))
            upper, drawn = np.where(ahead < 0, upper, following), before + 2
            low, high = (
                ordered.take((u * len(ordered)).astype(int), mode="clip") for u in (lower, upper)
            )
            found[q] = np.where(sizes > 0, low + fraction * (high - low), np.nan)
        return np.column_stack([found[q] for q in shares])

    return Shortcut(draw, 8 * len(shares))
