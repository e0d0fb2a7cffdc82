"""How one site's enrolment will go on, from how its coupons have come back so far."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice, repeat

import numpy as np
from numpy.typing import NDArray

from treestrap.core.arrays import Floats, Ints
from treestrap.core.messages import InputError
from treestrap.core.work import Progress, Work
from treestrap.methods.simulation.populations import Rng
from treestrap.methods.simulation.recruitment import Visit, recruit
from treestrap.methods.simulation.returns import Holders, Returns, fit_returns

Dates = NDArray[np.datetime64]
MOST_PEOPLE = 20_000
_TAIL = 0.1  # on each side of an 80% range
_LONGEST = 90  # days after which a coupon without a last day is given up
_RECENT = 20  # so many of the latest respondents show how many coupons are now given


@dataclass(frozen=True, eq=False)
class Forecast:
    """It supposes that coupons are given as now until the target is met, and no seed is added."""

    enrolled: int
    target: int
    return_rate: float  # the share of today's coupons that will come back
    delay: float  # the median days from a coupon's issue to its return
    coupons_each: int  # what each new respondent is taken to get
    closed: tuple[int, ...]  # the weekdays on which nobody is seen; Monday is 0
    # The median date of meeting the target, and its 80% range. None stands for never.
    finish: np.datetime64 | None
    earliest: np.datetime64 | None
    latest: np.datetime64 | None
    dying_out: float  # the chance that the chains die before the target
    still_to_come: tuple[int, int, int]  # from the coupons now out: 10%, median and 90%
    # With so many enrolled, the coupons then out fill the target nine times in ten. It is
    # `enrolled` if no more are needed, and None if the chains will probably die first.
    stop_at: int | None
    stop_on: np.datetime64 | None  # the median date of that
    arrivals: Dates  # in each run, the date of each further interview; NaT once it has died

    def enrolled_by(self, dates: Dates) -> Ints:
        """For each date from today on, a row with the 10%, median and 90% of the enrolment."""
        counts = [self.enrolled + (self.arrivals <= date).sum(axis=1) for date in dates]
        return np.array([_range(each) for each in counts], np.intp).reshape(-1, 3)


def forecasting(
    dates: Dates,
    recruiter: Ints,
    issued: Ints,
    today: np.datetime64,
    target: int,
    validity: int | None = None,
    runs: int = 1000,
    seed: int = 0,
) -> Work[Forecast]:
    """`recruiter` is a position among these people, or -1. `validity` is in days.

    Today's interviews are taken as complete. People without a date count only as enrolled.
    """
    dates, today = dates.astype("M8[D]"), today.astype("M8[D]")
    dated = dates <= today
    _check(int(dated.sum()), target)
    rng, enrolled = np.random.default_rng(seed), len(dates)
    is_open = _open_weekdays(dates[dated], today)
    week = np.busdaycalendar(is_open.tolist())
    # From here on, time runs only on the days when the site is open.
    age = np.busday_count(np.where(dated, dates, today) + 1, today + 1, busdaycal=week)

    def date_of(days: Floats) -> Dates:
        never = np.isinf(days)
        ahead = np.where(never, 0, days).astype(int)
        found = np.busday_offset(today, ahead, roll="backward", busdaycal=week)
        return np.where(never, np.datetime64("NaT", "D"), found)

    recruits = np.flatnonzero(recruiter >= 0)
    timed = recruits[dated[recruits] & dated[recruiter[recruits]]]
    delays = age[recruiter[timed]] - age[timed]
    delays = delays[(delays >= 0) & (delays <= _LONGEST)]
    # A site that has taken a coupon past its last day may do so again.
    valid = round(min(validity or _LONGEST, _LONGEST) * is_open.mean())
    longest = int(delays.max(initial=max(valid, 1)))

    returned = np.bincount(recruiter[recruits], minlength=enrolled)
    issued, whole = np.maximum(issued, returned), max(target, enrolled)
    since = np.sort(age[dated]).searchsorted(age)  # how many have come since each person's day
    holders = Holders(age, -since / whole, recruiter < 0, issued, returned).take(dated)
    model = fit_returns(holders, delays, longest, runs, rng)
    each = round(np.median(holders.issued[np.argsort(holders.age, kind="stable")[:_RECENT]]))

    needed = max(target - enrolled, 0)
    coming = _still_to_come(model, holders, rng)
    days, enough = yield from _going_on(model, coming, each, np.arange(needed) / whole, rng)
    ends = days[:, -1] if needed else np.zeros(runs)
    dying_out = float(np.isinf(ends).mean())
    earliest, finish, latest = (_or_none(date) for date in date_of(_whole_days(ends)))
    if not needed:
        earliest = finish = latest = np.sort(dates[dated])[:target][-1]
    stop_at = stop_on = None
    if finish is not None:
        more = int(np.quantile(enough[np.isfinite(ends)], 1 - _TAIL, method="higher"))
        stop_at = enrolled + more
        stop_on = _or_none(date_of(_whole_days(days[:, more - 1]))[1]) if more else today
    return Forecast(
        enrolled=enrolled,
        target=target,
        return_rate=float(model.rates(np.zeros(1)).mean()),
        delay=float((model.delays.mean(axis=0).cumsum() < 0.5).sum() / is_open.mean()),
        coupons_each=each,
        closed=tuple(np.flatnonzero(~is_open).tolist()),
        finish=finish,
        earliest=earliest,
        latest=latest,
        dying_out=dying_out,
        still_to_come=_range(np.array([len(own) for own in coming])),
        stop_at=stop_at,
        stop_on=stop_on,
        arrivals=date_of(days),
    )


def _check(dated: int, target: int) -> None:
    if not dated:
        raise InputError("no-dates", "A forecast needs the dates of the interviews.")
    if not 1 <= target <= MOST_PEOPLE:
        raise InputError("bad-target", "The target must be from 1 to {most}.", most=MOST_PEOPLE)


def _open_weekdays(dates: Dates, today: np.datetime64) -> NDArray[np.bool_]:
    """A weekday is closed if nobody came on it, though five or more would have been expected."""
    days = np.arange(max(dates.min(), today - np.timedelta64(55, "D")), today + 1)
    monday = np.datetime64("1970-01-05")
    came = np.bincount((dates[dates >= days[0]] - monday).astype(int) % 7, minlength=7)
    passed = np.bincount((days - monday).astype(int) % 7, minlength=7)
    usual = came.sum() / max(passed[came > 0].sum(), 1)
    return np.asarray((came > 0) | (passed < 2) | (passed * usual < 5))


def _still_to_come(model: Returns, holders: Holders, rng: Rng) -> list[list[Visit]]:
    """In each run, the visits that the coupons now out will bring."""
    holders = holders.take((holders.age < model.longest) & (holders.issued > holders.returned))
    counts, due = model.yet_to_bring(holders, rng), model.due(holders.age)
    visits = []
    for own, passed, delays in zip(counts, due, model.delays, strict=True):
        delay = delays.cumsum().searchsorted(rng.uniform(passed.repeat(own), 1))
        days = np.maximum(delay - holders.age.repeat(own), 1)
        visits.append([(day, 0, 0) for day in days.tolist()])
    return visits


class _Strangers:
    """A crowd whose ties are unknown. What it runs short of shows in the drift of the wishes."""

    def __init__(self, delays: list[int]) -> None:
        self.coming = zip(delays, repeat(0))

    def invite(self, person: int, wish: int, is_seed: bool) -> Iterable[tuple[float, int]]:
        return islice(self.coming, wish)


def _going_on(
    model: Returns, coming: list[list[Visit]], coupons: int, stages: Floats, rng: Rng
) -> Work[tuple[Floats, Ints]]:
    """In each run, the day of each further interview, and how many of them needed coupons."""
    days = np.full((len(coming), len(stages)), np.inf)
    enough = np.zeros(len(coming), np.intp)
    for run, wishes in enumerate(model.wishes(stages, coupons, rng)):
        first = coming[run]
        delays = model.delays[run].cumsum().searchsorted(rng.random(wishes.sum()))
        came = recruit(_Strangers(delays.tolist()), first, wishes.tolist())
        days[run, : len(came)] = [visit[0] for visit in came]
        promised = len(first) + np.append(0, wishes.cumsum())
        enough[run] = promised.searchsorted(len(stages))
        if run % 50 == 0:
            yield Progress(run, len(coming))
    return days, enough


def _whole_days(days: Floats) -> Floats:
    """The start of the 80% range, the median and its end. Each tail is as near 10% as can be."""
    each, counts = np.unique(days, return_counts=True)
    by_then = counts.cumsum() / len(days)
    start = np.abs(by_then - counts / len(days) - _TAIL).argmin()
    end = np.abs(by_then - (1 - _TAIL)).argmin()
    middle = by_then.searchsorted(0.5)
    if np.isinf(days).mean() > _TAIL:
        end = np.intp(len(each) - 1)
    return np.asarray(each[[min(start, middle), middle, max(end, middle)]])


def _range(counts: Ints) -> tuple[int, int, int]:
    low, middle, high = np.quantile(counts, [_TAIL, 0.5, 1 - _TAIL], method="nearest").tolist()
    return low, middle, high


def _or_none(date: np.datetime64) -> np.datetime64 | None:
    return None if np.isnat(date) else date
