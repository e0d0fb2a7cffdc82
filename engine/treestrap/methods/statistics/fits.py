"""A regression's coefficients in every resample, with those that cannot be had marked."""

from functools import cached_property

import numpy as np

from treestrap.core.arrays import Bools, Floats, Ints, patterns
from treestrap.methods.statistics.base import Batch, Evaluator
from treestrap.methods.statistics.newton import BINOMIAL, GAUSSIAN, Family, Glm, solve
from treestrap.methods.statistics.row_weights import RowWeights
from treestrap.methods.weights.base import Units

_WARM_ROUNDS, _COLD_ROUNDS = 8, 25
_MOST_UNIT_SUMS = 2**25


class Fit:
    """The model fitted to the sample. Its terms are the coefficients times `contrasts`."""

    def __init__(
        self, x: Floats, y: Floats, weights: Floats, family: Family, contrasts: Floats
    ) -> None:
        self.weights = weights
        self.row_of, examples = patterns([*x.T[::-1], y])  # identical rows are fitted once
        self.examples = examples
        total = np.bincount(self.row_of, weights).astype(float)[None]
        x, y = x[examples], y[examples]

        # Fitting in orthonormal coordinates makes rank and convergence independent of units.
        spread = np.sqrt(total[0] @ x**2)
        spread[spread == 0] = 1
        _, sizes, axes = np.linalg.svd(np.linalg.qr(x * np.sqrt(total.T) / spread, mode="r"))
        rank = int((sizes > 1e-10 * sizes[0]).sum())
        whiten = axes[:rank].T / sizes[:rank] / spread[:, None]
        scaled = contrasts / spread
        self.aliased = np.linalg.norm(scaled @ axes[rank:].T, axis=1) > 1e-7 * np.linalg.norm(
            scaled, axis=1
        )
        self.contrasts = contrasts @ whiten
        self.model = model = Glm(x @ whiten, y, family)

        null = np.zeros((1, rank, rank))
        self.beta, self.separated = model.first_guess(total, null), False
        if family is not GAUSSIAN:
            self.beta, settled = model.maximise(self.beta, total, null, _COLD_ROUNDS)
            self.separated = not settled[0]
        if self.separated:
            self.beta, _ = model.firth(total, null)
        self.total = total

    @property
    def residuals(self) -> Floats:
        return np.asarray((self.model.y - self.model.fitted(self.beta)[0])[self.row_of])

    @cached_property
    def model_errors(self) -> Floats:
        """Each term's standard error if the people were independent.

        For a yes or no, the textbook formula takes a lightly weighted site for a few people, and
        the sandwich is too large where weights follow the outcome. A floor takes the smaller.
        """
        model = self.model
        mu = model.fitted(self.beta)
        variance = model.family.variance(mu)
        bread = self.contrasts @ np.linalg.inv(model.gram(self.total * variance)[0])
        meat = model.gram(np.bincount(self.row_of, self.weights**2) * variance)[0]
        if model.family is BINOMIAL or self.separated:
            textbook = (bread * self.contrasts).sum(axis=1)
            return np.asarray(np.sqrt(np.minimum(textbook, ((bread @ meat) * bread).sum(axis=1))))
        # Groups may differ in spread, so only their own residuals can tell it.
        meat = model.gram(np.bincount(self.row_of, self.weights**2) * (model.y - mu) ** 2)[0]
        return np.asarray(np.sqrt(np.maximum(((bread @ meat) * bread).sum(axis=1), 0)))


