"""A table of counts, in which each row stands for many people."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from treestrap.core.messages import InputError
from treestrap.core.text import in_rows
from treestrap.data.columns.doubts import require_settled
from treestrap.data.survey import Survey

MOST_PEOPLE = 20_000_000
_MOST_CELLS = 100_000_000
_spelled_out: WeakKeyDictionary[Survey, Survey] = WeakKeyDictionary()


def person_by_person(survey: Survey) -> Survey:
    """The survey with each row repeated for every person that it counts."""
    if not survey.design.counts:
        return survey
    if survey not in _spelled_out:
        rows = np.repeat(np.arange(len(survey)), _counts(survey, survey.design.counts))
        columns = {name: column.take(rows) for name, column in survey.table.columns.items()}
        if survey.design.successes:  # so that successes over counts is still their share
            name = survey.design.counts
            columns[name] = replace(columns[name], data=np.ones(len(rows)))
        table = replace(survey.table, columns=columns, lines=survey.table.lines[rows])
        _spelled_out[survey] = replace(
            survey, table=table, included=survey.included[rows], narrowing=None
        )
    return _spelled_out[survey]


def _counts(survey: Survey, name: str) -> list[int]:
    if survey.forest:
        raise InputError("options-conflict", "With links, each row is one person, not a count.")
    column = survey.column(name)
    require_settled(doubt for doubt in column.doubts if doubt.code != "missing-codes")
    counts = column.numbers
    if (unusable := ~((counts >= 0) & (counts % 1 == 0))).any():
        raise InputError(
            "bad-counts",
            "“{column}” must count people in whole numbers, and does not in {lines}.",
            rows=survey.lines(unusable),
            column=name,
            lines=in_rows(survey.lines(unusable)),
        )
    most = min(MOST_PEOPLE, _MOST_CELLS // len(survey.table.columns))
    if not 0 < counts.sum() <= most:
        raise InputError(
            "too-many-people",
            "“{column}” counts {count} people, and there must be from 1 to {most}.",
            column=name,
            count=int(counts.sum()),
            most=most,
        )
    return list(map(int, counts))
