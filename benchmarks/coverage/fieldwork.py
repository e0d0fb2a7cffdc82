"""The ways in which the coverage study runs its surveys."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import breadth_first_order

from treestrap.core.arrays import Bools
from treestrap.methods.simulation.populations import Population, Rng
from treestrap.methods.simulation.surveys import as_reported, simulate


@dataclass(frozen=True)
class Fieldwork:
    people: int = 500
    seeds: int = 10
    seeds_from: Literal["anyone", "with", "without", "community"] = "anyone"
    rounded_degrees: bool = False


def _eligible(population: Population, plan: Fieldwork, rng: Rng) -> Bools:
    """Who can be a seed. A community is the twentieth of the people nearest to someone."""
    trait = population.people.trait.to_numpy()
    if plan.seeds_from != "community":
        return np.asarray(
            {"anyone": trait >= 0, "with": trait == 1, "without": trait == 0}[plan.seeds_from]
        )
    wanted, near = max(len(trait) // 20, plan.people), np.empty(0, int)
    while len(near) < wanted:  # the first choice may live on an island
        start = rng.integers(len(trait))
        near = breadth_first_order(population.ties, start, return_predecessors=False)
    return np.isin(np.arange(len(trait)), near[: len(trait) // 20])


def survey(population: Population, plan: Fieldwork, rng: Rng) -> pd.DataFrame:
    eligible = _eligible(population, plan, rng)
    answers = simulate(population, rng, plan.people, plan.seeds, eligible=eligible)
    if plan.rounded_degrees:
        answers["degree"] = as_reported(answers.degree.to_numpy(), rng)
    return answers.drop(columns="time")
