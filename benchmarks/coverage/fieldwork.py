"""Simulate a respondent-driven survey of a population."""

import heapq
from dataclasses import dataclass

import numpy as np
import pandas as pd

from benchmarks.coverage.populations import Population, Rng

_RECRUITS = (0.33, 0.22, 0.20, 0.25)  # the chance of bringing 0, 1, 2 or 3 people


@dataclass(frozen=True)
class Fieldwork:
    people: int = 500
    seeds: int = 10
    seeds_have_trait: bool = False
    rounded_degrees: bool = False


def survey(population: Population, plan: Fieldwork, rng: Rng) -> pd.DataFrame:
    """Seeds are drawn in proportion to degree, and a new one whenever every chain has died.

    Each respondent invites friends at random, who come after a random delay. Nobody comes twice.
    """
    people = population.people
    chance = (people.degree * (people.trait if plan.seeds_have_trait else 1)).to_numpy()
    cuts = np.cumsum(chance)
    wishes = rng.choice(len(_RECRUITS), plan.people, p=_RECRUITS)
    invited: set[int] = set()
    waiting: list[tuple[float, int, int]] = []  # when, who, and their recruiter's ID
    came: list[int] = []
    recruiters: list[int] = []

    def plant(time: float) -> None:
        while (seed := int(cuts.searchsorted(rng.integers(cuts[-1]), "right"))) in invited:
            pass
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
