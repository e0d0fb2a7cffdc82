"""Durations such as 0:39, and the time zones that timestamps name."""

import re

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.data.columns.column import Column

_DURATION = re.compile(r"(-?)(?:(\d+) days?,? )?(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?")
# Times of day: 9:30 PM, 9h30, and with a zone as phone forms write them.
_CLOCK = re.compile(r"(\d\d?)(:\d\d(?::\d\d)?)\s?([ap])\.?\s?m\.?", re.IGNORECASE)
_HOUR_SIGN = re.compile(r"(?<=\d) ?h ?(?=\d\d$)")
_AFTER_SECONDS = re.compile(r"(?<=:\d\d\.\d{3})(Z|[+-]\d\d(:\d\d)?)$")
_ZONE = re.compile(r":\d\d(?:\.\d+)? ?(?:Z|(?:UTC|GMT)?([+-])(\d\d?):?(\d\d)?)$")
_GLANCE = 50  # distinct cells


def minutes_in(text: str) -> float:
    """Of hours:minutes or hours:minutes:seconds. NaN for any other text."""
    if clock := _CLOCK.fullmatch(text):
        hour = int(clock[1]) % 12
        if clock[3] in "pP":
            hour += 12
        text = f"{hour}{clock[2]}"
    found = _DURATION.fullmatch(_HOUR_SIGN.sub(":", _AFTER_SECONDS.sub("", text)))
    if not found or (found[1] and found[2]):  # programs differ on what "-1 day, 2:00" means
        return np.nan
    days, hours, minutes, seconds = (float(part or 0) for part in found.groups()[1:])
    total = (days * 24 + hours) * 60 + minutes + seconds / 60
    return -total if found[1] else total


def durations_of(column: Column) -> Floats | None:
    """In minutes. None unless most of the column's texts are durations."""
    if column.kind not in ("category", "text"):
        return None
    minutes = np.array([minutes_in(level) for level in column.levels])
    if 2 * np.isfinite(minutes).sum() <= len(minutes):
        return None
    return np.append(minutes, np.nan)[column.codes]


def holds_times(column: Column) -> bool:
    """Such as 9:30, by a glance at the column."""
    if column.kind not in ("category", "text"):
        return False
    texts = column.meaning.texts[:_GLANCE]
    return bool(2 * np.isfinite(list(map(minutes_in, texts))).sum() > (texts != "").sum())


def has_mixed_durations(column: Column) -> bool:
    """Beside 1:02:30, a stopwatch's 59:30 is minutes and seconds, and a timesheet's is hours."""
    return {level.count(":") for level in column.levels} >= {1, 2}


def zones_of(column: Column) -> Floats:
    """How many days each timestamp is ahead of UTC; NaN where it does not say."""
    texts = column.written.texts
    ahead = np.full(len(texts), np.nan)
    if any(map(_ZONE.search, texts[:: len(texts) // 300 + 1])):
        for at, text in enumerate(texts):
            if found := _ZONE.search(text):
                minutes = 60 * int(found[2] or 0) + int(found[3] or 0)
                ahead[at] = (-minutes if found[1] == "-" else minutes) / 1440
    return np.take(ahead, column.written.index)
