"""The indicator table: many columns, overall and in each breakdown."""

from collections.abc import Hashable, Iterator
from functools import cache, partial
from typing import Annotated, Literal
from weakref import WeakValueDictionary

from treestrap.analyses.base import Chart, Result
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.entries import TableEntry
from treestrap.analyses.shared.grid import groups_as_columns, groups_as_rows
from treestrap.analyses.shared.indicator_parts import Maker, OfIndicators
from treestrap.analyses.shared.indicator_words import line_words
from treestrap.analyses.shared.table_charts import table_charts
from treestrap.analyses.shared.wording import Facts, plain
from treestrap.core.options import Option
from treestrap.core.sheet import Sheet
from treestrap.core.spec import Names
from treestrap.core.text import capitalised, column_words, few, in_quotes, joined, tr
from treestrap.data.formulas.domain import among, among_words
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.estimator import Estimator

_BREAKDOWNS = Option(
    tr("Breakdowns"),
    "columns",
    "category",
    tr("Every indicator is also estimated within each group of these columns."),
    optional=True,
)
_LAYOUT = Option(
    tr("Show the groups as"),
    "choice",
    help=tr("Rows suit many groups, and leave room for the sample's share and design effects."),
    choices=(("columns", tr("Columns")), ("rows", tr("Rows"))),
)

# A part that some result still holds is not made again, and so is known to be finished.
_in_use: WeakValueDictionary[Hashable, Estimator] = WeakValueDictionary()


class IndicatorTable(OfIndicators):
    statistic = "indicators"
    label = tr("Indicator table")
    question = tr("How common is each of many things?")
    explanation = tr("One table of many indicators, overall and in each breakdown.")
    topic = "tables"
    search_words = tr("prevalence, table 1, summary, characteristics, by site")
    keeps_parts = True

    breakdowns: Annotated[Names, _BREAKDOWNS] = ()
    layout: Annotated[Literal["columns", "rows"], _LAYOUT] = "columns"

    def parts_of(self, survey: Survey, entry: TableEntry, own: Bootstrapped) -> Iterator[Maker]:
        within = cache(partial(among, survey, entry.among))

        def make(by: str | None, label: str) -> Estimator:
            key = survey.whole or survey, survey.among, entry.among, own, by
            part = _in_use.get(key) or own.changed(by=by).estimator(within(), label)
            _in_use[key] = part
            return part

        name = column_words(entry.column)
        whom = entry.among and capitalised(among_words(entry.among))
        yield in_quotes(name), partial(make, None, whom or tr("All"))
        for by in dict.fromkeys(self.breakdowns):
            if by != entry.column:
                part = tr("“{indicator}” by “{groups}”", indicator=name, groups=column_words(by))
                yield part, partial(make, by, joined(": ", [whom, column_words(by)]))

    def topic_words(self) -> str:
        words = super().topic_words()
        if self.breakdowns:
            return tr("{what} by {groups}", what=words, groups=few(map(plain, self.breakdowns)))
        return words

    def clause(self, facts: Facts) -> str:
        said = super().clause(facts)
        is_overall = self.breakdowns and not facts.row.about.groups
        return tr("overall, {said}", said=said) if is_overall else said

    def overview(self, result: Result) -> str:
        """The first indicator, overall and across the first breakdown."""
        line = next(each for each in self.lines(result) if result.headline in each.rows.values())
        return line_words(result, line)

    def sheet(self, result: Result) -> Sheet:
        if self.layout == "rows" or self.beside != "none":
            return groups_as_rows(result, self.lines(result))
        return groups_as_columns(result, tr("Indicator"), self.lines(result))

    def charts(self, result: Result, survey: Survey | None, index: int) -> dict[str, Chart]:
        usual = super().charts(result, survey, index)
        return table_charts(usual, result, self.lines(result), index)
