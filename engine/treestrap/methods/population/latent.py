"""Capture–recapture with Bayesian latent classes (Manrique-Vallier 2016).

Within each class the lists are independent. Who is in which class, and the number unseen, are
summed out, and many chains move together by Hamiltonian Monte Carlo.

A state is (lists + 1) × classes × chains. For each list it has the log odds of being on it. Its
last layer has the shares of the classes: class k takes 1 − exp(−E[k]/α) of what those before it
left, with E[k] standard exponential. That layer holds log E, and log α in the last class's place.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treestrap.core.arrays import Ints
from treestrap.core.work import Progress, Work
from treestrap.methods.intervals.base import tails
from treestrap.methods.population.lists import histories, lists_in
from treestrap.methods.population.size import Size

CLASSES = 10
_ALPHA_PRIOR = 0.25  # the shape and the rate of its gamma distribution
_CHAINS, _WARM_UP, _KEPT = 64, 32, 88
_ACCEPTED = 0.7  # the share of moves that warm-up aims for
_ALL_THE_REST = 30  # as E/α, it leaves nothing to later classes
_EARLIER = np.tri(CLASSES, k=-1, dtype=np.float32)

Array = NDArray[np.floating[Any]]  # single precision where speed counts


@dataclass(frozen=True, eq=False)
class Sizes:
    draws: Ints  # draws × chains

    def size(self, confidence: float) -> Size:
        return Size(*np.quantile(self.draws, [0.5, *tails(confidence)]).tolist())

    @property
    def effective(self) -> float:
        """How many independent draws they are worth, from how well the chains' ranks agree."""
        ranks = np.searchsorted(np.sort(self.draws, axis=None), self.draws)
        between = ranks.mean(axis=0).var(ddof=1)
        return float(_CHAINS * ranks.var() / between) if between else self.draws.size


class _Posterior:
    def __init__(self, counts: Ints) -> None:
        on = histories(lists_in(counts))
        self.on = np.column_stack([on, np.ones(len(on))]).astype(np.float32)
        self.counts = np.append(counts.sum(), counts[1:]).astype(np.float32)[:, None]

    def slope(self, state: Array) -> tuple[Array, Array]:
        """The log density's gradient, and each history's chance. That of being seen comes first."""
        missed = 1 / (1 + np.exp(state[:-1]))
        breaks = np.exp((state[-1] - state[-1, -1]).clip(-30, np.log(np.float32(_ALL_THE_REST))))
        breaks[-1] = _ALL_THE_REST
        taken = -np.expm1(-breaks)
        terms = state.copy()
        terms[-1] = np.log(taken * missed.prod(axis=0)) - _EARLIER @ breaks
        logs = self.on @ terms.reshape(len(state), -1)
        joint = np.exp(logs.clip(-60)).reshape(len(self.on), CLASSES, -1)
        chances = joint.sum(axis=1)
        chances[0] = chances[1:].sum(axis=0)

        # The expected people of each class, the unseen too: on each list, and then in all.
        expected = joint * (self.counts / chances)[:, None]
        slope = (self.on.T @ expected.reshape(len(self.on), -1)).reshape(state.shape)
        members = slope[-1]
        slope[:-1] += 1 - (members + 2) * (1 - missed)
        of_breaks = breaks * (members * (1 / taken - 1) - _EARLIER.T @ members)
        of_breaks[-1] = 0
        drawn = np.exp(state[-1])
        slope[-1] = of_breaks + 1 - drawn
        slope[-1, -1] = _ALPHA_PRIOR * (1 - drawn[-1]) - of_breaks.sum(axis=0)
        return slope, chances

    def height(self, state: Array, chances: Array) -> Array:
        """The log density. Under the prior 1/N, the likelihood is that of the people seen."""
        logs = np.log(chances[1:] / chances[0], dtype=float)
        of_odds = (state[:-1] - 2 * np.log1p(np.exp(state[:-1]))).sum(axis=(0, 1))
        of_shares = state[-1] - np.exp(state[-1])
        of_shares[-1] *= _ALPHA_PRIOR
        return np.asarray((self.counts[1:] * logs).sum(axis=0) + of_odds + of_shares.sum(axis=0))


def sampling(counts: Ints, seed: int) -> Work[Sizes]:
    rng, posterior, seen = np.random.default_rng(seed), _Posterior(counts), int(counts.sum())
    state = rng.normal(-1.5, 0.7, (lists_in(counts) + 1, CLASSES, _CHAINS)).astype(np.float32)
    state[-1] = np.log(rng.exponential(size=(CLASSES, _CHAINS)))
    state[-1, -1] = 0
    # More people make the posterior narrower, so that it takes more and shorter steps to cross.
    step, steps = 0.5 / np.sqrt(seen), int(np.clip(0.6 * np.sqrt(seen), 22, 200))
    draws = []
    for turn in range(_WARM_UP + _KEPT):
        yield Progress(turn, _WARM_UP + _KEPT)
        with np.errstate(all="ignore"):  # a move that overflows is refused
            own = steps if turn > _WARM_UP / 2 else steps // 4
            state, chance_seen, accepted = _moved(posterior, state, step, own, rng)
            _reorder(state, rng)
        if turn < _WARM_UP:
            step *= np.exp(accepted - _ACCEPTED)
        else:
            draws.append(seen + rng.negative_binomial(seen, chance_seen.clip(1e-9, 1)))
    return Sizes(np.array(draws))


def _moved(
    posterior: _Posterior, state: Array, step: float, steps: int, rng: np.random.Generator
) -> tuple[Array, Array, float]:
    """One leapfrog path of each chain: where it is then, its chance of being seen, and how many
    of the chains moved.
    """
    length = (step * rng.uniform(0.5, 1.3, _CHAINS)).astype(np.float32)
    push: Array = rng.standard_normal(state.shape, np.float32)
    slope, chances = posterior.slope(state)
    before = posterior.height(state, chances) - (push**2).sum(axis=(0, 1)) / 2
    moved, push = state.copy(), push - length / 2 * slope
    for _ in range(steps):
        push += length * slope
        moved += length * push
        slope, new_chances = posterior.slope(moved)
    push += length / 2 * slope
    after = posterior.height(moved, new_chances) - (push**2).sum(axis=(0, 1)) / 2
    accepted = after - before > -rng.exponential(size=_CHAINS)
    chance_seen = np.where(accepted, new_chances[0], chances[0])
    return np.where(accepted, moved, state), chance_seen, float(accepted.mean())


def _reorder(state: Array, rng: np.random.Generator) -> None:
    """Let neighbouring classes change places, which no path could do, and draw α anew."""
    breaks = np.exp(state[-1].astype(float) - state[-1, -1])
    for start in (0, 1):
        first, second = slice(start, CLASSES - 2, 2), slice(start + 1, CLASSES - 1, 2)
        both = breaks[first] + breaks[second]
        new = -np.log1p(np.expm1(-breaks[second]) * np.exp(-breaks[first]))
        swap = (new - breaks[first] > -rng.exponential(size=new.shape)) & (new > 0) & (new < both)
        breaks[first] = np.where(swap, new, breaks[first])
        breaks[second] = np.where(swap, both - new, breaks[second])
        ahead, behind = state[:-1, first], state[:-1, second]
        ahead[:], behind[:] = np.where(swap, behind, ahead), np.where(swap, ahead, behind)
    rate = _ALPHA_PRIOR + breaks[:-1].sum(axis=0)
    alpha = rng.standard_gamma(_ALPHA_PRIOR + CLASSES - 1, _CHAINS) / rate
    state[-1] = np.log(breaks * alpha)
    state[-1, -1] = np.log(alpha)
