"""Simulate a respondent-driven survey of a population."""

import heapq
from dataclasses import dataclass
from itertools import chain
from typing import Literal

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import breadth_first_order

from benchmarks.coverage.populations import Population, Rng
from treestrap.core.arrays import Bools

_RECRUITS = (0.33, 0.22, 0.20, 0.25)  # the chance of bringing 0, 1, 2 or 3 people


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
    """Seeds are drawn in proportion to degree, and a new one whenever every chain has died.

    Each respondent invites friends at random, who come after a random delay. Nobody comes twice.
    """
    people = population.people
    chance = people.degree.to_numpy() * _eligible(population, plan, rng)
    cuts = np.cumsum(chance)
    wishes = rng.choice(len(_RECRUITS), plan.people, p=_RECRUITS)
    invited: set[int] = set()
    waiting: list[tuple[float, int, int]] = []  # when, who, and their recruiter's ID
    came: list[int] = []
    recruiters: list[int] = []

    def plant(time: float) -> None:
        tries = (int(cuts.searchsorted(rng.integers(cuts[-1]), "right")) for _ in range(1000))
        anyone = (person for person in range(len(people)) if person not in invited)
        seed = next(person for person in chain(tries, anyone) if person not in invited)
        invited.add(seed)
        heapq.heappush(waiting, (time, seed, 0))

    for _ in range(plan.seeds):
        plant(0)
    for wish in wishes.tolist():
        time, person, recruiter = heapq.heappop(waiting)
        came.append(person)
        recruiters.append(recruiter)
        free = [friend for friend in population.friends[person] if friend not in invited]
        for _ in range(min(wish if recruiter else max(wish, 1), len(free))):
            invited.add(friend := free.pop(int(rng.random() * len(free))))
            heapq.heappush(waiting, (time + rng.exponential(), friend, len(came)))
        if not waiting:
            plant(time)

    answers = people.iloc[came].reset_index(drop=True)
    if plan.rounded_degrees:  # people misjudge how many they know, and say 5, 10, 15, …
        guess = answers.degree * rng.lognormal(0, 0.3, len(answers))
        answers["degree"] = np.where(guess < 5, np.ceil(guess), 5 * np.round(guess / 5))
    return answers.assign(id=answers.index + 1, recruiter=pd.Series(recruiters).replace(0, np.nan))
