"""Whether people who are near each other in a tree answer alike.

A divided population shows here even when every tree started in the same part of it. The measure
is Moran's, with a weight of 0.7 for each link between two people.
"""

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.data.links.forest import Forest
from treestrap.methods.diagnostics.answers import Answers

_NEARNESS = 0.7


def _over_kin(forest: Forest, values: Floats, nearness: float) -> Floats:
    """For each person, the sum of the others' values, each times nearness for every link."""
    below = values.copy()
    for wave in forest.waves[:0:-1]:
        np.add.at(below, forest.recruiter[wave], nearness * below[wave])
    total = below.copy()
    for wave in forest.waves[1:]:
        total[wave] += nearness * (total[forest.recruiter[wave]] - nearness * below[wave])
    return total - values


def kinship(answers: Answers, forest: Forest) -> tuple[float, float]:
    """How far the likeness of kin exceeds chance: for each person, and in standard errors."""
    people, site = answers.people[answers.known], answers.stratum[answers.known]
    scores, ones = np.zeros((2, len(forest.ids)))
    scores[answers.people], ones[people] = answers.scores, 1
    likeness = scores @ _over_kin(forest, scores, _NEARNESS)
    kin, squares = (_over_kin(forest, ones, each)[people] for each in (_NEARNESS, _NEARNESS**2))
    # The scores add up to 0 in each site, which lowers both the mean and the variance.
    sizes = np.maximum(np.bincount(site), 1)
    means = np.bincount(site, kin) / sizes
    variance = 2 * (squares.sum() - 2 * (np.bincount(site, kin**2) / sizes).sum() + means @ means)
    excess = float(likeness + means.sum())
    return excess / len(people), excess / variance**0.5 if variance > 0 else 0.0
