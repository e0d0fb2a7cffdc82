"""Limits that allow for how few independent units there really are. See docs/coverage.md."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import logit, stdtrit

from treestrap.arrays import Floats
from treestrap.intervals.base import Evidence, Limits, tails
from treestrap.intervals.score import wilson
from treestrap.messages import Message, warning
from treestrap.schemes.residuals import Residuals, residuals_of
from treestrap.schemes.subtrees import FEWEST_BLOCKS, Subtrees, effective_number

_NEARLY_EVERYONE = 0.8
_STRONG_EFFECT = 4
_FEW_INDEPENDENT = 20
_FEW_CASES = 6  # among fewer, one linked pair looks like a pattern

Transform = Callable[[Floats], Floats]


@dataclass(frozen=True)
class _Allowance:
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


def adjusted(evidence: Evidence, confidence: float) -> Limits:
    term, scheme = evidence.term, evidence.origin.scheme
    own = residuals_of(evidence.origin.statistic)[evidence.index]
    allowance = _allowance(evidence, own, confidence)
    sides = [evidence.index - back for back in term.sides or (0,)]
    if evidence.origin.statistic.terms[sides[0]].scale == "share":
        low, high = _of_shares(evidence, sides, allowance)
    elif own.quantile:
        low, high = _of_quantile(evidence, *own.quantile, allowance)
    else:
        low, high = _of_number(evidence, own, allowance)
    if not isinstance(scheme, Subtrees):
        return Limits(low, high)
    # The replicates alone would understate the standard error, and the design effect with it.
    error = np.sqrt(allowance.variance(evidence.replicates[:1], own.independent_variance)[0])
    fields: dict[str, str | float] = {"se": error}
    return Limits(low, high, tuple(_cautions(evidence, scheme.effects[evidence.index])), fields)


def _allowance(evidence: Evidence, own: Residuals, confidence: float) -> _Allowance:
    scheme, sample = evidence.origin.scheme, evidence.term.sample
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
    critical, centring = float(stdtrit(freedom, tails(confidence)[1])), 1 + strata / freedom
    if not isinstance(scheme, Subtrees):
        return _Allowance(critical, centring, 1.0)
    # A few extreme residuals can mislead the model, and those of a regression often are extreme.
    effect = 1.0 if own.model_error else scheme.effects[evidence.index]
    return _Allowance(critical, centring * scheme.cutting_factors[evidence.index], effect)


def _of_shares(
    evidence: Evidence, sides: list[int], allowance: _Allowance
) -> tuple[Floats, Floats]:
    """Wilson's limits at the effective sample size. A comparison joins those of its two groups."""
    origin, compare = evidence.origin, evidence.term.sample.analysis.compare
    p = origin.estimates[sides]
    n = np.array([origin.statistic.terms[side].kish for side in sides])
    variances, replicates = p * (1 - p) / n, evidence.replicates
    if is_ratio := evidence.term.scale == "ratio":
        variances /= (p * (1 - p) if compare == "odds-ratio" else p) ** 2
        replicates = np.log(replicates)
    effect = allowance.design_effect(replicates, variances.sum())
    low, high = wilson(p[:, None], n[:, None] / effect, allowance.critical)
    if len(sides) == 1:
        return low[0], high[0]
    if not is_ratio:  # Newcombe (1998)
        down, up = p[:, None] - low, high - p[:, None]
        gap = evidence.estimate
        return gap - np.hypot(down[0], up[1]), gap + np.hypot(up[0], down[1])
    if compare == "odds-ratio":
        p, low, high = (np.exp(logit(x)) for x in (p, low, high))
    return _least_ratio(p[0], low[0], p[1], high[1]), 1 / _least_ratio(p[1], low[1], p[0], high[0])


