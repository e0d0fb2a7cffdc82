"""Limits that allow for how few independent units there really are. See docs/coverage.md."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.special import logit

from treestrap.core.arrays import Floats
from treestrap.core.messages import Message, warning
from treestrap.methods.intervals.allowance import Allowance, allowance_for, residuals_for
from treestrap.methods.intervals.base import Draws, Limits
from treestrap.methods.intervals.quantiles import has_tied_quantile, of_quantiles
from treestrap.methods.intervals.score import from_replicates, wilson
from treestrap.methods.intervals.seed_pull import allowing_for_seeds
from treestrap.methods.resampling.blocks import Circular
from treestrap.methods.resampling.independent import Independent
from treestrap.methods.resampling.residuals import Residuals
from treestrap.methods.resampling.subtrees import Subtrees
from treestrap.methods.statistics.links import Transform
from treestrap.methods.statistics.moments import measurement

_NEARLY_EVERYONE = 0.8
_STRONG_EFFECT = 4
_FEW_INDEPENDENT = 20
_FEW_CASES = 6  # among fewer, one linked pair looks like a pattern
_FEW_ROWS = 10
_MANY_ROWS = 100  # from so many, the first term of the correction for skew is enough
_SLOW_SERIES = warning(
    "slow-series",
    "For {term}, the series moves so slowly that it is worth fewer than {few} independent rows. "
    "The interval is wide for that reason. If the series has a trend, it has no one level to "
    "estimate: use a regression on time instead.",
    few=_FEW_ROWS,
)


def design_based(draws: Draws, confidence: float) -> Limits:
    """Without links, each row names the published method that gave its limits."""
    scheme, allowance = draws.origin.scheme, allowance_for(draws, confidence)
    limits = _limits(draws, allowance, confidence)
    if isinstance(scheme, Circular):
        independent = residuals_for(draws).independent_variance
        effect = allowance.design_effect(draws.replicates[:1], independent)[0]
        if effect >= max(draws.term.kish / _FEW_ROWS, _STRONG_EFFECT):
            limits = replace(limits, messages=(*limits.messages, _SLOW_SERIES))
    if not scheme.follows_links:
        return limits
    if not isinstance(scheme, Subtrees):
        return replace(limits, fields={"interval": "adjusted"})
    # The replicates alone would understate the standard error, and the design effect with it.
    independent = residuals_for(draws).independent_variance
    error = np.sqrt(allowance.variance(draws.replicates[:1], independent)[0])
    is_bounded = np.isfinite([limits.low, limits.high]).all() and (limits.low < limits.high).all()
    if (pull := scheme.pulls[draws.index]) and is_bounded and error > 0:
        unsampled = scheme.unsampled(draws.term.sample)
        limits = allowing_for_seeds(limits, draws, confidence, pull, error, unsampled)
    cautions = _cautions(draws, scheme.effects[draws.index])
    fields: dict[str, str | float] = {"se": error, "interval": "adjusted"}
    return replace(limits, messages=(*limits.messages, *cautions), fields=fields)


def score(draws: Draws, confidence: float) -> Limits:
    """For rows, clusters and series, Wilson's limits take their size from the design."""
    scheme = draws.origin.scheme
    has_design = isinstance(scheme, Independent | Circular) and not scheme.follows_links
    return (design_based if has_design else from_replicates)(draws, confidence)


def _limits(draws: Draws, allowance: Allowance, confidence: float) -> Limits:
    term, groups = draws.term, draws.groups
    if groups[0].term.is_counted:
        return Limits(*_of_shares(draws, allowance), fields={"interval": "score"})
    own = residuals_for(draws)
    is_signed_ratio = term.scale == "ratio" and term.bounds[0] < 0
    if own.quantile or (has_tied_quantile(draws) and not is_signed_ratio):
        return replace(of_quantiles(draws, confidence), fields={"interval": "woodruff"})
    if term.link:
        return Limits(*_through_link(draws, own, allowance), fields={"interval": "t"})
    low, high = _of_number(draws, own, allowance)
    is_in_own_units = term.scale == "number" and term.subject.compare != "standardised"
    if "mean" in term.sample.request.traits and is_in_own_units:
        for group, sign in zip(groups, (1, -1), strict=False):
            if not residuals_for(group).values.any():
                down, up = _unseen(group, confidence)[::sign]
                low = draws.estimate - np.hypot(draws.estimate - low, down)
                high = draws.estimate + np.hypot(high - draws.estimate, up)
    return Limits(low, high, fields={"interval": "t"})


