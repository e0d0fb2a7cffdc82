"""The log-linear models of capture–recapture, as columns over the histories.

Baillargeon and Rivest (2007), Journal of Statistical Software 19(5).
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.methods.population.lists import histories

Group = tuple[int, ...]  # lists that depend on each other
_MOST_WITH_TRIPLES = 4  # five lists would have 6,893 such models


@dataclass(frozen=True, eq=False)
class Model:
    code: str  # as the literature writes it, such as "Mth Chao" or "Mt + 12"
    columns: Floats  # histories × coefficients, the intercept first
    groups: tuple[Group, ...] = ()
    not_negative: int = 0  # so many of the last columns are dropped if their coefficient is


def plain_models(lists: int) -> Iterator[Model]:
    """Independent lists; then, from three lists on, people who differ in how easily found."""
    on = histories(lists)
    ones, times = np.ones(len(on)), on.sum(axis=1)
    alike, unlike = np.column_stack([ones, times]), np.column_stack([ones, on])
    yield Model("M0", alike)
    yield Model("Mt", unlike)
    if lists < 3:
        return
    forms = {
        "Chao": np.maximum(times[:, None] - np.arange(2, lists), 0),
        "Poisson": 2.0**times - 1,
        "Darroch": times**2 / 2,
        "Gamma": np.log(3.5 / (3.5 + times)),
    }
    for code, base in (("Mh", alike), ("Mth", unlike)):
        for form, columns in forms.items():
            bounded = lists - 2 if form == "Chao" else 0
            yield Model(f"{code} {form}", np.column_stack([base, columns]), not_negative=bounded)


def dependent_models(lists: int) -> Iterator[Model]:
    """Every hierarchical model in which some lists depend on each other, but never all at once."""
    on = histories(lists)
    pairs = list(combinations(range(lists), 2)) if lists > 2 else []
    triples = list(combinations(range(lists), 3)) if lists == _MOST_WITH_TRIPLES else []
    products = {group: on[:, group].prod(axis=1) for group in (*pairs, *triples)}
    for some in _subsets(pairs):
        allowed = [each for each in triples if set(combinations(each, 2)) <= set(some)]
        for more in _subsets(allowed) if some else ():
            implied = {pair for each in more for pair in combinations(each, 2)}
            groups = (*more, *(pair for pair in some if pair not in implied))
            code = " + ".join(["Mt", *("".join(str(at + 1) for at in each) for each in groups)])
            terms = [products[group] for group in (*some, *more)]
            yield Model(code, np.column_stack([np.ones(len(on)), on, *terms]), groups)


def _subsets(groups: Sequence[Group]) -> Iterator[tuple[Group, ...]]:
    for count in range(len(groups) + 1):
        yield from combinations(groups, count)
