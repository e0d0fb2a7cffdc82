"""A row's numbers as people read them, with no more digits than they deserve."""

import math

from treestrap.bootstrap.result import Row
from treestrap.presentation.sheet import Number

RATIOS = {"log-odds": "Odds ratio", "log-rate": "Rate ratio"}
PERCENTAGES = ("share", "share-gap")
# A 95% limit of B normal replicates has a Monte Carlo error of this many standard errors ÷ √B.
_NORMAL_NOISE = 2.7
_MOST_DECIMALS = 15
_LARGEST_RATIO = 10**6


class _OffTheScale(Number):
    """A ratio so far from 1 that its digits would say nothing."""

    def __str__(self) -> str:
        return f"over {_LARGEST_RATIO:,}" if self.value > 1 else f"under {1 / _LARGEST_RATIO:f}"


def level(confidence: float) -> str:
    return f"{confidence * 100:.10g}%"


def decimals_for(size: float, digits: int) -> int:
    """How many decimals show this many digits of a number of this size."""
    return min(digits - 1 - math.floor(math.log10(size)), _MOST_DECIMALS)


def _spread(row: Row) -> float:
    """About one standard error. The interval's width is the safer guide to wild replicates."""
    width = 0.0 if row.low is None or row.high is None else row.high - row.low
    return width / 4 or row.se or abs(row.estimate or 0) / 100 or 0.1


def _noise(row: Row) -> float:
    if row.low_error is None or row.high_error is None:
        return _NORMAL_NOISE * _spread(row) / math.sqrt(max(row.valid_replicates, 1))
    return max(row.low_error, row.high_error)


def _decimals(row: Row, unit: float, is_limit: bool) -> int:
    """To the second digit of the spread. A limit also stops at the last digit above its noise."""
    spread, noise = _spread(row) * unit, _noise(row) * unit
    finest = max(decimals_for(spread, 2), 0)
    if not (is_limit and noise):
        return finest
    # However noisy, the two limits are not rounded into each other.
    return min(finest, max(math.floor(-math.log10(noise)), decimals_for(2 * spread, 1)))


def number(row: Row, value: float | None, is_limit: bool = False) -> Number | None:
    """A value on the row's own scale."""
    if value is None:
        return None
    if row.scale not in PERCENTAGES:
        return Number(value, _decimals(row, 1, is_limit))
    decimals = max(_decimals(row, 100, is_limit), 0 if is_limit else 1)
    if 0 < (gap := min(abs(value), 1 - abs(value))) < 0.005 and is_limit:
        decimals = max(decimals, decimals_for(100 * gap, 1))  # "0%" and "100%" mean exactly that
    return Number(value, min(decimals, 6), percent=True)


def ratio(row: Row, value: float | None, is_limit: bool = False) -> Number | None:
    """An odds or rate ratio. Its uncertainty is in proportion to its size."""
    if value is None:
        return None
    if not 1 / _LARGEST_RATIO <= value <= _LARGEST_RATIO:
        return _OffTheScale(value)
    if not is_limit:  # at least the two decimals with which ratios are commonly quoted
        usual = max(min(decimals_for(value, 3), 2), decimals_for(value, 2), 0)
        return Number(value, max(_decimals(row, value, False), usual))
    own = max(_decimals(row, value, True), decimals_for(value, 1))
    # Limits have the same decimals, unless that would cost the lower one its second digit.
    shared = _decimals(row, min(row.ratio_high or value, _LARGEST_RATIO), True)
    return Number(value, min(own, max(shared, decimals_for(value, 2))))


def reading(row: Row) -> tuple[Number | None, Number | None, Number | None]:
    """The estimate and its limits as they are quoted: a ratio rather than its logarithm."""
    if row.scale in RATIOS:
        return (
            ratio(row, row.ratio),
            ratio(row, row.ratio_low, True),
            ratio(row, row.ratio_high, True),
        )
    return number(row, row.estimate), number(row, row.low, True), number(row, row.high, True)


def quoted(row: Row, value: float | None) -> Number | None:
    """Any value on the row's scale, such as a replicate, quoted as its estimate is."""
    if value is None or not math.isfinite(value):
        return None
    return ratio(row, as_read(row.scale, value)) if row.scale in RATIOS else number(row, value)


def as_read(scale: str, value: float) -> float:
    """From a row's scale to what people read and type: a percentage or a ratio."""
    if scale in RATIOS:
        return math.exp(min(value, 700))
    return value * 100 if scale in PERCENTAGES else value


def as_stored(scale: str, value: float) -> float:
    """The reverse of as_read. Raises ValueError for a ratio that is not above 0."""
    if scale in RATIOS:
        return math.log(value)
    return value / 100 if scale in PERCENTAGES else value


def unit_of(scale: str) -> str:
    return {"share": "%", "share-gap": " percentage points"}.get(scale, "")
