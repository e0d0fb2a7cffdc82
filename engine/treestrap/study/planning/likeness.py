"""How mixed or divided an earlier round's network seems to be."""

from typing import Any

import numpy as np

from treestrap.core.arrays import Floats, Ints
from treestrap.data.links.forest import Forest
from treestrap.methods.resampling.dependence import KEPT, Waves
from treestrap.study.planning.plan import MOST_DIVISION, MOST_HOMOPHILY
from treestrap.study.planning.worlds import COMMUNITIES

_CAUTION = 1.25  # by which a result's design effect exceeds the true one in a mixed network
_MOST_AMONG_SEVERAL = 0.2


def likeness(
    forest: Forest, trait: Floats, people: Ints, design_effect: float, weighting_effect: float
) -> dict[str, Any]:
    """A plan's network, such that it gives both the round's homophily and its design effect.

    Recruits may hardly resemble their recruiters while whole branches differ. So whatever part of
    the design effect the weights and homophily leave unexplained is put down to communities.
    """
    alike = max(_kappa(forest, trait, people), 0)
    sizes = np.bincount(forest.tree[people], ~np.isnan(trait[people]), len(forest.tree_sizes))
    # What likeness adds to the design effect, if each link keeps each of these shares of it.
    added = sizes * (sizes - 1) @ Waves(forest).closeness(forest.tree) / sizes.sum()

    def adds(kept: Floats | float) -> Floats:
        return np.expm1(np.interp(kept, [0, *KEPT], np.log1p([0, *added])))

    divisions = np.arange(0, MOST_DIVISION, 0.01)
    for network in ("several", "two"):
        kept = COMMUNITIES[network][1]
        homophily = ((alike - kept * divisions) / (1 - kept * divisions)).clip(0, MOST_HOMOPHILY)
        effects = weighting_effect + divisions * adds(kept) + (1 - divisions) * adds(homophily)
        best = np.abs(_CAUTION * effects - design_effect).argmin()
        if divisions[best] <= _MOST_AMONG_SEVERAL:
            break
    found = {"network": "one", "homophily": round(float(homophily[best]), 2)}
    if best:
        found |= {"network": network, "division": round(float(divisions[best]), 2)}
    return found


def _kappa(forest: Forest, trait: Floats, people: Ints) -> float:
    """Cohen's kappa between recruiters and their recruits. No answer is a kind of its own."""
    kind = np.nan_to_num(trait, nan=2).astype(np.intp)
    recruits = people[forest.recruiter[people] >= 0]
    if not len(recruits):
        return 0.0
    ours, theirs = kind[recruits], kind[forest.recruiter[recruits]]
    chance = np.bincount(ours, minlength=3) @ np.bincount(theirs, minlength=3) / len(ours) ** 2
    return float(((ours == theirs).mean() - chance) / (1 - chance)) if chance < 1 else 0.0
