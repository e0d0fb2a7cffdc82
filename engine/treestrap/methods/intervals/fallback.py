"""Where an interval breaks down, another stands in, and the row says which."""

from dataclasses import replace

import numpy as np

from treestrap.core.messages import Message, note, warning
from treestrap.methods.catalogue import DESIGN_BASED
from treestrap.methods.intervals.base import Draws, Interval, Limits
from treestrap.methods.intervals.classic import percentile
from treestrap.methods.intervals.score import from_replicates as score
from treestrap.methods.statistics.base import Term

_AT_BOUNDARY = note(
    "score-fallback",
    "In a group behind {term}, nobody or everybody gave the answer, so resamples cannot show the "
    "uncertainty. A score (Wilson) interval is used instead.",
)
_BROKE_DOWN = warning(
    "interval-fallback",
    "The chosen interval cannot be computed for {term}: too many replicates are equal, or lie to "
    "one side. Percentile limits are used instead.",
)
_NO_VARIATION = warning(
    "no-variation",
    "Nearly every resample gives the same value of {term}, so its interval has no width. That "
    "comes from tied or constant data, and does not make the value certain.",
)


def no_interval(draws: Draws, confidence: float) -> Limits:
    nothing = np.full(len(draws.replicates), np.nan)
    return Limits(nothing, nothing, final=True)


def _labelled(interval: Interval, name: str, *messages: Message) -> Interval:
    return lambda draws, confidence: replace(
        interval(draws, confidence), messages=messages, fields={"interval": name}
    )


def _has_width(limits: Limits, term: Term) -> bool:
    """More than rounding, which for a share is in proportion to 1 however small the share is."""
    low, high = limits.low[0], limits.high[0]
    return bool(high - low > 1e-13 * (1 if term.scale == "share" else min(abs(low), abs(high))))


def working(
    interval: Interval, name: str, draws: Draws, confidence: float
) -> tuple[Interval, Limits]:
    """The interval that works on this draws, and its limits."""
    limits, term = interval(draws, confidence), draws.term
    if limits.final:
        return interval, limits
    # A group at 0% or 100% never varies, so the difference would look surer than it is.
    at_boundary = term.scale == "share-gap" and any(s.estimate in (0, 1) for s in draws.sides)
    if at_boundary and name not in DESIGN_BASED:
        stand_in = _labelled(score, "score", _AT_BOUNDARY)
        return stand_in, stand_in(draws, confidence)
    if _has_width(limits, term) and np.isfinite([limits.low[0], limits.high[0]]).all():
        return interval, limits

    plain = percentile(draws, confidence)
    if _has_width(plain, term):
        said = [] if name == "percentile" else [_BROKE_DOWN]
        stand_in = _labelled(percentile, "percentile", *said)
    elif term.scale in ("share", "share-gap"):
        stand_in = _labelled(score, "score", _AT_BOUNDARY)
    elif term.scale == "number":
        stand_in = _labelled(percentile, "percentile", _NO_VARIATION)
    else:
        stand_in = _labelled(
            no_interval,
            name,
            warning(
                "no-interval",
                "Every resample gives the same value of {term}, so there is no interval.",
            ),
        )
    return stand_in, stand_in(draws, confidence)
