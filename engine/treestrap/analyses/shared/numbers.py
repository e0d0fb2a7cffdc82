"""A row's numbers as people read them, with no more digits than they deserve."""

import math
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from statistics import median_low

from treestrap.core.text import Number, Text, numeral, tr, tr_count
from treestrap.methods.bootstrap.row import Row

RATIOS = {"log-odds": tr("Odds ratio"), "log-rate": tr("Rate ratio")}
PERCENTAGES = ("share", "share-gap", "lift")
# A 95% limit of B normal replicates has a Monte Carlo error of this many standard errors ÷ √B.
_NORMAL_NOISE = 2.7
_LEAST_GROUPED = 10_000  # a year has no separator
_MOST_DECIMALS = 15
_MOST_PERCENT_DECIMALS = 6
_LARGEST_RATIO = 10**6

Reading = tuple[Number | None, Number | None, Number | None]


class _OffTheScale(Number):
    """A ratio so far from 1 that its digits would say nothing."""

    @property
    def words(self) -> Text:
        if self.value > 1:
            return tr("over {limit}", limit=_LARGEST_RATIO)
        return tr("under {limit}", limit=numeral(1 / _LARGEST_RATIO, "f"))

    def __str__(self) -> str:
        return str(self.words)


class Grouped(Number):
    """With its thousands set apart."""

    def __str__(self) -> str:
        return f"{round(self.value, self.decimals):z,.{max(self.decimals or 0, 0)}f}"


def level(confidence: float) -> str:
    return Text("numeral", f"{confidence * 100:.10g}%")


def in_digits(value: float) -> str:
    """A number that someone typed, never in powers of ten."""
    rounded = Decimal(f"{value:z.10g}")
    return Text("numeral", format(rounded, ",f" if abs(value) >= _LEAST_GROUPED else "f"))


def decimals_for(size: float, digits: int) -> int:
    """How many decimals show this many digits of a number of this size."""
    return min(digits - 1 - math.floor(math.log10(size)), _MOST_DECIMALS)


def _spread(row: Row) -> float:
    """About one standard error. The interval's width is the safer guide to wild replicates."""
    width = 0.0 if row.low is None or row.high is None else row.high - row.low
    size = abs(row.estimate or 0)
    spread = width / 4 or row.se or 0
    return spread if spread > 1e-12 * size else size / 100 or 0.1  # less is only rounding


def _noise(row: Row) -> float:
    if row.low_error is None or row.high_error is None:
        return _NORMAL_NOISE * _spread(row) / math.sqrt(max(row.valid_replicates, 1))
    return max(row.low_error, row.high_error)


def _unit(row: Row) -> tuple[str, str]:
    """Rows that agree in this are measured in one unit."""
    return row.scale, row.term if row.at is None else ""


def _wanted(row: Row) -> int:
    """The decimals worth reading: to the second digit of the spread."""
    return max(decimals_for(_spread(row), 2), 0)


def _supported(row: Row, wanted: int, unit: float) -> int:
    """No further than the digit nearest in size to the Monte Carlo error of the limits."""
    if noise := _noise(row) * unit:
        wanted = min(wanted, round(-math.log10(noise)))
    # However noisy or narrow, the limits are not rounded into each other.
    return max(wanted, decimals_for(_spread(row) * unit, 1))


class Digits:
    """One precision for an estimate and its limits, shared by a table's rows of one unit."""

    def __init__(self, rows: Iterable[Row]) -> None:
        wanted: dict[tuple[str, str], list[int]] = {}
        self._large = set()
        for row in rows:
            wanted.setdefault(_unit(row), []).append(_wanted(row))
            if any(abs(each or 0) >= _LEAST_GROUPED for each in (row.estimate, row.low, row.high)):
                self._large.add(_unit(row))
        self._shared = {unit: median_low(each) for unit, each in wanted.items()}

    def number(self, row: Row, value: float | None) -> Number | None:
        """A value on the row's own scale."""
        if value is None:
            return None
        if row.scale not in PERCENTAGES:
            is_large = _unit(row) in self._large
            return (Grouped if is_large else Number)(value, self.decimals(row))
        return Number(value, min(max(_supported(row, 1, 100), 0), _MOST_PERCENT_DECIMALS), True)

    def decimals(self, row: Row) -> int:
        """For all the rows in this one's unit. Not for percentages."""
        return _supported(row, self._shared[_unit(row)], 1)

    def numbers(self, row: Row) -> Reading:
        """The estimate and its limits on the row's own scale."""
        values = row.estimate, row.low, row.high
        shown = (self.number(row, value) for value in values)
        estimate, low, high = (each and _off_the_ends(row.scale, each) for each in shown)
        return estimate, low, high

    def reading(self, row: Row) -> Reading:
        """The estimate and its limits as they are quoted: a ratio rather than its logarithm."""
        if row.scale in RATIOS:
            return _ratio(row, row.ratio), _ratio(row, row.ratio_low), _ratio(row, row.ratio_high)
        return self.numbers(row)


def with_decimals(row: Row, digits: Digits, decimals: int | None) -> Reading:
    """As a report's table has them: percentages have one decimal, and ratios two, unless chosen."""
    usual = 1 if row.scale in PERCENTAGES else 2 if row.scale in RATIOS else None
    decimals = usual if decimals is None else decimals

    def shown(number: Number | None) -> Number | None:
        if number is None or decimals is None:
            return number
        scale = "ratio" if row.scale in RATIOS else row.scale
        return _off_the_ends(scale, replace(number, decimals=decimals))

    estimate, low, high = map(shown, digits.reading(row))
    return estimate, low, high


def _off_the_ends(scale: str, shown: Number) -> Number:
    """With more decimals where a ratio would lose its size, or a share read as 0% or 100%."""
    size, decimals = abs(shown.value), shown.decimals or 0
    if size and scale == "ratio":
        least = max(min(decimals_for(size, 2), 2), decimals_for(size, 1))
        return replace(shown, decimals=max(decimals, least))
    gap = 100 * min(size, 1 - size)
    if scale != "share" or gap < 10**-_MOST_PERCENT_DECIMALS or round(gap, decimals):
        return shown
    return replace(shown, decimals=decimals_for(gap, 1))


def _ratio(row: Row, value: float | None) -> Number | None:
    """An odds or rate ratio. Its uncertainty is in proportion to its size."""
    if value is None:
        return None
    if not 1 / _LARGEST_RATIO <= value <= _LARGEST_RATIO:
        return _OffTheScale(value)
    # Two decimals are customary, if the upper limit bears them.
    top = min(row.ratio_high or value, _LARGEST_RATIO)
    decimals = _supported(row, min(decimals_for(top, 3), 2), top)
    return _off_the_ends("ratio", Number(value, decimals))


def as_quoted(row: Row, value: float | None) -> Number | None:
    """Any value on the row's scale, such as a replicate, quoted as its estimate is."""
    if value is None or not math.isfinite(value):
        return None
    if row.scale in RATIOS:
        return _ratio(row, as_read(row.scale, value))
    return Digits([row]).number(row, value)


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


def with_unit(scale: str, number: str) -> str:
    if scale == "share-gap":
        return tr_count("{count} percentage point", "{count} percentage points", number)
    return tr("{number}%", number=number) if scale in PERCENTAGES else number


def span_text(low: object, high: object) -> str:
    """An interval in words. It may be open at either end, or missing."""
    if low and high:
        return tr("{low} to {high}", low=low, high=high)
    if low:
        return tr("{low} or more", low=low)
    return tr("{high} or less", high=high) if high else ""
