"""What a design does to an interval's variance and degrees of freedom (docs/survey-methods.md)."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri, stdtrit

from treestrap.core.arrays import Floats
from treestrap.methods.intervals.base import Draws, tails
from treestrap.methods.resampling.blocks import Circular
from treestrap.methods.resampling.independent import Clusters, Independent
from treestrap.methods.resampling.residuals import Residuals, residuals_of
from treestrap.methods.resampling.serial import long_run_variance
from treestrap.methods.resampling.subtrees import FEWEST_BLOCKS, Subtrees, effective_number

_FEW_CASES = 10  # among fewer, replicates can show too little variance by chance
_FARTHEST_BLOCK = 10  # mean lengths; hardly any block is longer


@dataclass(frozen=True)
class Allowance:
    """What the design does to one term."""

    critical: float  # Student's t
    factor: float  # on the replicates' variance, for what cutting and centring lose
    effect: float  # on the variance among independent people, to give the least variance allowed

    def variance(self, replicates: Floats, independent: float) -> Floats:
        """The replicates' variance made good, and never less than the working model's."""
        finite = np.isfinite(replicates)
        if finite.all():
            seen = replicates.var(axis=1, ddof=1)
        else:
            enough, seen = finite.sum(axis=1) > 1, np.zeros(len(replicates))
            seen[enough] = replicates[enough].var(axis=1, ddof=1, where=finite[enough])
        return np.asarray(np.fmax(self.factor * seen, self.effect * independent))

    def design_effect(self, replicates: Floats, independent: float) -> Floats:
        effect: Floats = np.zeros(len(replicates))
        if 0 < independent < np.inf:
            effect = self.variance(replicates, independent) / independent
        return np.where(effect > 1e-9, effect, self.effect or 1)


def residuals_for(draws: Draws) -> Residuals:
    return residuals_of(draws.origin.statistic)[draws.index]


def allowance_for(draws: Draws, confidence: float) -> Allowance:
    scheme = draws.origin.scheme
    if isinstance(scheme, Circular):
        freedom, factor, effect = _of_series(scheme, residuals_for(draws))
    elif isinstance(scheme, Independent) and scheme.follows_links:
        freedom, factor, effect = _of_trees(scheme, residuals_for(draws), draws.index)
    else:
        assert isinstance(scheme, Independent)
        freedom, factor, effect = _of_design(scheme, draws)
    upper = tails(confidence)[1]
    critical = stdtrit(freedom, upper) if np.isfinite(freedom) else ndtri(upper)
    return Allowance(float(critical), factor, effect)


def _of_design(scheme: Independent, draws: Draws) -> tuple[float, float, float]:
    """The degrees of freedom, factor and effect for rows and clusters."""
    groups = [group.term for group in draws.groups]
    sample, are_shares = draws.term.sample, groups[0].is_counted
    has_design = isinstance(scheme, Clusters) or sample.is_weighted or scheme.strata.any()
    if are_shares and not has_design:
        return np.inf, 0.0, 1.0  # Wilson's own interval, which needs no residuals
    own = residuals_for(draws)
    if isinstance(scheme, Clusters):
        freedom, factor = float(scheme.freedom(sample)), _jackknife_factor(scheme, draws)
        if own.leverage is not None:
            # An effect that rests on a handful of many clusters has only their freedom.
            effective, _ = _effective_freedom(scheme, own, 0)
            freedom = effective if effective < min(freedom / 4, FEWEST_BLOCKS) else freedom
    else:
        freedom, centring = _effective_freedom(scheme, own, 0)
        factor = 1.0 if scheme.is_rescaled else centring
    if own.quantile:  # replicates that stay on one tied value hide how much the units differ
        return freedom, factor, _linear_effect(scheme, own)
    rarest = min(min(t.count or 0, len(t.sample) - (t.count or 0)) for t in groups)
    needs_floor = own.is_separated or (are_shares and rarest < _FEW_CASES)
    return freedom, factor, 1.0 if needs_floor else 0.0


def _linear_variance(scheme: Independent, own: Residuals) -> float:
    """Of the weighted sum of the residuals, from its spread between units within strata."""
    sample, observed, strata = own.term.sample, scheme.units.observed, scheme.strata
    totals = np.bincount(scheme.units.of[sample.people], sample.weights * own.values, len(observed))
    sizes = np.bincount(strata, observed)
    squares = np.bincount(strata, totals**2 / observed)
    spreads = squares - np.bincount(strata, totals) ** 2 / np.maximum(sizes, 1)
    return float(spreads @ (sizes / np.maximum(sizes - 1, 1)))


def _linear_effect(scheme: Independent, own: Residuals) -> float:
    pulls = own.term.sample.weights * own.values
    return (_linear_variance(scheme, own) / float(pulls @ pulls) or 1.0) if pulls.any() else 1.0


def _jackknife_factor(scheme: Clusters, draws: Draws) -> float:
    """Resampling understates the variance where a few clusters are large. The jackknife does not
    (MacKinnon, Nielsen and Webb 2023), and agrees with it where they are about equal.
    """
    own, variances = residuals_for(draws), draws.origin.jackknife_variances
    if variances is None or not own.exact or own.is_separated:
        return 1.0
    finite = draws.replicates[np.isfinite(draws.replicates)]
    factor = variances[draws.index] / finite.var() if len(finite) else np.nan
    return float(np.fmax(factor, 1)) if np.isfinite(factor) else 1.0


def _effective_freedom(scheme: Independent, own: Residuals, fewest: int) -> tuple[float, float]:
    """Satterthwaite's degrees of freedom, and the factor for what centring loses."""
    sample = own.term.sample
    unit = scheme.units.of[sample.people]

    def worth(amounts: Floats) -> float:
        """The effective number of units. A unit may stand for several like rows."""
        held = np.bincount(unit, amounts, len(scheme.units))
        return float(held.sum() ** 2 / (held @ (held / scheme.units.observed)))

    units = worth(sample.weights)
    if own.leverage is not None:  # a rare group or predictor rests on the few units that hold it
        units = min(units, max(worth(sample.weights * own.leverage), fewest))
    strata = effective_number(np.bincount(scheme.strata[unit], sample.weights))
    if not scheme.follows_links and own.leverage is not None:
        strata = max(strata * units / worth(sample.weights), 1)  # it uses up only its own share
    freedom = max(units - strata, 1)
    return freedom, 1 + strata / freedom


