"""The time between two dates, and the week, month or year of one."""

from datetime import date, timedelta

import numpy as np
import pandas as pd

from treestrap.core.arrays import Floats, Ints
from treestrap.data.formulas.durations import zones_of
from treestrap.data.formulas.negative_times import as_settled
from treestrap.data.formulas.syntax import Node
from treestrap.data.formulas.values import Reading, Value

_SECONDS_IN = {"minutes": 60, "hours": 3600, "days": 86_400, "weeks": 604_800}
_EPOCH = date(1970, 1, 1)


def elapsed(reading: Reading, node: Node, values: list[Value]) -> Value:
    """Between two dates, or two times of one day."""
    start, end = map(reading.durations, values)
    if start is not None and end is not None:
        seconds = (end - start) * 60
        if np.fmax.reduce(np.fmax(start, end)) < 24 * 60:
            seconds[seconds < -43_200] += 86_400  # from 23:30 to 0:30 is past midnight
    else:
        start, end = map(reading.dates, values)
        seconds = (end - start) * 86_400
        first, last = (value.column for value in values)
        if first is not None and last is not None and node.word in ("minutes", "hours"):
            # The clocks may have changed in between.
            seconds -= np.nan_to_num(zones_of(last) - zones_of(first)) * 86_400
    seconds = seconds.round(3)  # finer than that, a date's digits are noise
    return as_settled(reading, node, seconds / _SECONDS_IN[node.word], seconds < 0)


def passes_midnight(reading: Reading, end: Value, start: Value) -> bool:
    """Whether these are times of day, of which some end on the day after they start."""
    if end.kind != "answers" or start.kind != "answers":
        return False
    last, first = reading.durations(end), reading.durations(start)
    if first is None or last is None or np.fmax.reduce(np.fmax(first, last)) >= 24 * 60:
        return False
    return bool((last - first < -12 * 60).any())


def completed(reading: Reading, node: Node, values: list[Value]) -> Value:
    """Whole years or months, as an age is told."""
    start, end = (np.floor(reading.dates(value)) for value in values)
    first_month, first_day = _month_and_day(np.minimum(start, end))
    last_month, last_day = _month_and_day(np.maximum(start, end))
    months = last_month - first_month - (last_day < first_day)
    whole = months // 12 if node.word == "years" else months
    return as_settled(reading, node, np.sign(end - start) * whole, end < start)


def _month_and_day(days: Floats) -> tuple[Ints, Ints]:
    """The months since 1970, and the days since that month began."""
    dates = np.floor(np.nan_to_num(days)).astype(np.int64).astype("datetime64[D]")
    months = dates.astype("datetime64[M]")
    return months.astype(np.intp), (dates - months).astype(np.intp)


def year(reading: Reading, node: Node, values: list[Value]) -> Value:
    days = reading.dates(values[0])
    years = 1970 + _month_and_day(days)[0] // 12
    return Value("number", np.where(np.isnan(days), np.nan, years), node)


def period(reading: Reading, node: Node, values: list[Value]) -> Value:
    """Such as 2026-03 for a month, or 2026-W10 for a week as ISO 8601 numbers it."""
    codes, days = pd.factorize(np.floor(reading.dates(values[0])), sort=True)
    names = []
    for day in (_EPOCH + timedelta(days=each) for each in days.tolist()):
        iso = day.isocalendar()
        names.append(f"{iso.year}-W{iso.week:02}" if node.word == "week" else day.isoformat()[:7])
    places = {name: at for at, name in enumerate(dict.fromkeys(names))}
    data = np.array([*(places[name] for name in names), np.nan])[codes]
    return Value("answers", data, node, tuple(places))
