"""How one site's enrolment will go on, from how its coupons have come back so far."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice, repeat

import numpy as np

from treestrap.core.arrays import Bools, Ints
from treestrap.core.messages import InputError
from treestrap.core.work import Progress, Work
from treestrap.methods.simulation.populations import Rng
from treestrap.methods.simulation.recruitment import Visit, recruit
from treestrap.methods.simulation.returns import Holders, Returns, fit_returns
from treestrap.methods.simulation.week import Dates, Week

MOST_PEOPLE = 20_000
_TAIL = 0.1  # on each side of an 80% range
_LONGEST = 90  # days after which a coupon without a last day is given up
_NEVER = np.datetime64("9999-01-01")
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
    arrivals: Dates  # in each run, the date of each further interview; far off once it has died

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
    week = Week.of(dates[dated], today)
    now = week.last_tick(np.array([today]))[0]
    age = now - week.some_tick(np.where(dated, dates, today), rng)
    delays = _delays(age, dated, recruiter)
    # A site that has taken a coupon past its last day may do so again.
    valid = round(min(validity or _LONGEST, _LONGEST) * week.ticks_a_day)
    longest = int(delays.max(initial=max(valid, 1)))

    returned = np.bincount(recruiter[recruiter >= 0], minlength=enrolled)
    issued, whole = np.maximum(issued, returned), max(target, enrolled)
    since = np.sort(age[dated]).searchsorted(age)  # how many have come since each person's day
    holders = Holders(age, -since / whole, recruiter < 0, issued, returned).take(dated)
    model = fit_returns(holders, delays, longest, runs, rng)
    each = round(np.median(holders.issued[np.argsort(holders.age, kind="stable")[:_RECENT]]))

    needed = max(target - enrolled, 0)
    coming = _still_to_come(model, holders, rng)
    wishes = model.wishes(np.arange(needed) / whole, each, rng)
    ticks = yield from _going_on(model, coming, wishes, rng)
    arrivals = np.where(ticks < 0, _NEVER, week.date_of(now + ticks))
    ends = arrivals[:, -1] if needed else np.sort(dates[dated])[:target][-1:].repeat(runs)
    earliest, finish, latest = _date_range(ends)
    stop_at = stop_on = None
    if finish is not None:
        more = _last_to_need_coupons(coming, wishes, ends != _NEVER)
        stop_at = enrolled + more
        stop_on = _date_range(arrivals[:, more - 1])[1] if more else today
    return Forecast(
        enrolled=enrolled,
        target=target,
        return_rate=float(model.rates(np.zeros(1)).mean()),
        delay=float((model.delays.mean(axis=0).cumsum() < 0.5).sum() / week.ticks_a_day),
        coupons_each=each,
        closed=week.closed,
        finish=finish,
        earliest=earliest,
        latest=latest,
        dying_out=float((ends == _NEVER).mean()),
        still_to_come=_range(np.array([len(own) for own in coming])),
        stop_at=stop_at,
        stop_on=stop_on,
        arrivals=arrivals,
    )


def _check(dated: int, target: int) -> None:
    if not dated:
        raise InputError("no-dates", "A forecast needs the dates of the interviews.")
    if not 1 <= target <= MOST_PEOPLE:
        raise InputError("bad-target", "The target must be from 1 to {most}.", most=MOST_PEOPLE)


def _delays(age: Ints, dated: Bools, recruiter: Ints) -> Ints:
    """From each coupon's issue to its return, where both dates are known and can be right."""
    timed = (recruiter >= 0) & dated & dated[recruiter]
    delays = (age[recruiter] - age)[timed]
    return np.asarray(delays[(delays >= 0) & (delays <= _LONGEST)])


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


def _going_on(model: Returns, coming: list[list[Visit]], wishes: Ints, rng: Rng) -> Work[Ints]:
    """In each run, the ticks from now to each further interview; -1 once the chains have died."""
    ticks = np.full(wishes.shape, -1)
    for run, (first, own) in enumerate(zip(coming, wishes, strict=True)):
        delays = model.delays[run].cumsum().searchsorted(rng.random(own.sum()))
        came = recruit(_Strangers(delays.tolist()), first, own.tolist())
        ticks[run, : len(came)] = [visit[0] for visit in came]
        if run % 50 == 0:
            yield Progress(run, len(coming))
    return ticks


def _last_to_need_coupons(coming: list[list[Visit]], wishes: Ints, finishes: Bools) -> int:
    """How many more must get coupons for nine in ten of the runs that finish to do so still."""
    promised = np.column_stack([list(map(len, coming)), wishes]).cumsum(axis=1)
    enough = (promised < wishes.shape[1]).sum(axis=1)
    return int(np.quantile(enough[finishes], 1 - _TAIL, method="higher"))


def _date_range(dates: Dates) -> list[np.datetime64 | None]:
    """The start of the 80% range, the median and its end. Each tail is as near 10% as can be."""
    each, counts = np.unique(dates, return_counts=True)
    by_then = counts.cumsum() / len(dates)
    middle = int(by_then.searchsorted(0.5))
    start = int(np.abs(by_then - counts / len(dates) - _TAIL).argmin())
    end = int(np.abs(by_then - (1 - _TAIL)).argmin())
    if (dates == _NEVER).mean() > _TAIL:
        end = len(each) - 1
    chosen = each[[min(start, middle), middle, max(end, middle)]]
    return [None if date == _NEVER else date for date in chosen]


def _range(counts: Ints) -> tuple[int, int, int]:
    low, middle, high = np.quantile(counts, [_TAIL, 0.5, 1 - _TAIL], method="nearest").tolist()
    return low, middle, high
