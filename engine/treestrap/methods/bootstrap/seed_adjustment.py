"""The estimate corrected for the pull of the seeds, in place of the usual one or beside it."""

from dataclasses import replace

import numpy as np

from treestrap.core.messages import Message, note, warning
from treestrap.core.text import numeral
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.catalogue.surveys import SEED_ADJUSTED
from treestrap.methods.intervals.base import Draws
from treestrap.methods.intervals.seed_pull import is_material
from treestrap.methods.resampling.seeds import Pull
from treestrap.methods.resampling.subtrees import Subtrees
from treestrap.methods.statistics.compared import COMPARISONS

_FURTHEST = 0.75  # of the way to a bound
_TOO_FEW = note(
    "not-adjusted",
    "The usual estimate stands for {term}: too few people, or too little variation, to adjust it "
    "for the seeds.",
)


def adjusted(draws: Draws) -> float:
    """A comparison is that of its two adjusted groups."""
    if draws.sides:
        first, second = (np.array(adjusted(side)) for side in draws.sides)
        if draws.term.subject.compare == "standardised":  # the standard deviation stays as it is
            usual = draws.sides[0].estimate - draws.sides[1].estimate
            return float(draws.estimate * (first - second) / usual)
        return float(COMPARISONS[draws.term.subject.compare].formula(first, second))
    pull = _pull(draws)
    # An answer that some people gave is never adjusted to 0%.
    room = _FURTHEST * (np.array(draws.term.bounds) - draws.estimate)
    return draws.estimate + float(np.clip(pull.shift if pull else 0, *room))


def with_adjustment(row: Row, draws: Draws) -> tuple[Row, list[Message]]:
    if row.estimate is None or row.interval != "adjusted":
        return row, []
    pull, value, is_asked = _pull(draws), adjusted(draws), row.weights == SEED_ADJUSTED
    if not np.isfinite(value):
        return row, []
    if not pull:
        return row, [_TOO_FEW] if is_asked and not draws.sides else []
    messages = []
    if row.se and not draws.sides and is_material(pull, row.se):
        usual, corrected = (_shown(row, each) for each in (row.estimate, value))
        said = warning(
            "seed-pull",
            "The seeds have pulled the estimate of {term}: the usual estimate is {plain}, and "
            "adjusted for the seeds it is {corrected}. The interval allows for this.",
            plain=usual,
            corrected=corrected,
        )
        messages.append(said)
    if is_asked:  # a comparison of adjusted groups need not lie within its own limits
        low = None if row.low is None else min(row.low, value)
        row = replace(
            row, estimate=value, low=low, high=None if row.high is None else max(row.high, value)
        )
    return row, messages


def _pull(draws: Draws) -> Pull | None:
    scheme = draws.origin.scheme
    return scheme.pulls[draws.index] if isinstance(scheme, Subtrees) else None


def _shown(row: Row, value: float) -> str:
    """A mean goes to the second digit of its standard error."""
    decimals = max(1 - int(np.floor(np.log10(row.se or 1))), 0)
    return numeral(value, ".1%" if row.scale == "share" else f",.{decimals}f")
