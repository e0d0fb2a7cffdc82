"""The indicator table: many columns, overall and in each breakdown."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated

from pydantic import BeforeValidator

from treestrap.analyses.base import Result
from treestrap.analyses.proportion import Proportion
from treestrap.analyses.share_or_mean import OfShareOrMean
from treestrap.analyses.shared.tables import BIAS, ERROR, VALID, Columns, estimates_sheet
from treestrap.analyses.shared.wording import Facts
from treestrap.core.messages import InputError
from treestrap.core.options import Option
from treestrap.core.sheet import Sheet
from treestrap.core.spec import Names
from treestrap.core.text import capitalised, in_quotes, joined, tr
from treestrap.data.formulas.domain import among, among_words
from treestrap.data.steps.compute import named_formulas
from treestrap.data.survey import Survey
from treestrap.data.table import find_name
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.plan import Plan, those_that_work

_INDICATORS = Option(
    tr("Indicators"),
    "columns",
    help=tr("The answers and measurements to estimate, each in its own rows."),
    first=3,
)
_BREAKDOWNS = Option(
    tr("Breakdowns"),
    "columns",
    "category",
    tr("Every indicator is also estimated within each group of these columns."),
    optional=True,
)


class IndicatorTable(OfShareOrMean):
    statistic = "indicators"
    label = tr("Indicator table")
    question = tr("How common is each of many things?")
    explanation = tr("One table of many indicators, overall and in each breakdown.")

    indicators: Annotated[Names, _INDICATORS] = ()
    breakdowns: Annotated[Names, _BREAKDOWNS] = ()
    # An indicator and a condition. An indicator with several has rows for each.
    denominators: Annotated[tuple[tuple[str, str], ...], BeforeValidator(named_formulas)] = ()

    def conditions(self) -> list[str]:
        return [*super().conditions(), *(condition for _, condition in self.denominators)]

    def planned(self, survey: Survey) -> Plan:
        for name in (*self.indicators, *self.breakdowns):
            survey.column(name)  # a wrong name is a wrong call, not a fault of one row
        for name, _ in self.denominators:
            if not find_name(name, self.indicators):
                raise InputError(
                    "not-an-indicator",
                    "“{column}” has a denominator, but is not one of the indicators.",
                    column=name,
                )
        return those_that_work(self._makers(survey))

    def _makers(self, survey: Survey) -> Iterator[tuple[str, Callable[[], Estimator]]]:
        for name in dict.fromkeys(self.indicators):
            conditions = [
                condition
                for indicator, condition in self.denominators
                if find_name(indicator, self.indicators) == name
            ]
            for condition in dict.fromkeys(conditions or [""]):
                yield from self._of_indicator(among(survey, condition), name, condition)

    def _of_indicator(
        self, survey: Survey, name: str, condition: str
    ) -> Iterator[tuple[str, Callable[[], Estimator]]]:
        whole = self.plain(survey, name)
        whom = condition and capitalised(among_words(condition))
        for own in whole.each_choice(survey) if isinstance(whole, Proportion) else [whole]:
            yield in_quotes(name), partial(own.estimator, survey, whom or tr("All"))
            for by in dict.fromkeys(self.breakdowns):
                if by != name:
                    part = tr("“{indicator}” by “{groups}”", indicator=name, groups=by)
                    label = joined(": ", [whom, by]) if whom else by
                    yield part, partial(own.changed(by=by).estimator, survey, label)

    def topic_words(self) -> str:
        words = joined(", ", [*self.indicators[:3], "…" if len(self.indicators) > 3 else ""])
        if self.breakdowns:
            return tr("{what} by {groups}", what=words, groups=joined(", ", self.breakdowns))
        return words

    def clause(self, facts: Facts) -> str:
        said = super().clause(facts)
        is_overall = self.breakdowns and not facts.row.about.groups
        return tr("overall, {said}", said=said) if is_overall else said

    def sheet(self, result: Result) -> Sheet:
        """A report's main table, which goes without the workings."""
        rows = result.rows
        names: Columns = {
            tr("Indicator"): [r.term for r in rows],
            tr("Group"): [r.group for r in rows],
        }
        are_valid = all(row.valid_replicates == result.drawn.count for row in rows)
        return estimates_sheet(result, names, [ERROR, BIAS, VALID] if are_valid else [ERROR, BIAS])
