"""People on two to five lists, and Chapman's estimate from two of them.

A history says which lists someone is on. Its number has bit j set for list j, so that history 0 is
the people on no list, whose count is sought.
"""

import numpy as np
from scipy.special import ndtri

from treestrap.core.arrays import Floats, Ints
from treestrap.methods.population.size import Size

FEWEST_LISTS, MOST_LISTS = 2, 5


def histories(lists: int) -> Ints:
    """Histories × lists, with 1 for being on the list."""
    return (np.arange(2**lists)[:, None] >> np.arange(lists)) & 1


def lists_in(counts: Floats | Ints) -> int:
    return len(counts).bit_length() - 1


def totals_of(counts: Ints) -> Ints:
    """For each history, all who are on its lists, whichever others they are on."""
    return _within(len(counts)) @ counts


def counts_from(totals: Ints) -> Ints:
    """The reverse of totals_of. Totals that cannot all be true give a count below zero."""
    counts = np.rint(np.linalg.solve(_within(len(totals)), totals)).astype(np.intp)
    counts[0] = 0
    return counts


def _within(count: int) -> Ints:
    numbers = np.arange(count)
    return np.asarray(numbers[:, None] & numbers == numbers[:, None], np.intp)


def chapman(first: int, second: int, both: int, confidence: float) -> Size:
    """The limits are log-normal in the unseen, so they stay above the number seen."""
    size = (first + 1) * (second + 1) / (both + 1) - 1
    variance = (size + 1) * (first - both) * (second - both) / ((both + 1) * (both + 2))
    if not variance:  # one list lies within the other
        return Size(size)
    seen = first + second - both
    unseen = size - seen
    spread = np.sqrt(np.log1p(variance / unseen**2))
    factor = float(np.exp(ndtri((1 + confidence) / 2) * spread))
    return Size(size, seen + unseen / factor, seen + unseen * factor, variance**0.5)
