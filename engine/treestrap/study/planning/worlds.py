"""The populations that a plan supposes, and surveys of them."""

from bisect import bisect_left

import numpy as np
import pandas as pd

from treestrap.core.arrays import Bools, Ints
from treestrap.core.messages import InputError
from treestrap.methods.simulation.populations import (
    Population,
    Rng,
    highest,
    network_sizes,
    populate,
    wired,
)
from treestrap.methods.simulation.surveys import Habits, recruits_at, simulate
from treestrap.study.planning.plan import Network, SurveyPlan

_LARGEST = 50_000  # a larger population is simulated as this many
_UNKNOWN = 20_000  # the least that stands for a population of unknown size
# How many communities there are, and the share of ties that keep within them.
COMMUNITIES: dict[Network, tuple[int, float]] = {
    "one": (1, 0),
    "several": (10, 0.8),
    "two": (2, 0.9),
}
_GREATEST_CONTRAST = 4  # the SD of the risk between communities, where that within them is 1


def population_size(plan: SurveyPlan, people: int) -> int:
    if plan.aim == "multiplier":
        size = round(plan.service_count / plan.prevalence)
    else:
        size = plan.known_population or max(_UNKNOWN, 10 * people)
    return min(size, _LARGEST)


def population_of(plan: SurveyPlan, share: float, size: int, rng: Rng) -> Population:
    """`trait` is 1 or 0, and missing outside the subgroup."""
    count, kept = COMMUNITIES[plan.network]
    community = np.arange(size) % count
    inside = _holders(community, plan.denominator, plan.division, rng)
    trait = np.full(size, np.nan)
    trait[inside] = _holders(community[inside], share, plan.division, rng)
    kind = np.nan_to_num(trait, nan=2).astype(np.intp)
    degrees = network_sizes(rng, size, plan.weighting_effect)
    ties = wired(rng, degrees, [(community, kept), (kind, plan.homophily)])
    population = populate(ties, pd.DataFrame({"trait": trait}))
    if population.people.trait.nunique() < 2:
        raise InputError(
            "too-rare", "The population is too small to hold people with and without the trait."
        )
    return population


def _holders(community: Ints, share: float, division: float, rng: Rng) -> Bools:
    """Who has a trait, if this share of its variance lies between communities, or all that can."""
    luck = rng.normal(size=len(community))
    if share == 1 or len(np.unique(community)) < 2:
        return highest(luck, share)
    places = (community - community.mean()) / community.std()
    sizes = np.maximum(np.bincount(community), 1)

    def between(step: int) -> float:
        own = np.bincount(community, highest(step / 100 * places + luck, share)) / sizes
        return float(own[community].var() / (share * (1 - share)))

    step = bisect_left(range(100 * _GREATEST_CONTRAST), division, key=between)
    return highest(step / 100 * places + luck, share)


def survey_of(
    population: Population, plan: SurveyPlan, people: int, seeds: int, rng: Rng
) -> pd.DataFrame:
    """As it would be typed in. A seed is added whenever every chain has died."""
    trait = population.people.trait.to_numpy()
    eligible = {"anyone": True, "with": trait == 1, "without": trait != 1}[plan.seeds_from]
    habits = Habits(recruits_at(plan.return_rate, plan.coupons), keen_seeds=False)
    data = simulate(population, rng, people, seeds, habits, eligible)
    answers = data.trait.map({1: "yes", 0: "no"}).where(rng.random(people) < plan.usable)
    return data.drop(columns="time").assign(trait=answers)
