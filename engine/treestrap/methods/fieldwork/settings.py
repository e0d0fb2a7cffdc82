"""What the supervisor says about the fieldwork. It is saved with the study."""

import re
from collections.abc import Sequence
from typing import Annotated

from pydantic import BeforeValidator, Field

from treestrap.core.spec import Names, Spec
from treestrap.data.columns.column import Column
from treestrap.data.design import as_pairs
from treestrap.data.formulas.durations import durations_of
from treestrap.data.survey import Survey
from treestrap.methods.diagnostics.indicator import question_names
from treestrap.methods.diagnostics.interview_columns import END, INTERVIEWER, START

MOST_FOLLOWED = 3
_MOST_INTERVIEWERS = 100
_ABOUT_PEOPLE = r"sex|gender|sexe|genre|sexo|género|стать|age|âge|edad|idade|вік|age.?group"
Target = Annotated[int, Field(ge=1, le=20_000)]


class FieldSettings(Spec):
    """None is left to a guess, and "" says that there is no such column."""

    # One for every site, or each site's own.
    target: Annotated[Target | tuple[tuple[str, Target], ...] | None, BeforeValidator(as_pairs)] = (
        None
    )
    valid_days: int | None = Field(default=None, ge=1, le=365)
    coupons: int | None = Field(default=None, ge=1, le=50)  # each, if no column lists them
    interviewer: str | None = None
    start: str | None = None
    end: str | None = None
    follow: Annotated[Names, Field(max_length=MOST_FOLLOWED)] | None = None

    def target_of(self, site: str | None) -> int | None:
        if isinstance(self.target, tuple):
            return {name.casefold(): n for name, n in self.target}.get((site or "").casefold())
        return self.target

    def with_guesses(self, survey: Survey, key_indicators: Sequence[str] = ()) -> "FieldSettings":
        columns = list(survey.table.columns.values())
        staff = (
            column.name
            for column in columns
            if re.search(INTERVIEWER, column.name, re.IGNORECASE)
            and column.kind != "date"
            and 1 < len(column.levels) <= min(_MOST_INTERVIEWERS, len(column) / 2)
        )
        guesses = {
            # A tablet's user name is the last resort.
            "interviewer": min(staff, key=lambda name: "user" in name.lower(), default=""),
            "start": _time_called(START, survey),
            "end": _time_called(END, survey),
            "follow": _to_follow(survey, key_indicators),
        }
        return self.changed(**{n: v for n, v in guesses.items() if getattr(self, n) is None})


def holds_times(column: Column) -> bool:
    return column.kind == "date" or durations_of(column) is not None


def _time_called(pattern: str, survey: Survey) -> str:
    return next((name for name in _called(pattern, survey) if holds_times(survey.column(name))), "")


def _called(pattern: str, survey: Survey) -> list[str]:
    """By the last part of the name, after a form's groups."""
    last = ((name, re.split(r"[/-]", name)[-1].strip("_ ")) for name in survey.table.columns)
    return [name for name, own in last if re.fullmatch(pattern, own, re.IGNORECASE)]


def _to_follow(survey: Survey, key_indicators: Sequence[str]) -> tuple[str, ...]:
    about_people = _called(_ABOUT_PEOPLE, survey)
    names = (*about_people, *filter(survey.has, key_indicators), *question_names(survey))
    fitting = (name for name in names if survey.column(name).kind in ("number", "category"))
    return tuple(dict.fromkeys(fitting))[:MOST_FOLLOWED]
