"""One site's degrees with the dates of their interviews, as SS-PSE needs them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from treestrap.core.arrays import Floats, Ints
from treestrap.core.messages import InputError, Message, note, warning
from treestrap.core.text import column_words
from treestrap.data.survey import Survey

_FEWEST_PEOPLE, _MOST_PEOPLE = 30, 20_000
_MOST_TIMES_MEDIAN = 10
_MOST_ON_ONE_DATE = 0.25


@dataclass(frozen=True, eq=False)
class Interviews:
    degrees: Floats
    dates: Floats
    messages: tuple[Message, ...]


def interviews_of(survey: Survey, people: Ints) -> Interviews:
    degree, date = (survey.column(str(n)) for n in (survey.design.degree, survey.design.date))
    usable = (degree.numbers[people] >= 0) & np.isfinite(date.numbers[people])
    degrees, dates = degree.numbers[people[usable]].clip(1), date.numbers[people[usable]]
    names: dict[str, Any] = {"degree": column_words(degree.name), "date": column_words(date.name)}
    if not _FEWEST_PEOPLE <= len(degrees) <= _MOST_PEOPLE:
        raise InputError(
            "sample-unfit",
            "SS-PSE needs from {fewest} to {most} people with a degree (“{degree}”) and a date "
            "(“{date}”). There are {count}.",
            fewest=_FEWEST_PEOPLE,
            most=_MOST_PEOPLE,
            count=len(degrees),
            **names,
        )
    if not np.ptp(dates):
        raise InputError(
            "no-order",
            "Everyone has the same date in “{date}”, so the order of the interviews is unknown.",
            date=names["date"],
        )
    if np.ptp(degrees) < 1:
        raise InputError(
            "degrees-alike",
            "Everyone has the same degree in “{degree}”, so the degrees say nothing of the size.",
            degree=names["degree"],
        )
    said = []
    if not usable.all():
        said.append(
            warning(
                "interviews-left-out",
                "{count} of {total} people are left out, as they have no degree (“{degree}”) or no "
                "date (“{date}”).",
                survey.lines(people[~usable]),
                count=int((~usable).sum()),
                total=len(people),
                **names,
            )
        )
    if np.unique(dates, return_counts=True)[1].max() > _MOST_ON_ONE_DATE * len(dates):
        said.append(
            warning(
                "coarse-order",
                "Over a quarter of the people share one date in “{date}”, so little of the order "
                "is known.",
                date=names["date"],
            )
        )
    most = max(round(_MOST_TIMES_MEDIAN * np.median(degrees)), 20)
    if (degrees > most).any():
        said.append(
            note(
                "degrees-capped",
                "Degrees above {most} are counted as {most}, so that a few cannot decide the size.",
                survey.lines(people[usable][degrees > most]),
                most=most,
            )
        )
    return Interviews(degrees.clip(max=most), dates, tuple(said))
