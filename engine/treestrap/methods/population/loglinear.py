"""Fit many log-linear models at once, with profile-likelihood limits for the size."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import chdtri, digamma, gammaln, xlogy

from treestrap.core.arrays import Floats, Ints
from treestrap.methods.population.models import Model
from treestrap.methods.population.roots import roots
from treestrap.methods.population.size import Size

_MOST_STEPS = 60
_UNBOUNDED = 1000  # a variance of the intercept that only empty overlaps cause
_FURTHEST = 1000  # times the estimate; an upper limit beyond that is left open


@dataclass(frozen=True)
class Fit:
    model: Model
    size: Size | None  # None where empty overlaps leave it without a finite estimate
    deviance: float
    freedom: int
    aic: float
    bic: float


def fitted(models: Sequence[Model], counts: Ints) -> list[Fit]:
    """Without limits, which take far longer. `counts` has an entry for each history."""
    models = [_without_negative(model, counts) for model in models]
    columns, seen = _stacked(models)[:, 1:], counts[1:]
    coefficients, means = _poisson(columns, np.tile(seen, (len(models), 1)))
    variances = np.linalg.inv(_information(columns, means))[:, 0, 0]
    likelihoods = (xlogy(seen, means) - means - gammaln(seen + 1)).sum(axis=1)
    fits = []
    for at, model in enumerate(models):
        unseen, terms = np.exp(min(coefficients[at, 0], 100)), model.columns.shape[1]
        size = Size(
            float(seen.sum() + unseen), se=float(np.sqrt(unseen + unseen**2 * abs(variances[at])))
        )
        fits.append(
            Fit(
                model,
                size if 0 < variances[at] < _UNBOUNDED else None,
                max(float(_deviance(seen, means[at])), 0.0),
                len(seen) - terms,
                aic=float(2 * terms - 2 * likelihoods[at]),
                bic=float(np.log(seen.sum()) * terms - 2 * likelihoods[at]),
            )
        )
    return fits


def with_limits(fits: Sequence[Fit], counts: Ints, confidence: float) -> list[Fit]:
    """The fits that have an estimate, each with its limits."""
    sized = [(fit, fit.size) for fit in fits if fit.size]
    if not sized:
        return []
    profile = _Profile(_stacked([fit.model for fit, _ in sized]), counts)
    lows, highs = profile.limits(np.array([size.estimate for _, size in sized]), confidence)
    return [
        replace(fit, size=size._replace(low=low, high=high if np.isfinite(high) else None))
        for (fit, size), low, high in zip(sized, lows.tolist(), highs.tolist(), strict=True)
    ]


class _Profile:
    """The likelihood of each model as a function of x = log(1 + the number unseen)."""

    def __init__(self, columns: Floats, counts: Ints) -> None:
        self.columns, self.counts, self.seen = columns, counts, counts.sum()

    def limits(self, estimates: Floats, confidence: float) -> tuple[Floats, Floats]:
        nobody = np.zeros(len(estimates))
        # The peak lies a little below the Poisson estimate, or else at nobody unseen.
        peak = roots(self._slope, nobody, np.log1p(estimates - self.seen) + 0.01, 1e-3)
        peak = np.nan_to_num(peak)
        top = self._height(peak, np.arange(len(peak)))
        allowed = np.sqrt(chdtri(1, 1 - confidence))

        def excess(x: Floats, which: Ints) -> Floats:
            """The root of the fall in likelihood is nearly straight, so few steps find it."""
            return np.asarray(np.sqrt(2 * (top[which] - self._height(x, which)).clip(0)) - allowed)

        low = np.nan_to_num(roots(excess, nobody, peak, 1e-5))
        high = roots(excess, np.log(_FURTHEST * estimates), peak, 1e-5)
        return self.seen + np.expm1(low), self.seen + np.expm1(high)

    def _refitted(self, x: Floats, which: Ints) -> tuple[Floats, Floats]:
        counts = np.tile(self.counts.astype(float), (len(x), 1))
        counts[:, 0] = np.expm1(x)
        return counts, _poisson(self.columns[which], counts)[1]

    def _height(self, x: Floats, which: Ints) -> Floats:
        counts, means = self._refitted(x, which)
        fit = xlogy(counts, means / means.sum(axis=1, keepdims=True)).sum(axis=1)
        return np.asarray(gammaln(counts.sum(axis=1) + 1) - gammaln(counts[:, 0] + 1) + fit)

    def _slope(self, x: Floats, which: Ints) -> Floats:
        counts, means = self._refitted(x, which)
        size = counts.sum(axis=1)
        return np.asarray(
            digamma(size + 1) - digamma(counts[:, 0] + 1) + np.log(means[:, 0] / size)
        )


def _without_negative(model: Model, counts: Ints) -> Model:
    """Chao's lower bound keeps only the terms of heterogeneity that are not negative."""
    while model.not_negative:
        coefficients = _poisson(model.columns[None, 1:], counts[None, 1:])[0][0]
        negative = np.flatnonzero(coefficients[-model.not_negative :] < 0)
        if not len(negative):
            break
        columns = np.delete(model.columns, negative[0] - model.not_negative, axis=1)
        model = replace(model, columns=columns, not_negative=model.not_negative - 1)
    return model


def _stacked(models: Sequence[Model]) -> Floats:
    """Models × histories × coefficients, filled up with columns of zeros."""
    widths = [model.columns.shape[1] for model in models]
    columns = np.zeros((len(models), len(models[0].columns), max(widths)))
    for at, model in enumerate(models):
        columns[at, :, : widths[at]] = model.columns
    return columns


def _information(columns: Floats, means: Floats) -> Floats:
    information = columns.mT @ (columns * means[..., None])
    # A trace on the diagonal keeps it solvable with columns of zeros, and with empty overlaps.
    trace = 1e-14 * means.sum(axis=1)
    return np.asarray(information + trace[:, None, None] * np.eye(columns.shape[2]))


def _deviance(counts: Floats | Ints, means: Floats) -> Floats:
    return np.asarray(2 * (xlogy(counts, counts / means) - counts + means).sum(axis=-1))


def _poisson(columns: Floats, counts: Floats | Ints) -> tuple[Floats, Floats]:
    """Each model's coefficients and fitted counts, by reweighted least squares."""
    means, coefficients = counts + 0.5, np.zeros((len(columns), columns.shape[2]))
    active, deviances = np.arange(len(columns)), np.full(len(columns), np.inf)
    for _ in range(_MOST_STEPS):
        own, weights = columns[active], means[active]
        working = weights * np.log(weights) + counts[active] - weights
        solved = np.linalg.solve(_information(own, weights), own.mT @ working[..., None])
        coefficients[active] = solved[..., 0]
        means[active] = np.exp((own @ solved)[..., 0].clip(-50, 50))
        before, deviances[active] = deviances[active], _deviance(counts[active], means[active])
        active = active[np.abs(deviances[active] - before) > 1e-6]
        if not len(active):
            break
    return coefficients, means
