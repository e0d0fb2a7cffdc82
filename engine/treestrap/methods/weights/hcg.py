"""The homophily configuration graph estimator (Fellows 2019), fitted to many samples at once.

Arrays run samples × groups × people. θ holds the shares of each group's ties that go to each
group, and is fitted through its logarithms.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import softmax

from treestrap.core.arrays import Bools, Floats, Ints
from treestrap.core.messages import InputError, Message, note, warning
from treestrap.data.sites import Site
from treestrap.data.survey import Survey
from treestrap.methods.request import Request
from treestrap.methods.weights.base import Weights
from treestrap.methods.weights.chains import Chains, by_row, tally
from treestrap.methods.weights.shares import by_shares
from treestrap.methods.weights.successive import inverse_chances, successive_weights

# The estimator's own constants, as R's RDS package has them.
_SMALL_FRACTION = 0.04
_SETTLED = 5e-5
_MOST_ROUNDS = 50
_PENALTY = 10


def balanced_shares(theta: Floats, degree: Floats) -> Floats:
    """The shares at which as many ties run from each group to another as run back."""
    ties = theta * degree[..., None]
    return by_row(1 / (ties / ties.mT).sum(axis=-1))


def small_fraction_shares(transitions: Floats, degree: Floats) -> Floats:
    """The estimate if sampling did not use up the population."""
    present = np.isfinite(degree)
    smoothed = transitions + (transitions == 0).any(axis=(1, 2), keepdims=True)
    ties = by_row(smoothed) * degree[..., None]
    return by_row(np.where(present, 1 / np.nansum(ties / ties.mT, axis=-1), 0))


def _at_least(shares: Floats, floor: Floats) -> Floats:
    """The nearest shares above the floor, with a penalty for not adding up to 1."""
    held = shares < floor
    for _ in range(shares.shape[-1] if held.any() else 0):
        excess = np.where(held, floor, shares).sum(axis=-1, keepdims=True) - 1
        cut = _PENALTY * excess / (1 + _PENALTY * (~held).sum(axis=-1, keepdims=True))
        held |= shares - cut < floor
    return np.where(held, floor, shares - cut) if held.any() else shares


@dataclass(frozen=True)
class _Recruitments:
    """The likelihood of each recruit's group, given the recruiter's and the ties still free."""

    source: Floats  # 1 in the recruiter's group
    group: Floats  # 1 in the recruit's
    used: Floats  # each group's total degree among earlier respondents
    weight: Floats
    degree: Floats  # each group's mean degree, times the population
    floor: Floats

    def take(self, samples: Ints) -> Self:
        return type(self)(*(array[samples] for array in vars(self).values()))

    def shares(self, logs: Floats) -> Floats:
        return _at_least(balanced_shares(softmax(logs, axis=-1), self.degree), self.floor)

    def score(self, logs: Floats) -> tuple[Floats, Floats]:
        """The log likelihood, and Fisher's scoring step."""
        count, size, _ = logs.shape
        shares = self.shares(logs)
        free = (1 - self.used / (shares * self.degree)[..., None]).clip(1e-9)
        chance = (np.exp(logs).mT @ self.source) * free
        chance /= chance.sum(axis=1, keepdims=True)
        likelihood = (np.log((chance * self.group).sum(axis=1)) * self.weight[:, 0]).sum(axis=1)

        # θ acts on a recruit directly, and through the shares on the ties that are free.
        nudges = 1e-6 * np.eye(size**2).reshape(-1, 1, size, size)
        moves = (np.log(self.shares(logs + nudges) / shares) / 1e-6).transpose(1, 2, 0)
        pull = 1 / free - 1
        residual = (self.group - chance) * self.weight
        slope = (self.source @ residual.mT).reshape(count, -1, 1)
        slope += moves.mT @ (residual * pull).sum(axis=2, keepdims=True)

        spread = (chance * self.weight)[:, :, None] * (np.eye(size)[..., None] - chance[:, None])
        pulled = spread * pull[:, None]
        blocks = self.source @ spread.reshape(count, size**2, -1).mT
        direct = np.einsum("brhk,rs->brhsk", blocks.reshape(-1, size, size, size), np.eye(size))
        mixed = (self.source @ pulled.reshape(count, size**2, -1).mT).reshape(count, -1, size)
        mixed = mixed @ moves
        indirect = moves.mT @ np.einsum("bhki,bhi->bhk", pulled, pull) @ moves
        information = direct.reshape(mixed.shape) + mixed + mixed.mT + indirect
        step = np.linalg.solve(information + 1e-4 * np.eye(size**2), slope)
        return likelihood, step.reshape(logs.shape).clip(-1, 1)

    def maximise(self, start: Floats) -> Floats:
        logs = start.copy()
        best, step = self.score(logs)
        for _ in range(100):
            moving = np.flatnonzero(np.abs(step).max(axis=(1, 2)) > 1e-3)
            if not len(moving):
                break
            likelihood, onward = self.take(moving).score(logs[moving] + step[moving])
            better = likelihood > best[moving]
            gained = moving[better]
            logs[gained] += step[gained]
            best[gained], step[gained] = likelihood[better], onward[better]
            step[moving[~better]] /= 4
        return logs + step