def _of_shares(draws: Draws, allowance: Allowance) -> tuple[Floats, Floats]:
    """Wilson's limits at the effective sample size. A comparison joins those of its two groups."""
    compare, one = draws.term.subject.compare, float(draws.term.scale == "lift")
    p, n = np.array([(group.estimate, group.term.kish) for group in draws.groups]).T
    if (opposed := draws.term.opposed) is not None:
        p[opposed] = 1 - p[opposed]
    variances, replicates = p * (1 - p) / n, draws.replicates
    if is_ratio := draws.term.scale in ("ratio", "lift"):
        variances /= (p * (1 - p) if compare == "odds-ratio" else p) ** 2
        replicates = np.log(replicates + one)
    effect = allowance.design_effect(replicates, variances.sum())
    low, high = wilson(p[:, None], n[:, None] / effect, allowance.critical)
    if not draws.sides:
        return low[0], high[0]
    if not is_ratio:  # Newcombe (1998)
        down, up = p[:, None] - low, high - p[:, None]
        gap = draws.estimate
        return gap - np.hypot(down[0], up[1]), gap + np.hypot(up[0], down[1])
    if compare == "odds-ratio":
        p, low, high = (np.exp(logit(x)) for x in (p, low, high))
    least = _least_ratio(p[0], low[0], p[1], high[1])
    return least - one, 1 / _least_ratio(p[1], low[1], p[0], high[0]) - one


def _least_ratio(a: float, a_low: Floats, b: float, b_high: Floats) -> Floats:
    """The ratio r at which Newcombe's lower limit of a − r × b is zero."""
    top = a_low * (2 * a - a_low)
    return np.where(
        a > 0, top / (a * b + np.sqrt((a * b) ** 2 - top * b_high * (2 * b - b_high))), 0
    )


def _unseen(group: Draws, confidence: float) -> Floats:
    """How far down and up the mean may lie in a group who all gave one value, such as 0 arrests.

    Wilson's limit bounds the share who would give another, and other groups show how far off.
    """
    sample, allowance = group.term.sample, allowance_for(group, confidence)
    _, values = measurement(replace(sample, people=sample.everyone))
    _, share = wilson(0.0, group.term.kish / max(allowance.effect, 1), allowance.critical)
    return np.multiply(share, [group.estimate - values.min(), values.max() - group.estimate])


def _of_number(draws: Draws, own: Residuals, allowance: Allowance) -> tuple[Floats, Floats]:
    """The estimate ± t standard errors, on a scale that has no bounds."""
    term, estimate = draws.term, np.array(draws.estimate)
    there: Transform = np.asarray
    back: Transform = np.asarray
    slope = 1.0
    if term.scale == "correlation":
        there, back, slope = np.arctanh, np.tanh, 1 / (1 - estimate**2)
    elif term.bounds == (0, np.inf):
        there, back, slope = np.log, np.exp, 1 / estimate
    elif term.scale == "lift":
        there, back, slope = np.log1p, np.expm1, 1 / (1 + estimate)
    variance = allowance.variance(there(draws.replicates), own.independent_variance * slope**2)
    steps = allowance.critical * np.array([-1, 1])
    if there is np.asarray and own.exact and not own.model_error:
        are_many = len(term.sample) >= _MANY_ROWS and not draws.origin.scheme.follows_links
        steps = _for_skew(steps, own.skewness, are_many)
    low, high = back(there(estimate) + np.outer(steps, np.sqrt(variance)))
    return low, high


def _through_link(draws: Draws, own: Residuals, allowance: Allowance) -> tuple[Floats, Floats]:
    """The same on the term's own scale, by the delta method, as replicates may reach a bound."""
    term, estimate = draws.term, np.array(draws.estimate)
    assert term.link
    if np.isclose(estimate, term.bounds, rtol=0, atol=1e-12).any():
        # No resample differs, so Wilson's limit bounds the share of people who would.
        size = term.kish * (term.fewest or len(term.sample)) / len(term.sample)
        _, share = wilson(0.0, size / max(allowance.effect, 1), allowance.critical)
        reach = np.full(len(draws.replicates), share * term.stride)
        return estimate - reach, estimate + reach
    error = np.sqrt(allowance.variance(draws.replicates, own.independent_variance))
    reach = allowance.critical * error * term.link.slope(estimate)
    centre = term.link.there(estimate)
    if term.link.corrects_bias:
        centre = 2 * centre - term.link.there(draws.replicates.mean(axis=1))
    low, high = term.link.back(centre - reach), term.link.back(centre + reach)
    return np.minimum(low, estimate), np.maximum(high, estimate)


def _for_skew(steps: Floats, skewness: float, are_many: bool) -> Floats:
    """Hall's correction of t, used only on the side that it widens: the cubic transformation of
    1992, or for many rows the expansion of 1983, which is narrower.

    A sample that has missed the long tail has both too low a mean and too small a spread.
    """
    if abs(skewness) < 1e-6:
        return steps
    moved = 3 / skewness * (1 - np.cbrt(1 - skewness * (steps + skewness / 6)))
    if are_many:
        moved = steps + skewness * (2 * steps**2 + 1) / 6
    return np.where(moved / steps > 1, moved, steps)


def _cautions(draws: Draws, effect: float) -> Iterator[Message]:
    term = draws.term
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
