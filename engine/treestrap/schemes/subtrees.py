"""Blocks cut from the trees, larger the more that recruits resemble their recruiters."""

from weakref import WeakKeyDictionary

import numpy as np

from treestrap.arrays import Ints
from treestrap.links.forest import Forest
from treestrap.schemes.independent import Independent
from treestrap.statistics.base import Statistic
from treestrap.statistics.sample import Sample

_FEWEST_BLOCKS = 3
_cuts: WeakKeyDictionary[Forest, dict[int, Ints]] = WeakKeyDictionary()


class Subtrees(Independent):
    unit_name = "blocks"

    def __init__(self, sample: Sample, statistic: Statistic) -> None:
        forest = sample.survey.forest
        assert forest
        size = 2 ** round(4 + 4 * _resemblance(sample, forest) / np.log(2))
        while size > 1 and len(np.unique(cut(forest, size)[sample.people])) < _FEWEST_BLOCKS:
            size //= 2
        self.arrange(sample, forest.order, cut(forest, size)[forest.order])
        self.key = ("subtrees", size, sample.analysis.strata)


def cut(forest: Forest, size: int) -> Ints:
    """Each person's block. From the leaves up, a subtree is cut off once it holds `size` people."""
    known = _cuts.setdefault(forest, {})
    if size not in known:
        recruiter, order = forest.recruiter.tolist(), forest.order.tolist()
        held, block = [1] * len(order), forest.tree.tolist()
        for person in reversed(order):
            if held[person] < size and recruiter[person] >= 0:
                held[recruiter[person]] += held[person]
        for place, person in enumerate(order, start=len(forest.tree_sizes)):
            if held[person] >= size:
                block[person] = place
            elif recruiter[person] >= 0:
                block[person] = block[recruiter[person]]
        known[size] = np.array(block)
    return known[size]


def _resemblance(sample: Sample, forest: Forest) -> float:
    column = sample.outcome
    recruits = np.flatnonzero((forest.recruiter >= 0) & column.known)
    recruits = recruits[column.known[forest.recruiter[recruits]]]
    values = column.numbers if column.kind == "number" else column.codes
    own, theirs = values[recruits], values[forest.recruiter[recruits]]
    if not len(own) or not np.ptp(own) or not np.ptp(theirs):
        return 1.0
    return max(float(np.corrcoef(own, theirs)[0, 1]), 0.0)
