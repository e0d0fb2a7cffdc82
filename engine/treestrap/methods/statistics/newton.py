"""Fit one generalised linear model to a whole batch of weight rows at once."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from treestrap.core.arrays import Bools, Floats

# Newton's error is about the square of its last step, so this leaves about 1e-10.
_LAST_STEP = 1e-5
_MOST_PRODUCTS = 2**24
_CACHED_NUMBERS = 2**16


@dataclass(frozen=True)
class Family:
    mean: Callable[[Floats], Floats]  # may overwrite its argument
    variance: Callable[[Floats], Floats]
    first_guess: Callable[[Floats], Floats]  # a linear predictor near the outcome
    firth: Callable[[Floats], Floats | float]  # what a unit of leverage adds to the residual


def _expit(eta: Floats) -> Floats:
    # In place, this is several times quicker than scipy.special.expit.
    np.exp(np.negative(eta, out=eta), out=eta)
    eta += 1
    return np.reciprocal(eta, out=eta)


GAUSSIAN = Family(lambda eta: eta, np.ones_like, lambda y: y, lambda mu: 0.0)
BINOMIAL = Family(_expit, lambda mu: mu - mu * mu, lambda y: 2.2 * y - 1.1, lambda mu: 0.5 - mu)
POISSON = Family(np.exp, lambda mu: mu, lambda y: np.log(y + 0.1), lambda mu: 0.5)


class Glm:
    """`x` must be well conditioned. Weights are resamples × rows throughout.

    `null` projects onto the directions that a resample's rows say nothing about. Added to the
    information, it makes that invertible and keeps every step out of those directions.
    """

    def __init__(self, x: Floats, y: Floats, family: Family) -> None:
        self.x, self.y, self.family = x, y, family
        self.across = np.ascontiguousarray(x.T)
        self.reach = np.abs(x).max(axis=0)
        first, second = np.triu_indices(x.shape[1])
        self.pair = np.empty((x.shape[1],) * 2, np.intp)
        self.pair[first, second] = self.pair[second, first] = np.arange(len(first))
        small = len(x) * len(first) <= _MOST_PRODUCTS
        self.products = x[:, first] * x[:, second] if small else None

    def gram(self, weights: Floats) -> Floats:
        """X'WX for each row of weights."""
        if self.products is None:
            return np.stack([self._one_gram(np.sqrt(row)) for row in weights])
        return np.asarray(np.dot(weights, self.products))[:, self.pair]

    def _one_gram(self, roots: Floats) -> Floats:
        total, step = np.zeros(self.pair.shape), _CACHED_NUMBERS // len(self.pair)
        for start in range(0, len(roots), step):
            scaled = self.across[:, start : start + step] * roots[start : start + step]
            total += scaled @ scaled.T
        return total

    def fitted(self, beta: Floats) -> Floats:
        return self.family.mean(beta @ self.across)

    def first_guess(self, weights: Floats, null: Floats) -> Floats:
        eta = self.family.first_guess(self.y)
        working = weights * self.family.variance(self.family.mean(eta.copy()))
        return solve(self.gram(working) + null, (working * eta) @ self.x)

    def maximise(
        self, beta: Floats, weights: Floats, null: Floats, rounds: int
    ) -> tuple[Floats, Bools]:
        """Maximum likelihood. Under separation the steps never shrink, so it never settles."""

        def step(beta: Floats, weights: Floats, null: Floats) -> Floats:
            mu = self.fitted(beta)
            working = self.family.variance(mu) * weights
            information = self.gram(working) + null
            np.subtract(self.y, mu, out=mu)
            mu *= weights
            return solve(information, np.dot(mu, self.x))

        return self._iterate(step, beta, weights, null, rounds, _LAST_STEP)

    def firth(self, weights: Floats, null: Floats) -> tuple[Floats, Bools]:
        """Firth's (1993) estimate, which is finite under separation too."""

        def step(beta: Floats, weights: Floats, null: Floats) -> Floats:
            mu = self.fitted(beta)
            variance = self.family.variance(mu)
            inverse = np.linalg.inv(_steady(self.gram(weights * variance) + null))
            leverage = weights * variance * self._quadratic(inverse)
            score = (weights * (self.y - mu) + leverage * self.family.firth(mu)) @ self.x
            # The correction acts as extra rows. Without them the steps swing in tiny groups.
            return solve(self.gram((weights + leverage) * variance) + null, score)

        return self._iterate(step, self.first_guess(weights, null), weights, null, 500, 1e-8)

    def _quadratic(self, matrices: Floats) -> Floats:
        """x'Mx for each row of x and each matrix."""
        if self.products is None:
            return np.stack([((self.x @ matrix) * self.x).sum(axis=1) for matrix in matrices])
        first, second = np.triu_indices(len(self.pair))
        doubled = matrices[:, first, second] * np.where(first == second, 1.0, 2.0)
        return np.asarray(doubled @ self.products.T)

    def _iterate(
        self,
        step: Callable[[Floats, Floats, Floats], Floats],
        beta: Floats,
        weights: Floats,
        null: Floats,
        rounds: int,
        tolerance: float,
    ) -> tuple[Floats, Bools]:
        beta, settled = beta.copy(), np.zeros(len(beta), bool)
        active = np.arange(len(beta))
        for _ in range(rounds):
            change = step(beta[active], weights, null)
            beta[active] += change
            size = np.abs(change) @ self.reach  # bounds the change in any linear predictor
            settled[active] = size < tolerance
            going = np.isfinite(size) & (size >= tolerance)
            if not going.any():
                break
            if not going.all():
                active, weights, null = active[going], weights[going], null[going]
        return beta, settled


def _steady(matrices: Floats) -> Floats:
    """NumPy refuses a whole batch if one matrix is singular, as a diverging fit's can be."""
    ridge = 1e-15 * np.trace(matrices, axis1=1, axis2=2) + 1e-300
    return np.asarray(matrices + ridge[:, None, None] * np.eye(matrices.shape[1]))


def solve(matrices: Floats, vectors: Floats) -> Floats:
    return np.asarray(np.linalg.solve(_steady(matrices), vectors[..., None])[..., 0], float)
