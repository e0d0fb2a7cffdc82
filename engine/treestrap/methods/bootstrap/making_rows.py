"""One row of a result, from one term's replicates."""

from typing import Any

import numpy as np
from scipy.special import ndtri

from treestrap.core.messages import Message, note, warning
from treestrap.data.sites import sites_of
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.bootstrap.seed_adjustment import with_adjustment
from treestrap.methods.intervals.base import Draws, tails
from treestrap.methods.intervals.fallback import working
from treestrap.methods.intervals.together import confidence_of_each
from treestrap.methods.request import Request
from treestrap.methods.weights.pooling import counted_people

FEWEST_REPLICATES = 10
_SETS = 10  # the replicates are cut into this many sets to measure Monte Carlo error

Fields = dict[str, Any]


def make_row(part: Estimator, draws: Draws) -> tuple[Row, list[Message]]:
    request = part.sample.request
    term, valid = draws.term, draws.replicates.shape[1]
    fields: Fields = {"estimate": draws.estimate, "interval": part.interval}
    messages: list[Message] = []
    if len(term.sample) and (blocks := part.scheme.blocks(term.sample)):
        fields["blocks"], fields["effective_blocks"] = blocks
    if valid >= FEWEST_REPLICATES and np.isfinite(draws.estimate):
        if lone := _rests_on_one_unit(part, draws):
            messages.append(lone)
        else:
            messages += _add_limits(fields, part, draws, request)
    if term.scale in ("log-odds", "log-rate"):
        for name, ratio in (("estimate", "ratio"), ("low", "ratio_low"), ("high", "ratio_high")):
            fields[ratio] = np.exp(fields.get(name, np.nan))
    row = Row(
        about=part.subjects[draws.index],
        n=len(term.sample),
        count=term.count,
        fewest=term.fewest,
        weights=part.sample.weighting.name,
        resample=part.resample,
        valid_replicates=valid,
        at=term.at,
        by=part.sample.request.by,
        scale=term.scale,
        **{name: _plain(value) for name, value in fields.items()},
    )
    row, about_seeds = with_adjustment(row, draws)
    return row, messages + about_seeds


def _rests_on_one_unit(part: Estimator, draws: Draws) -> Message | None:
    """One cluster or one measurement never varies between resamples, so it would look certain."""
    for side in (each.term for each in draws.groups):
        blocks = part.scheme.blocks(side.sample)
        if (blocks and blocks[0] == 1) or (len(side.sample) == 1 and side.scale != "share"):
            return warning(
                "no-interval",
                "There is no interval for {term}: a group lies in just one of the {units} drawn.",
                units=part.scheme.unit_name,
            )
    return None


def _add_limits(fields: Fields, part: Estimator, draws: Draws, request: Request) -> list[Message]:
    term, values = draws.term, draws.replicates[0]
    confidence, wobble = _own_confidence(draws, request.confidence)
    interval, limits = working(part.limits, part.interval, draws, confidence)
    low, high = np.clip([limits.low[0], limits.high[0]], *term.bounds)
    low, high, said = _within_exact(draws, low, high, confidence)
    fields |= {"low": low, "high": high, "se": draws.se[0]}
    fields |= {"bias": values.mean() - draws.estimate, **limits.fields}
    if len(values) >= _SETS * FEWEST_REPLICATES:
        sets = interval(draws.in_sets(_SETS), confidence)
        spread = np.clip([sets.low, sets.high], *term.bounds).std(axis=1, ddof=1)
        if wobble:
            spread = np.hypot(
                spread, wobble * np.abs([low - draws.estimate, high - draws.estimate])
            )
        fields["low_error"], fields["high_error"] = spread / _SETS**0.5
    if term.is_counted and (part.resample != "iid" or part.sample.is_weighted):
        fields["design_effect"] = fields["se"] ** 2 / _simple_variance(draws)
    if (target := request.target) is not None and low <= high:
        fields["verdict"] = "below" if high < target else "above" if low > target else "unclear"
        tied = np.isclose(values, target, rtol=1e-12, atol=1e-15)
        fields["share_below"] = (~tied & (values < target)).mean()
        fields["share_above"] = (~tied & (values > target)).mean()
    return [*limits.messages, *said]


def _own_confidence(draws: Draws, confidence: float) -> tuple[float, float]:
    """Higher where intervals hold together; and by what share that moves a set's limits."""
    if draws.family is None:
        return confidence, 0.0
    each = [confidence_of_each(own, confidence) for own in np.array_split(draws.family, _SETS)]
    reaches = ndtri((1 + np.array(each)) / 2)
    return confidence_of_each(draws.family, confidence), float(reaches.std() / reaches.mean())


def _within_exact(
    draws: Draws, low: float, high: float, confidence: float
) -> tuple[float, float, list[Message]]:
    """A limit that would rest on a value such as <40 is left open."""
    is_low, is_high = low <= draws.term.exact[0], high >= draws.term.exact[1]
    for side, is_first in zip(draws.sides, (True, False), strict=False):
        least, most = np.quantile(side.replicates, tails(confidence))
        under, over = least <= side.term.exact[0], most >= side.term.exact[1]
        is_low |= bool(under if is_first else over)
        is_high |= bool(over if is_first else under)
    if not (is_low and np.isfinite(low)) and not (is_high and np.isfinite(high)):
        return low, high, []
    said = note(
        "limit-among-limits",
        "A limit of {term} is left open, as it lies among values that are known only roughly.",
    )
    return -np.inf if is_low else low, np.inf if is_high else high, [said]


def _simple_variance(draws: Draws) -> float:
    """A proportion's variance in a simple random sample of the same size."""
    sample, p = draws.term.sample, draws.estimate
    survey, n = sample.survey, len(sample)
    if not survey.design.population:
        return p * (1 - p) / n
    # The row's own population: in each site, its share of those who answered.
    answered = (
        sample.weighting.values * sample.outcome.known * counted_people(survey, sample.request)
    )
    described, own = np.zeros(len(survey)), 0.0
    described[sample.people] = answered[sample.people]
    for site in sites_of(survey):
        if weight := described[site.people].sum():
            if site.population is None:
                return p * (1 - p) / n
            own += site.population * weight / answered[site.people].sum()
    return p * (1 - p) / n * (own - n) / (own - 1) if own > n else np.nan


def _plain(value: Any) -> Any:
    if isinstance(value, float):
        return float(value) if np.isfinite(value) else None
    return value
