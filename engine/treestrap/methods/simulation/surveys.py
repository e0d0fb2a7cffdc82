"""A whole respondent-driven survey of a simulated population."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from math import comb

import numpy as np
import pandas as pd

from treestrap.core.arrays import Bools, Floats
from treestrap.methods.simulation.populations import Population, Rng
from treestrap.methods.simulation.recruitment import recruit


@dataclass(frozen=True)
class Habits:
    """How people use their coupons."""

    recruits: tuple[float, ...] = (0.33, 0.22, 0.20, 0.25)  # the chance of bringing 0, 1, 2, …
    delay: Callable[[Rng], float] = Rng.exponential  # draws the time from coupon to interview
    # Whether a coupon is lost on a friend who has had one, rather than given to another friend.
    wasteful: bool = False
    keen_seeds: bool = True  # whether every seed brings somebody


_USUAL = Habits()
_EXTREME = 0.4  # the share of people who use all their coupons or none, as in the usual habits


def recruits_at(return_rate: float, coupons: int) -> tuple[float, ...]:
    """The chance of bringing 0, 1, 2, … people, where this share of the coupons comes back."""
    back, lost = return_rate, 1 - return_rate
    by_chance = [comb(coupons, k) * back**k * lost ** (coupons - k) for k in range(coupons + 1)]
    chances = (1 - _EXTREME) * np.array(by_chance)
    chances[[0, -1]] += _EXTREME * lost, _EXTREME * back
    return tuple(chances.tolist())


class _Network:
    """Each respondent invites friends at random. Nobody comes twice."""

    def __init__(
        self, population: Population, habits: Habits, eligible: Bools | bool, rng: Rng
    ) -> None:
        self.friends, self.habits, self.rng = population.friends, habits, rng
        self.cuts = np.cumsum(population.people.degree.to_numpy() * eligible)
        self.invited: set[int] = set()

    def seed(self) -> int:
        """Drawn in proportion to degree, or anyone at all once the eligible are used up."""
        draws = (self.rng.integers(self.cuts[-1]) for _ in range(1000))
        tries = (int(self.cuts.searchsorted(draw, "right")) for draw in draws)
        everyone = range(len(self.friends))
        seed = next(person for person in chain(tries, everyone) if person not in self.invited)
        self.invited.add(seed)
        return seed

    def invite(self, person: int, wish: int, is_seed: bool) -> Iterator[tuple[float, int]]:
        invited, wasteful = self.invited, self.habits.wasteful
        free = [friend for friend in self.friends[person] if wasteful or friend not in invited]
        for _ in range(min(max(wish, is_seed and self.habits.keen_seeds), len(free))):
            friend = free.pop(int(self.rng.random() * len(free)))
            if friend not in invited:
                invited.add(friend)
                yield self.habits.delay(self.rng), friend


def simulate(
    population: Population,
    rng: Rng,
    people: int,
    seeds: int,
    habits: Habits = _USUAL,
    eligible: Bools | bool = True,
    adds_seeds: bool = True,
) -> pd.DataFrame:
    """The respondents' answers in order of interview, with `id`, `recruiter` and `time`.

    Seeds come from among the eligible, at time 0. If every chain dies, a seed is added or the
    survey ends short. The population must be larger than the survey.
    """
    network = _Network(population, habits, eligible, rng)
    wishes = rng.choice(len(habits.recruits), people, p=habits.recruits).tolist()
    first = [(0.0, network.seed(), 0) for _ in range(seeds)]
    came = recruit(network, first, wishes, network.seed if adds_seeds else None)
    times, persons, recruiters = map(np.array, zip(*came, strict=True))
    answers = population.people.iloc[persons].reset_index(drop=True)
    recruiter = pd.Series(recruiters).replace(0, np.nan)
    return answers.assign(id=answers.index + 1, recruiter=recruiter, time=times)


def as_reported(degrees: Floats, rng: Rng) -> Floats:
    """People misjudge how many they know, and say 5, 10, 15, …"""
    guess = degrees * rng.lognormal(0, 0.3, len(degrees))
    return np.where(guess < 5, np.ceil(guess), 5 * np.round(guess / 5))
