"""What the analyses of size share: a site, and a place in its consensus."""

from dataclasses import replace
from typing import Annotated, Any, ClassVar

import numpy as np
from pydantic import Field

from treestrap.analyses.base import Result
from treestrap.analyses.shared.question import Question
from treestrap.core.messages import InputError, Message
from treestrap.core.options import Option
from treestrap.core.spec import Level
from treestrap.core.text import joined, tr
from treestrap.data.columns.doubts import require_settled
from treestrap.data.sites import inherited
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.population.size import Size
from treestrap.methods.subject import Factor, Footing, Subject

MOST_PEOPLE = 10**10
People = Annotated[int, Field(gt=0, le=MOST_PEOPLE)]
OUTSIDE = Footing(is_outside=True)


def people_option(label: str, help: str) -> Option:
    return Option(label, "number", help=help, optional=True)


BEST_GUESS = people_option(
    tr("Best guess"), tr("The prior median: the true size is as likely above it as below.")
)
UPPER_QUARTILE = people_option(
    tr("High guess"), tr("The prior's upper quartile: one chance in four that the size is above.")
)


class OfOneSite(Question):
    assumes: ClassVar[Message]  # in one line

    in_site: Level | None = None

    def short_name(self) -> str:
        """What tells it from the site's other estimates."""
        return self.label

    def main_row(self, result: Result) -> Row | None:
        """The site's size, if the result has just one to offer."""
        return result.rows[0]

    def title(self) -> str:
        heading, rest = self.heading(), super().title()
        separator = ": " if rest == heading else ", "
        return joined(separator, [rest, self.in_site])

    def within_site(self, survey: Survey) -> Survey:
        """With only the site's people included."""
        if not self.in_site:
            return survey
        if not (name := survey.design.site):
            raise InputError(
                "no-sites",
                "The analysis is about the site “{site}”, but no column of sites is declared.",
                site=self.in_site,
            )
        require_settled(survey.column(name).doubts)
        is_there = inherited(survey, name) == survey.column(name).code_of(self.in_site)
        whole = survey.whole and replace(survey.whole, included=survey.whole.included & is_there)
        return replace(survey, included=survey.included & is_there, whole=whole)

    def site_groups(self, survey: Survey) -> tuple[Factor, ...]:
        if not self.in_site or not survey.design.site:
            return ()
        column = survey.column(survey.design.site)
        return (Factor(column.name, column.levels[column.code_of(self.in_site)]),)

    def outside(self, name: str) -> Subject:
        """For a row that rests on what the user typed, and on no respondent."""
        return Subject(name=name, part=self.in_site or "", footing=OUTSIDE)

    def row(self, about: Subject, size: Size | None, n: int, **fields: Any) -> Row:
        if size and self.target is not None and size.low is not None:
            is_below = (size.high or np.inf) < self.target
            is_above = size.low > self.target
            fields["verdict"] = "below" if is_below else "above" if is_above else "unclear"
        return Row(about=about, n=n, **(size._asdict() if size else {}), **fields)


class SizeMethod(OfOneSite):
    """One way to estimate the size. The site's consensus draws on it."""

    trust: float = Field(default=1, ge=0, le=1)  # the consensus's confidence in it
