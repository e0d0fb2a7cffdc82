"""How much a design widens the adjusted interval. See docs/coverage.md."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from treestrap.arrays import Floats
from treestrap.intervals.base import Evidence, tails
from treestrap.schemes.base import Scheme
from treestrap.schemes.blocks import Circular
from treestrap.schemes.residuals import Residuals, residuals_of
from treestrap.schemes.serial import serial_model
from treestrap.schemes.subtrees import FEWEST_BLOCKS, Subtrees, effective_number

_FEWEST_INDEPENDENT = 3  # rows that a series counts as, however slowly it wanders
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
        enough = finite.sum(axis=1) > 1
        seen = np.zeros(len(replicates))
        seen[enough] = (
            replicates.var(axis=1, ddof=1)
            if finite.all()
            else replicates[enough].var(axis=1, ddof=1, where=finite[enough])
        )
        return np.fmax(self.factor * seen, self.effect * independent)

    def design_effect(self, replicates: Floats, independent: float) -> Floats:
        if 0 < independent < np.inf:
            return self.variance(replicates, independent) / independent
        return np.full(len(replicates), self.effect)


def residuals_for(evidence: Evidence) -> Residuals:
    return residuals_of(evidence.origin.statistic)[evidence.index]


def allowance_for(evidence: Evidence, confidence: float) -> Allowance:
    scheme, own = evidence.origin.scheme, residuals_for(evidence)
    freedom, factor, effect = (
        _of_series(scheme, own)
        if isinstance(scheme, Circular)
        else _of_units(scheme, own, evidence.index)
    )
    return Allowance(float(stdtrit(freedom, tails(confidence)[1])), factor, effect)


def _of_units(scheme: Scheme, own: Residuals, index: int) -> tuple[float, float, float]:
    """The degrees of freedom, factor and effect for rows, clusters, trees or subtrees."""
    sample = own.term.sample
    unit = scheme.units.of[sample.people]

    def worth(amounts: Floats) -> float:
        """The effective number of units. A unit may stand for several like rows."""
        held = np.bincount(unit, amounts, len(scheme.units))
        return float(held.sum() ** 2 / (held @ (held / scheme.units.observed)))

    units = worth(sample.weights)
    if own.leverage is not None:  # a rare group or predictor rests on the few units that hold it
        # Subtrees have the working model to lean on, and so never count as very few.
        fewest = FEWEST_BLOCKS if isinstance(scheme, Subtrees) else 0
        units = min(units, max(worth(sample.weights * own.leverage), fewest))
    strata = effective_number(np.bincount(scheme.strata[unit], sample.weights))
    freedom = max(units - strata, 1)
    centring = 1 + strata / freedom
    if isinstance(scheme, Subtrees):
        # A few extreme residuals can mislead the model, and those of a regression often are.
        effect = 1.0 if own.model_error else scheme.effects[index]
        return freedom, centring * scheme.cutting_factors[index], effect
    if own.quantile and own.quantile.is_tied and own.values.any():
        # Replicates that stay on one tied value hide how much the clusters differ.
        pulls = sample.weights * own.values
        totals = np.bincount(unit, pulls, len(scheme.units))
        effect = totals @ (totals / scheme.units.observed) / (pulls @ pulls)
        return freedom, centring, max(centring * float(effect), 1)
    return freedom, centring, 1.0


def _of_series(scheme: Circular, own: Residuals) -> tuple[float, float, float]:
    """The same for a time series, as geometric means over the working model's candidates."""
    sample, n = own.term.sample, len(own.values)
    times = scheme.units.of[sample.people]
    shared, kept, support = serial_model((sample.weights * own.values)[np.argsort(times)])
    # The sum of the correlations between all pairs of rows, over n.
    effects = 1 + 2 * shared * kept / (1 - kept) * (1 - (1 - kept**n) / (n * (1 - kept)))

    # Resamples lose the likeness across the ends of blocks, and what the series' own mean absorbs.
    lags = np.arange(1, min(n, _FARTHEST_BLOCK * scheme.length))
    spacing = (np.ptp(times) + 1) / n  # a group's rows may lie among those of others
    pairs = 2 * (1 - lags / n) * scheme.unbroken(lags * spacing)
    within = np.array([pairs @ each**lags for each in kept[:, 0]])[:, None]
    resampled = 1 + shared * within - (1 + pairs.sum()) * effects / n
    effect, factor, least = (
        float(np.exp(np.vdot(support, np.log(each))))
        for each in (effects, effects / resampled, effects / (1 - effects / n))
    )

    amounts = sample.weights if own.leverage is None else sample.weights * own.leverage
    blocks = effective_number(np.bincount(times // scheme.length, amounts))
    independent = max(effective_number(amounts) / effect, _FEWEST_INDEPENDENT)
    return max(min(blocks, independent) - 1, 1), factor, least