def _of_trees(scheme: Independent, own: Residuals, index: int) -> tuple[float, float, float]:
    """The same for whole trees and subtrees."""
    if isinstance(scheme, Subtrees):
        # They have the working model to lean on, and so never count as very few.
        freedom, centring = _effective_freedom(scheme, own, FEWEST_BLOCKS)
        # A few extreme residuals can mislead the model, and those of a regression often are.
        effect = 1.0 if own.model_error else scheme.effects[index]
        unsampled = scheme.unsampled(own.term.sample)
        return freedom, centring * scheme.cutting_factors[index] * unsampled, effect * unsampled
    freedom, centring = _effective_freedom(scheme, own, 0)
    is_tied = own.quantile and own.quantile.is_tied
    return freedom, centring, max(_linear_effect(scheme, own), 1) if is_tied else 1.0


def _of_series(scheme: Circular, own: Residuals) -> tuple[float, float, float]:
    """The same for a time series. The factor makes good what the blocks lose."""
    sample = own.term.sample
    times = scheme.units.of[sample.people]
    pulls = (sample.weights * own.values)[np.argsort(times)]
    variance, cosines = long_run_variance(pulls)
    if not variance:
        return cosines, 1.0, 1.0
    n = len(pulls)
    lags = np.arange(1, min(n, _FARTHEST_BLOCK * scheme.length))
    spacing = (np.ptp(times) + 1) / n  # a group's rows may lie among those of others
    products = np.fft.irfft(np.abs(np.fft.rfft(pulls, 2 * n)) ** 2)
    resampled = products[0] + 2 * products[lags] @ scheme.unbroken(lags * spacing)
    # A trend or a comparison rests on a part of the series, and so on fewer of the cosines.
    share = 1.0 if own.leverage is None else effective_number(sample.weights * own.leverage) / n
    freedom = max(cosines * share, min(cosines, 2))
    effect = variance / products[0]
    has_few_cases = (
        own.term.count is not None and min(own.term.count, n - own.term.count) < _FEW_CASES
    )
    if own.quantile or own.is_separated or has_few_cases:
        return freedom, 0.0, max(effect, 1)
    return freedom, variance / max(resampled, products[0] / n), 0.0
