"""A site's working week, as a clock on which people come at an even pace."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from treestrap.core.arrays import Ints

Dates = NDArray[np.datetime64]
_MONDAY = np.datetime64("1970-01-05")
_LOOK_BACK = np.timedelta64(55, "D")
_MISSED = 5  # so many interviews, expected on a weekday and not seen, show that it is closed


@dataclass(frozen=True, eq=False)
class Week:
    # The clock's ticks on each day from Monday. A closed day has none. The day after has more
    # than one if those who found the site closed come then.
    ticks: Ints

    @classmethod
    def of(cls, dates: Dates, today: np.datetime64) -> Self:
        days = np.arange(max(dates.min(), today - _LOOK_BACK), today + 1)
        came = np.bincount(_weekday(dates[dates >= days[0]]), minlength=7)
        passed = np.bincount(_weekday(days), minlength=7)
        pace = came / np.maximum(passed, 1)
        usual = np.median(pace[came > 0]) if came.any() else 0
        ticks = ((came > 0) | (passed < 2) | (passed * usual < _MISSED)).astype(np.intp)
        for day in np.flatnonzero(ticks > np.roll(ticks, 1)):
            closed = np.roll(ticks, -day)[::-1].astype(bool).argmax()  # days in a row before it
            ticks[day] = np.clip(round(pace[day] / usual), 1, 1 + closed)
        return cls(ticks)

    @property
    def closed(self) -> tuple[int, ...]:
        return tuple(np.flatnonzero(self.ticks == 0).tolist())

    @property
    def ticks_a_day(self) -> float:
        return float(self.ticks.mean())

    def last_tick(self, dates: Dates) -> Ints:
        weeks, weekday = np.divmod((dates - _MONDAY).astype(np.intp), 7)
        return np.asarray(weeks * self.ticks.sum() + self.ticks.cumsum()[weekday] - 1)

    def some_tick(self, dates: Dates, rng: np.random.Generator) -> Ints:
        """Any one of each date's ticks."""
        return self.last_tick(dates) - rng.integers(np.maximum(self.ticks[_weekday(dates)], 1))

    def date_of(self, ticks: Ints) -> Dates:
        weeks, rest = np.divmod(ticks, self.ticks.sum())
        days = 7 * weeks + self.ticks.cumsum().searchsorted(rest, "right")
        return np.asarray(_MONDAY + days.astype("m8[D]"))


def _weekday(dates: Dates) -> Ints:
    return (dates - _MONDAY).astype(np.intp) % 7