def fit(
    group: Ints, source: Ints, degree: Floats, is_seed: Bools, size: int, population: float
) -> tuple[Floats, Floats]:
    """Each sample's shares and θ, from those who answered, in the order of recruitment."""
    count, groups = len(group), np.arange(size)[:, None]
    member, recruited_by = group[:, None] == groups, source[:, None] == groups
    own_degree = member * degree[:, None]
    people, sampled = member.sum(axis=2), own_degree.sum(axis=2)
    transitions = recruited_by.astype(float) @ member.mT

    # An empty cell would drive a share to its floor, so then every cell gains one recruit.
    paired, cells = source[0] >= 0, np.arange(size**2)
    sparse = (transitions == 0).any(axis=(1, 2))[:, None, None]

    def padded(real: Floats | Bools, added: Floats | Bools) -> Floats:
        extra = np.broadcast_to(added, (count, real.shape[1], size**2))
        return np.concatenate([real[..., paired], extra], axis=2, dtype=float)

    recruits = (
        padded(recruited_by, cells // size == groups),
        padded(member, cells % size == groups),
        padded(own_degree.cumsum(axis=2) - own_degree, np.zeros(1)),
        padded(np.ones((count, 1, len(paired))), sparse),
    )

    # Seeds were not found through their ties, so their degrees count only if they are all.
    distinct, which = np.unique(degree, return_inverse=True)
    counts = tally(group * len(distinct) + which, size * len(distinct), np.where(is_seed, 1e-12, 1))
    counts = counts.reshape(count, size, -1) + 1e-24
    mean = counts.sum(axis=2) / (counts / distinct).sum(axis=2)
    logs = np.log(by_row(transitions + 1))
    shares = balanced_shares(np.exp(logs), mean)

    active = np.arange(count)
    for turn in range(_MOST_ROUNDS):
        sizes, own = population * shares[active], counts[active]
        whole = np.maximum(people[active], np.ceil(sizes))
        small = (own.sum(axis=2) <= _SMALL_FRACTION * whole)[..., None]
        weights = own * np.where(small, 1 / distinct, inverse_chances(distinct, own, whole))
        mean = np.maximum(weights @ distinct / weights.sum(axis=2), sampled[active] / sizes)
        floor = np.maximum(people[active], sampled[active] / mean) / population
        model = _Recruitments(*[array[active] for array in recruits] + [population * mean, floor])
        logs[active] = model.maximise(logs[active])
        before, shares[active] = shares[active], model.shares(logs[active])
        if turn:
            active = active[((shares[active] - before) ** 2).sum(axis=1) >= _SETTLED]
        if not len(active):
            break
    return by_row(shares), softmax(logs, axis=-1)


def fit_site(site: Site, chains: Chains, degree: Floats) -> tuple[Floats, Floats, Floats]:
    """The shares, θ, and each person's successive-sampling weight within their group."""
    if site.population is None:
        raise InputError("no-population", "HCG needs a population size. Give one.")
    known = chains.known
    group, source = chains.group[None, known], chains.source[None, known]
    fitted = fit(
        group, source, degree[None, known], chains.is_seed[known], chains.size, site.population
    )
    shares, theta = (array[0] for array in fitted)
    within = np.ones(len(degree))
    for index, share in enumerate(shares):
        members = chains.group == index
        size = max(site.population * share, members.sum())
        within[members] = successive_weights(degree[members], size)
    return shares, theta, within


def hcg(survey: Survey, request: Request) -> Weights:
    def estimate(
        site: Site, chains: Chains, degree: Floats
    ) -> tuple[Floats, Floats, list[Message]]:
        shares, _, within = fit_site(site, chains, degree)
        said = []
        if not survey.design.date:
            said.append(
                note(
                    "no-dates",
                    "HCG depends on the order in which people took part. Without a date column it "
                    "is "
                    "taken from their waves and IDs.",
                )
            )
        if (gaps := (chains.transitions == 0).any(axis=1)).any():
            said.append(
                warning(
                    "empty-transitions",
                    "People with {group} never recruited some of the answers. HCG needs every "
                    "pairing, "
                    "so one recruit was added to each. Compare it with other weights.",
                    group=chains.named(gaps),
                )
            )
        return shares, within, said

    return by_shares("hcg", survey, request, estimate, small_fraction_shares)
