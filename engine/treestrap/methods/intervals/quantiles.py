"""The adjusted interval of a quantile, and of a comparison of tied quantiles."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.core.messages import warning
from treestrap.methods.intervals.allowance import allowance_for, residuals_for
from treestrap.methods.intervals.base import Draws, Limits

_ROUNDING = 1e-9
_TIED = warning(
    "tied-quantile",
    "So many people gave the same answer that both limits of {term} fall on one value. That holds "
    "for the answers as recorded, and not for anything finer that was rounded to give them. A "
    "mean, or the share with each answer, shows smaller differences.",
)
_OPEN = warning(
    "too-few-for-limit",
    "A limit of {term} is left open: with so few people, the population's value may well lie "
    "beyond every value seen. Merge groups or add data.",
)


@dataclass(frozen=True)
class _Span:
    """One group's quantile, with limits for each set of replicates."""

    estimate: float
    low: Floats
    high: Floats
    values: Floats  # sorted

    def between(self, start: float, end: float) -> Floats:
        inside = self.values[self.values.searchsorted(start) : self.values.searchsorted(end)]
        return np.unique(np.append(inside, [start, end]))


def has_tied_quantile(draws: Draws) -> bool:
    measured = (group for group in draws.groups if not group.term.is_counted)
    quantiles = (residuals_for(group).quantile for group in measured)
    return any(quantile and quantile.is_tied for quantile in quantiles)


def of_quantiles(draws: Draws, confidence: float) -> Limits:
    spans = [_woodruff(each, confidence) for each in draws.groups]
    low, high = _compared(draws, *spans) if draws.sides else (spans[0].low, spans[0].high)
    if any(np.isinf([span.low[0], span.high[0]]).any() for span in spans):
        return Limits(low, high, (_OPEN,), final=True)
    return Limits(low, high, (_TIED,) if low[0] == high[0] else (), final=bool(low[0] <= high[0]))


def _woodruff(draws: Draws, confidence: float) -> _Span:
    """Limits for the share of people below the quantile, read back as values (Woodruff 1952)."""
    term, allowance = draws.term, allowance_for(draws, confidence)
    quantile = residuals_for(draws).quantile
    assert quantile
    q, order = quantile.q, np.argsort(quantile.values)
    values = quantile.values[order]
    below = np.append(0, np.cumsum(term.sample.weights[order])) / term.sample.weights.sum()
    # Of the shares that a tied value stands for, the nearest to q.
    first, last = (values.searchsorted(draws.replicates, side) for side in ("left", "right"))
    error = np.sqrt(
        allowance.variance(np.clip(q, below[first], below[last]), q * (1 - q) / term.kish)
    )
    shares = q + np.outer([-1, 1], allowance.critical * error)
    low, high = values[below[1:-1].searchsorted(shares)]
    # No value can be a limit if everyone falls to one side of the quantile too often.
    low[:] = -np.inf if (1 - q) ** term.kish > 1 - confidence else low
    high[:] = np.inf if q**term.kish > 1 - confidence else high
    estimate = draws.estimate
    return _Span(estimate, np.minimum(low, estimate), np.maximum(high, estimate), values)


def _compared(draws: Draws, a: _Span, b: _Span) -> tuple[Floats, Floats]:
    x, y = (side.replicates - side.replicates.mean(axis=1)[:, None] for side in draws.sides)
    together = np.nan_to_num((x * y).sum(axis=1) / np.sqrt((x**2).sum(axis=1) * (y**2).sum(axis=1)))
    compare: np.ufunc = np.subtract
    scale: Callable[[Any], Floats] = np.asarray
    if draws.term.scale in ("ratio", "lift"):  # of amounts, which even an open limit keeps above 0
        compare, scale = np.divide, np.log
        a, b = (replace(span, low=span.low.clip(0)) for span in (a, b))
    a_low, b_high = _least_pair(a, b, together, scale)
    b_low, a_high = _least_pair(b, a, together, scale)
    one = float(draws.term.scale == "lift")
    return compare(a_low, b_high) - one, compare(a_high, b_low) - one


def _least_pair(
    a: _Span, b: _Span, correlation: Floats, scale: Callable[[Any], Floats]
) -> tuple[Floats, Floats]:
    """The values of a and b at the lower limit of their gap on this scale.

    The groups' limits are joined as Zou and Donner (2008) do. Tied values differ only by whole
    steps, so the limit then moves down to the nearest gap that two plausible values make.
    """
    down, up = scale(a.estimate) - scale(a.low), scale(b.high) - scale(b.estimate)
    reach = np.sqrt(np.maximum(down**2 + up**2 - 2 * correlation * down * up, 0))
    joined = scale(a.estimate) - scale(b.estimate) - reach * (1 - _ROUNDING)
    a_value, b_value = a.low.copy(), b.high.copy()
    for at in np.flatnonzero(np.isfinite(joined) & (reach > 0)):
        ours, theirs = a.between(a.low[at], a.estimate), b.between(b.estimate, b.high[at])
        gaps = np.subtract.outer(scale(ours), scale(theirs))
        nearest = np.where(gaps <= joined[at], gaps, -np.inf).argmax()
        a_value[at], b_value[at] = ours[nearest // len(theirs)], theirs[nearest % len(theirs)]
    return a_value, b_value
