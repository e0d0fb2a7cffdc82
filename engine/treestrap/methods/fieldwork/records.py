"""When each person came, and what became of their coupons."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from treestrap.core.arrays import Bools, Floats, Ints
from treestrap.core.messages import Message, note, warning
from treestrap.core.text import date_words, in_rows
from treestrap.data.columns.column import Column
from treestrap.data.columns.doubts import require_settled
from treestrap.data.links.coupons import coupons_given
from treestrap.data.links.guess import interview_dates
from treestrap.data.survey import Survey
from treestrap.methods.diagnostics.indicator import forest_of
from treestrap.methods.fieldwork.settings import FieldSettings

WEEK = 7
_FIRST_MONDAY = 4  # in days since 1970
_LONGEST_PAUSE, _MOST_STRAYS = 60, 0.05  # in days, and as a share of the people
_LONGEST_LAST_PAUSE, _FEWEST_BEFORE = 10, 20  # days before one last interview, after so many
_LEAST_VALIDITY = 14


@dataclass(frozen=True, eq=False)
class Records:
    """Arrays have an entry for each person of the survey. Days are counted from 1970."""

    day: Floats  # NaN where it is not known
    issued: Ints
    returned: Ints
    valid_days: int
    messages: tuple[Message, ...]

    @property
    def has_dates(self) -> bool:
        return bool(np.isfinite(self.day).any())

    @property
    def today(self) -> float:
        """The day of the latest interview."""
        return float(np.fmax.reduce(self.day))

    @property
    def monday(self) -> float:
        """The day on which week 1 starts."""
        first = float(np.fmin.reduce(self.day))
        return first - (first - _FIRST_MONDAY) % WEEK

    def week_of(self, day: Floats | float) -> Floats:
        return np.asarray((day - self.monday) // WEEK + 1)

    @property
    def days_left(self) -> Floats:
        """For each person's coupons to come back."""
        return self.valid_days - (self.today - self.day)

    @property
    def expired(self) -> Ints:
        return (self.issued - self.returned) * (self.days_left < 0)

    @property
    def outstanding(self) -> Ints:
        return self.issued - self.returned - self.expired


def records_of(survey: Survey, settings: FieldSettings, counted: Bools) -> Records:
    forest = forest_of(survey)
    day, messages = _days(survey, settings, counted)
    if survey.design.issued:
        issued = coupons_given(survey.table, survey.design)
    else:
        each = settings.coupons or max(int(forest.recruit_counts.max()), 1)
        issued = np.maximum(each, forest.recruit_counts)
        messages.append(
            note(
                "coupons-each",
                "No column lists the coupons, so each person is taken to have had {count}.",
                count=each,
            )
        )
    valid_days = settings.valid_days or _guessed_validity(day, forest.recruiter)
    returned = np.minimum(forest.recruit_counts, issued)
    return Records(day, issued, returned, valid_days, tuple(messages))


def _guessed_validity(day: Floats, recruiter: Ints) -> int:
    """The whole weeks within which nearly all coupons have come back."""
    delays = (day - day[recruiter])[recruiter >= 0]
    delays = delays[delays >= 0]
    longest = np.quantile(delays, 0.99) if len(delays) else 0
    return max(WEEK * int(np.ceil(longest / WEEK)), _LEAST_VALIDITY)


def _date_column(survey: Survey, settings: FieldSettings) -> Column | None:
    if survey.design.date:
        return survey.column(survey.design.date)
    started = [survey.column(settings.start)] if settings.start else []
    return next(iter([*interview_dates(survey.table.columns.values()), *started]), None)


def _days(survey: Survey, settings: FieldSettings, counted: Bools) -> tuple[Floats, list[Message]]:
    column = _date_column(survey, settings)
    if column is not None:
        require_settled(column.doubts)
    if column is None or column.kind != "date" or not column.known[counted].any():
        said = warning(
            "no-dates",
            "Weeks, expired coupons and the forecast need the date of each interview. Choose its "
            "column in the design.",
        )
        return np.full(len(survey), np.nan), [said]
    day = np.floor(np.where(counted, column.numbers, np.nan))
    day[_strays(day)] = np.nan
    if not (undated := counted & np.isnan(day)).any():
        return day, []
    said = warning(
        "undated",
        "“{column}” is empty, or far from all other dates, in {lines}. Those people count as "
        "enrolled, but in no week.",
        rows=survey.lines(undated),
        column=column.name,
        lines=in_rows(survey.lines(undated)),
    )
    return day, [said]


def _strays(day: Floats) -> Bools:
    """One mistyped year must not become today."""
    days = np.sort(day[np.isfinite(day)])
    spells = np.split(days, np.flatnonzero(np.diff(days) > _LONGEST_PAUSE) + 1)
    few = max(_MOST_STRAYS * len(days), 1 if len(days) > 4 else 0)
    kept = [spell for spell in spells if len(spell) > few] or spells
    latest = kept[-1]
    if len(latest) > _FEWEST_BEFORE and latest[-1] - latest[-2] > _LONGEST_LAST_PAUSE:
        latest = latest[:-1]  # one mistyped month
    return np.asarray((day < kept[0][0]) | (day > latest[-1]))


def date_of(day: float) -> str:
    return str(np.datetime64(int(day), "D"))


def day_words(day: float) -> str:
    """As 5 Jan 2026, in the reader's language."""
    return date_words(date.fromisoformat(date_of(day)), "yMMMd")
