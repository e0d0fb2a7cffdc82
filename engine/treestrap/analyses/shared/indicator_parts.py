"""The base of tables of indicators: what is estimated of each, and among whom."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated, ClassVar

from treestrap.analyses.base import Result
from treestrap.analyses.mean import Mean
from treestrap.analyses.median import Median
from treestrap.analyses.proportion import Proportion
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.entries import Decimals, OfEntries, Summaries, TableEntry, Texts
from treestrap.analyses.shared.grid import Line
from treestrap.analyses.shared.indicator_lines import indicator_lines
from treestrap.analyses.shared.pooling_note import how_pooled
from treestrap.analyses.shared.wording import plain, share_or_mean
from treestrap.core.arrays import Bools
from treestrap.core.options import Option
from treestrap.core.spec import Names
from treestrap.core.text import column_words, joined, tr, tr_count
from treestrap.data.columns.answer_words import is_no, is_no_answer, is_yes
from treestrap.data.columns.column import Column
from treestrap.data.survey import Survey
from treestrap.data.table import find_name
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.plan import Plan, those_that_work
from treestrap.methods.bootstrap.row import Estimates, Row
from treestrap.methods.request import Trait
from treestrap.methods.statistics.yes import usual_level

Maker = tuple[str, Callable[[], Estimator]]  # a part's name, and how to make it
_MOST_IN_TITLE = 3
_FEWEST_TOLD = 25
_FEW_SKIPPED = 0.05  # as when some gave no consent; more than this makes another denominator
_INDICATORS = Option(
    tr("Indicators"),
    "columns",
    help=tr("The answers and measurements to estimate, each in its own rows."),
    first=3,
)


def usual_answer(column: Column) -> str | None:
    """The yes of a yes and a no, beside which there may be such as "Indeterminate"."""
    real = [level for level in column.levels if not is_no_answer(level)]
    yes = list(filter(is_yes, real))
    if len(real) == 2 and len(yes) == 1 and any(map(is_no, real)):
        return yes[0]
    return usual_level(column)


def is_measured(entry: TableEntry, column: Column) -> bool:
    """Whether it gets a mean or a median, and not shares."""
    if entry.summary:
        return entry.summary != "shares"
    return not entry.answers and column.kind == "number" and not column.has_categories


class OfIndicators(OfEntries):
    listing = "indicators"
    traits: ClassVar[tuple[Trait, ...]] = ("smooth", "describes", "mean")

    indicators: Annotated[Names, _INDICATORS] = ()
    denominators: Texts = ()
    answers: Texts = ()
    summaries: Summaries = ()
    headings: Texts = ()
    decimals: Decimals = ()

    def parts_of(self, survey: Survey, entry: TableEntry, own: Bootstrapped) -> Iterator[Maker]:
        """The parts for one answer or summary, of which `own` is the analysis."""
        raise NotImplementedError

    def planned(self, survey: Survey) -> Plan:
        plan = those_that_work(
            maker
            for entry in self.entries()
            for own in self._analyses(survey, entry)
            for maker in self.parts_of(survey, entry, own)
        )
        columns = list(map(survey.column, self.indicators))
        said = (*plan.messages, *how_pooled(plan.parts))
        return Plan(plan.parts, said, partial(_as_in_form, columns, survey.included))

    def lines(self, result: Result) -> list[Line]:
        return indicator_lines(result, self.entries())

    def noun(self, row: Row) -> str:
        medians = (entry.column for entry in self.entries() if entry.summary == "median")
        if row.of and find_name(row.of, list(medians)):
            return tr("the median of {column}", column=plain(row.of))
        return share_or_mean(row)

    def topic_words(self) -> str:
        if len(self.indicators) > _MOST_IN_TITLE:
            return tr_count("{count} indicator", "{count} indicators", len(self.indicators))
        return joined(", ", map(column_words, self.indicators))

    def _analyses(self, survey: Survey, entry: TableEntry) -> list[Bootstrapped]:
        """Each with this one's methods."""
        column = survey.column(entry.column)
        options = {field: value for field, value in self if field in Mean.model_fields}
        options |= {"of": entry.column, "by": None}
        if is_measured(entry, column):
            return [(Median if entry.summary == "median" else Mean)(**options)]
        for answer in entry.answers if len(column.levels) > 1 else ():
            column.codes_with(answer)  # a wrong answer is a wrong call, as a wrong name is
        shares = [Proportion(**options, level=each) for each in entry.answers]
        return [*(shares or Proportion(**options, level=usual_answer(column)).each_choice(survey))]


def _as_in_form(columns: list[Column], included: Bools, found: Estimates) -> Estimates:
    sections = {column.name: column.notation.section for column in columns}
    # Of a handful of people, it would tell how they answered the question before.
    people = included if included.sum() >= _FEWEST_TOLD else slice(None)
    skipped = (each.name for each in columns if each.not_asked[people].mean() > _FEW_SKIPPED)
    return replace(found, basis=replace(found.basis, sections=sections, skipped=tuple(skipped)))
