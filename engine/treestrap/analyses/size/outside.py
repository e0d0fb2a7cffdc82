"""Estimates that were made elsewhere: typed in, or the rows of a file."""

from typing import Self

import numpy as np
from pydantic import Field

from treestrap.analyses.size.base import MOST_PEOPLE
from treestrap.core.arrays import Bools, Ints
from treestrap.core.messages import InputError
from treestrap.core.spec import Spec
from treestrap.core.text import in_rows, quoted, tr
from treestrap.data.columns.doubts import require_settled
from treestrap.data.survey import Survey
from treestrap.data.table import find_name

LEVEL = 0.95  # of their limits
_NUMBERS = ("estimate", "low", "high")
_NAMES = ("name", "method", "source")
_MOST_ESTIMATES = 100


class Outside(Spec):
    called: str = ""
    estimate: float | None = None
    low: float | None = None
    high: float | None = None
    trust: float = Field(default=1, ge=0, le=1)

    def checked(self, number: int) -> Self:
        """With a name, even if it was given none."""
        name = self.called or tr("Estimate {number}", number=number)
        if self.estimate is None or self.low is None or self.high is None:
            raise InputError(
                "incomplete", "“{name}” needs an estimate, a low and a high limit.", name=name
            )
        is_in_order = 1 <= self.low <= self.estimate <= self.high <= MOST_PEOPLE
        if not is_in_order or self.low == self.high:
            raise InputError(
                "limits-disordered",
                "“{name}” must count people, with its estimate between a low limit of at least 1 "
                "and a higher high limit.",
                name=name,
            )
        return self.model_copy(update={"called": name})


def holds_estimates(survey: Survey) -> bool:
    return all(find_name(name, survey.table.columns) for name in _NUMBERS)


def estimates_in(survey: Survey, site: str | None) -> list[Outside]:
    """A row for each. With a column of sites, only those of one."""
    rows = np.flatnonzero(survey.included & _is_at(survey, site))
    if len(rows) > _MOST_ESTIMATES:
        raise InputError(
            "too-many-estimates",
            "A consensus takes at most {most} estimates.",
            most=_MOST_ESTIMATES,
        )
    numbers = np.column_stack([_numbers(survey, name, rows) for name in _NUMBERS]).tolist()
    names = next((survey.column(name) for name in _NAMES if survey.has(name)), None)
    return [
        Outside(
            called=names.cell(int(row)) if names else "",
            trust=trust,
            **dict(zip(_NUMBERS, own, strict=True)),
        )
        for row, own, trust in zip(rows, numbers, _trusts(survey, rows), strict=True)
    ]


def _is_at(survey: Survey, site: str | None) -> Bools:
    name = survey.design.site or "site"
    if not survey.has(name) and not site:
        return np.ones(len(survey), bool)
    sites = survey.column(name)
    if site:
        return np.asarray(sites.codes == sites.code_of(site))
    if len(np.unique(sites.codes[survey.included])) > 1:
        raise InputError(
            "which-site",
            "The estimates are of several sites ({sites}). Say which one (--in-site).",
            sites=quoted(sites.levels),
        )
    return np.ones(len(survey), bool)


def _numbers(survey: Survey, name: str, rows: Ints) -> list[float]:
    column = survey.column(name)
    require_settled(column.doubts, "amounts")
    if len(gaps := survey.lines(rows[np.isnan(column.numbers[rows])])):
        raise InputError(
            "not-numbers",
            "“{column}” has no number in {lines}.",
            gaps,
            column=column.name,
            lines=in_rows(gaps),
        )
    return list(map(float, column.numbers[rows]))


def _trusts(survey: Survey, rows: Ints) -> list[float]:
    """Shares, or percentages if none of them could be a share."""
    trusts = np.array(_numbers(survey, "confidence", rows))
    if (trusts[trusts != 0] > 1).all():
        trusts /= 100
    if ((trusts < 0) | (trusts > 1)).any():
        raise InputError(
            "bad-confidence",
            "Each confidence must be from 0 to 1, or else each a percentage up to 100.",
        )
    return list(map(float, trusts))