class Refits(Evaluator):
    def __init__(self, fit: Fit, units: Units, people: Ints) -> None:
        self.fit, self.model = fit, fit.model
        model = fit.model
        rows, rank = model.x.shape
        self.weights = RowWeights(units, people, fit.weights, fit.row_of)

        # Newton's first step from the sample's fit needs only sums over units.
        mu = model.fitted(fit.beta)[0]
        self.variance, self.residual = model.family.variance(mu), model.y - mu
        self.sums = None
        if model.products is not None and len(units) * rank**2 <= _MOST_UNIT_SUMS:
            columns = [model.x * self.residual[:, None], model.products * self.variance[:, None]]
            self.sums = self.weights.of_units.T @ np.hstack(columns)
        self.start = self.first_sums(units.observed[None])[1][0]
        one_step = model.family is GAUSSIAN and self.sums is not None
        passes = 0 if one_step else 2 + rank**2 // 50
        self.cost = rank**2 * 4 + rows * passes

    def __call__(self, counts: Floats) -> Batch:
        beta, null, corrected = self.solved(counts)
        contrasts = self.fit.contrasts
        values = beta @ contrasts.T
        lacking = np.flatnonzero(null.any(axis=(1, 2)))
        leak = ((contrasts @ null[lacking]) * contrasts).sum(axis=2)
        values[lacking] = np.where(
            leak > 1e-12 * (contrasts**2).sum(axis=1), np.nan, values[lacking]
        )
        values[:, self.fit.aliased] = np.nan
        if self.model.family is GAUSSIAN:
            return Batch(values)
        return Batch(values, {"firth": corrected[:, None] * np.isfinite(values) * 1.0})

    def influence(self, counts: Floats) -> Floats:
        model = self.model
        beta, null, _ = self.solved(counts)
        mu = model.fitted(np.nan_to_num(beta))
        information = model.gram(self.weights(counts) * model.family.variance(mu)) + null
        pull = self.fit.contrasts @ np.linalg.pinv(information, hermitian=True) @ model.across
        pull *= (model.y - mu)[:, None]
        by_unit = pull.reshape(-1, pull.shape[2]) @ self.weights.of_units
        return np.asarray(by_unit).reshape(*pull.shape[:2], -1)

    def first_sums(self, counts: Floats) -> tuple[Floats, Floats]:
        """The score and the information at the sample's fit."""
        model = self.model
        if self.sums is None:
            weights = self.weights(counts)
            return (weights * self.residual) @ model.x, model.gram(weights * self.variance)
        score, products = np.hsplit(np.dot(counts, self.sums), [model.x.shape[1]])
        return score, products[:, model.pair]

    def lacking(self, counts: Floats, information: Floats) -> Floats:
        """For each resample, a projection onto the directions that it has no rows for."""
        null = np.zeros_like(information)
        # A cheap test first: nearly every resample has about as much information as the sample.
        loss = np.linalg.slogdet(information)[1] - np.linalg.slogdet(self.start)[1]
        doubtful = np.flatnonzero(~(loss > -12))
        if len(doubtful):
            sizes, axes = np.linalg.eigh(self.model.gram(self.weights(counts[doubtful])))
            null[doubtful] = (axes * (sizes < 1e-11)[:, None]) @ axes.transpose(0, 2, 1)
        return null

    def solved(self, counts: Floats) -> tuple[Floats, Floats, Bools]:
        model = self.model
        score, information = self.first_sums(counts)
        null = self.lacking(counts, information)
        beta: Floats = self.fit.beta + solve(information + null, score)
        if model.family is GAUSSIAN:
            return beta, null, np.zeros(len(beta), bool)

        weights, settled = self.weights(counts), np.zeros(len(beta), bool)
        if not self.fit.separated:  # if the sample is separated, so is every part of it
            beta, settled = model.maximise(beta, weights, null, _WARM_ROUNDS)
            if len(hard := np.flatnonzero(~settled)):
                # A warm start can overshoot, so only a failure from cold shows separation.
                cold = model.first_guess(weights[hard], null[hard])
                beta[hard], settled[hard] = model.maximise(
                    cold, weights[hard], null[hard], _COLD_ROUNDS
                )
        if len(separated := np.flatnonzero(~settled)):
            corrected, finished = model.firth(weights[separated], null[separated])
            beta[separated] = np.where(finished[:, None], corrected, np.nan)
        return beta, null, ~settled