def _least_ratio(a: float, a_low: Floats, b: float, b_high: Floats) -> Floats:
    """The ratio r at which Newcombe's lower limit of a − r × b is zero."""
    top = a_low * (2 * a - a_low)
    return np.where(
        a > 0, top / (a * b + np.sqrt((a * b) ** 2 - top * b_high * (2 * b - b_high))), 0
    )


def _of_quantile(
    evidence: Evidence, q: float, values: Floats, allowance: _Allowance
) -> tuple[Floats, Floats]:
    """Limits for the share of people below the quantile, read back as values (Woodruff 1952)."""
    term, order = evidence.term, np.argsort(values)
    values = values[order]
    below = np.append(0, np.cumsum(term.sample.weights[order])) / term.sample.weights.sum()
    # Of the shares that a tied value stands for, the nearest to q.
    first, last = (values.searchsorted(evidence.replicates, side) for side in ("left", "right"))
    error = np.sqrt(
        allowance.variance(np.clip(q, below[first], below[last]), q * (1 - q) / term.kish)
    )
    shares = q + np.outer([-1, 1], allowance.critical * error)
    low, high = values[below[1:-1].searchsorted(shares)]
    return np.minimum(low, evidence.estimate), np.maximum(high, evidence.estimate)


def _of_number(evidence: Evidence, own: Residuals, allowance: _Allowance) -> tuple[Floats, Floats]:
    """The estimate ± t standard errors, on a scale that has no bounds."""
    term, estimate = evidence.term, np.array(evidence.estimate)
    there: Transform = np.asarray
    back: Transform = np.asarray
    slope = 1.0
    if term.scale == "correlation":
        there, back, slope = np.arctanh, np.tanh, 1 / (1 - estimate**2)
    elif term.bounds == (0, np.inf):
        there, back, slope = np.log, np.exp, 1 / estimate
    variance = allowance.variance(there(evidence.replicates), own.independent_variance * slope**2)
    steps = allowance.critical * np.array([-1, 1])
    if there is np.asarray and own.exact and not own.model_error:
        steps = _for_skew(steps, own.skewness)
    low, high = back(there(estimate) + np.outer(steps, np.sqrt(variance)))
    return low, high


def _for_skew(steps: Floats, skewness: float) -> Floats:
    """Hall's (1992) cubic transformation of t, used only on the side that it widens.

    A sample that has missed the long tail has both too low a mean and too small a spread.
    """
    if abs(skewness) < 1e-6:
        return steps
    moved = 3 / skewness * (1 - np.cbrt(1 - skewness * (steps + skewness / 6)))
    return np.where(moved / steps > 1, moved, steps)


def _cautions(evidence: Evidence, effect: float) -> Iterator[Message]:
    term = evidence.term
    forest = term.sample.survey.forest
    assert forest
    trees = np.bincount(forest.tree[term.sample.people])
    dominated = trees.max() >= _NEARLY_EVERYONE * trees.sum()
    rare = term.count is not None and min(term.count, len(term.sample) - term.count) < _FEW_CASES
    if dominated and effect >= _STRONG_EFFECT:
        yield warning(
            "dominant-tree",
            "One tree holds nearly everyone behind {term}, and the answers follow the recruitment "
            "chains. These data cannot support a useful interval: they describe the part of the "
            "network that this tree reached. Recruit from more seeds, in other circles.",
        )
    elif np.count_nonzero(trees) == 1:
        yield warning(
            "one-tree",
            "Everyone behind {term} descends from one seed, so the interval compares branches of "
            "one tree. It is too narrow if the tree never reached some part of the population.",
        )
    elif effect >= _STRONG_EFFECT and term.kish / effect < _FEW_INDEPENDENT and not rare:
        yield warning(
            "strong-dependence",
            "For {term}, the answers follow the recruitment chains so closely that the sample is "
            "worth fewer than {few} independent people. The interval is wide for that reason and "
            "may still be too narrow. More seeds would help more than longer chains.",
            few=_FEW_INDEPENDENT,
        )
