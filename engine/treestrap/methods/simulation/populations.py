"""Populations whose truth is known: a network, and what each person would answer."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy.sparse import coo_array, csr_array

from treestrap.core.arrays import Bools, Floats, Ints

Rng = np.random.Generator
_MEDIAN_DEGREE = 10


@dataclass(frozen=True, eq=False)
class Population:
    ties: csr_array
    people: pd.DataFrame  # each person's answers, and their `degree`

    @cached_property
    def friends(self) -> list[list[int]]:
        everyone = self.ties.indices.tolist()
        return [everyone[start:end] for start, end in pairwise(self.ties.indptr.tolist())]


def populate(ties: csr_array, answers: pd.DataFrame) -> Population:
    people = answers.assign(degree=np.diff(ties.indptr))
    known = np.flatnonzero(people.degree)  # no survey can reach someone without ties
    return Population(ties[known][:, known], people.iloc[known].reset_index(drop=True))


def network_sizes(rng: Rng, size: int, weighting_effect: float) -> Ints:
    """Lognormal, and so unequal that weighting by them multiplies a variance by about this much."""
    spread = np.sqrt(np.log(weighting_effect))
    sizes = np.rint(_MEDIAN_DEGREE * rng.lognormal(0, spread, size))
    return sizes.clip(1, size // 4).astype(np.intp)


def wired(rng: Rng, degrees: Ints, circles: Iterable[tuple[Ints, float]]) -> csr_array:
    """Ties at random, by pairing their loose ends.

    Each circle gives everyone's group, and the share of ties that keep to a person's own group.
    """
    ends = rng.permutation(np.arange(len(degrees)).repeat(degrees))
    pool = np.zeros(len(ends), np.intp)
    for group, share in circles:
        keeps = rng.random(len(ends)) < share
        pool = pool * (group.max() + 2) + keeps * (group[ends] + 1)
    ends = ends[np.argsort(pool, kind="stable")]
    pairs = ends[: len(ends) // 2 * 2].reshape(-1, 2)
    one, other = pairs[pairs[:, 0] != pairs[:, 1]].T
    ties = coo_array((np.ones(len(one), bool), (one, other)), shape=(len(degrees),) * 2)
    return csr_array(ties + ties.T)


def highest(values: Floats, share: float) -> Bools:
    """Who is among this share with the highest values."""
    chosen = np.zeros(len(values), bool)
    chosen[values.argsort()[len(values) - round(share * len(values)) :]] = True
    return chosen
