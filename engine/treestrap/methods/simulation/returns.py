"""How many coupons come back, and how soon, allowing for those too new to be back.

People differ: some bring nobody, some use every coupon, and the others' coupons come back by
chance. The return rate differs for seeds, and may drift as the population is used up. Delays have
a gamma shape. Days here are the ticks of a site's `Week`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit, softmax

from treestrap.core.arrays import Bools, Floats, Ints, patterns
from treestrap.methods.simulation.populations import Rng

# The prior's mean and SD for each parameter, in the order of `Returns.values`.
_MEAN, _SD = np.array(
    [
        (-0.5, 1.0),  # the log odds that one of today's coupons comes back
        (-0.1, 0.25),  # its change over the whole survey
        (0.5, 1.0),  # what a seed adds to it
        (-1.0, 1.2),  # the log odds that a person uses all their coupons or none
        (2.0, 0.7),  # the log of the mean delay in days
        (0.5, 0.5),  # the log of the delays' shape
    ]
).T
_STEP = 1e-3  # of numerical derivatives
_MOST_STEPS = 50
_WIDER = 1.2  # than the normal approximation, so that candidates reach a skewed tail


@dataclass(frozen=True, eq=False)
class Holders:
    """People who were given coupons."""

    age: Ints  # days since their interview
    stage: Floats  # the share of the survey done by then, less the share done today
    is_seed: Bools
    issued: Ints
    returned: Ints

    def take(self, some: Ints | Bools) -> "Holders":
        return Holders(*(values[some] for values in vars(self).values()))


@dataclass(frozen=True, eq=False)
class Returns:
    """Many possible values of the parameters. Every array here has a row for each."""

    values: Floats
    longest: int  # no coupon comes back after more days than this

    @cached_property
    def delays(self) -> Floats:
        """The chance of each delay from 0 days, for a coupon that comes back."""
        mean, shape = np.exp(self.values[:, 4:5]), np.exp(self.values[:, 5:6])
        days = np.arange(self.longest + 1) + 0.5
        return np.asarray(softmax((shape - 1) * np.log(days) - shape * days / mean, axis=1))

    def due(self, age: Ints) -> Floats:
        """The share of the coupons that will ever come back which have done so at each age."""
        by_day: Floats = np.minimum(self.delays.cumsum(axis=1), 1)
        return by_day[:, np.minimum(age, self.longest)]

    def rates(self, stage: Floats, is_seed: Bools | bool = False) -> Floats:
        """The chance that a coupon ever comes back, for each person."""
        today, drift, seed = self.values.T[:3, :, None]
        return np.asarray(expit(today + drift * stage + seed * is_seed))

    @property
    def extreme(self) -> Floats:
        """The share of people who use all their coupons or none."""
        return np.asarray(expit(self.values[:, 3:4]))

    def kinds(self, holders: Holders) -> tuple[Floats, Floats, Floats]:
        """The chance of these returns so far, and of using no coupon, all, or each by chance."""
        rate, due = self.rates(holders.stage, holders.is_seed), self.due(holders.age)
        back, out = holders.returned, holders.issued - holders.returned
        return (
            self.extreme * (1 - rate) * (back == 0),
            self.extreme * rate * (1 - due) ** out,
            (1 - self.extreme) * rate**back * (1 - rate * due) ** out,
        )

    def yet_to_bring(self, holders: Holders, rng: Rng) -> Ints:
        """Draws how many more each person will bring."""
        rate, due = self.rates(holders.stage, holders.is_seed), self.due(holders.age)
        none, every, by_chance = self.kinds(holders)
        kind = rng.random(rate.shape) * (none + every + by_chance)
        chance = np.select(
            [kind < none, kind < none + every], [0, 1], rate * (1 - due) / (1 - rate * due)
        )
        return rng.binomial(holders.issued - holders.returned, chance)

    def wishes(self, stages: Floats, coupons: int, rng: Rng) -> Ints:
        """Draws how many each respondent to come will bring."""
        rate = self.rates(stages)
        is_extreme = rng.random(rate.shape) < self.extreme
        return rng.binomial(coupons, np.where(is_extreme, rng.random(rate.shape) < rate, rate))


def fit_returns(holders: Holders, delays: Ints, longest: int, draws: int, rng: Rng) -> Returns:
    """Draws from the posterior, by importance sampling around its mode."""
    codes, examples = patterns(vars(holders).values())
    distinct, copies = holders.take(examples), np.bincount(codes)
    seen = np.bincount(delays, minlength=longest + 1)
    tiny = np.finfo(float).tiny

    def cost(values: Floats) -> Floats:
        """Minus the log of the posterior."""
        model = Returns(values, longest)
        counts = np.log(sum(model.kinds(distinct)) + tiny) @ copies
        timing = np.log(model.delays + tiny) @ seen
        return np.asarray((((values - _MEAN) / _SD) ** 2).sum(axis=1) / 2 - counts - timing)

    mode, spread = _peak(cost)
    normal = rng.normal(size=(2 * draws, len(mode)))
    candidates = mode + _WIDER * normal @ spread.T
    weights = softmax((normal**2).sum(axis=1) / 2 - cost(candidates))
    return Returns(rng.choice(candidates, draws, p=weights), longest)


def _peak(cost: Callable[[Floats], Floats]) -> tuple[Floats, Floats]:
    """Where the cost is least, by Newton's method, and a square root of the covariance there."""
    at, count = _MEAN, len(_MEAN)
    steps = _STEP * np.vstack([np.zeros(count), np.eye(count)])
    for _ in range(_MOST_STEPS):
        costs = cost((at + steps[:, None] + steps).reshape(-1, count)).reshape(count + 1, -1)
        slopes = (costs[:, 1:] - costs[:, :1]) / _STEP
        curvature, axes = np.linalg.eigh((slopes[1:] - slopes[0]) / _STEP)
        spread = axes / np.sqrt(np.maximum(np.abs(curvature), 1 / _SD.max() ** 2))
        move = spread @ spread.T @ slopes[0]
        tries = at - move / max(np.abs(move).max(), 1) * 0.5 ** np.arange(8)[:, None]
        gains = costs[0, 0] - cost(tries)
        if gains.max() < _STEP:
            break
        at = tries[gains.argmax()]
    return at, spread
