"""The total of a measurement in the population, or the number of people with an answer."""

from typing import Annotated

from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.options import Against, Between, By, Compare, Outcome
from treestrap.analyses.shared.wording import answer, plain
from treestrap.core.options import Option
from treestrap.core.spec import Level
from treestrap.core.text import tr
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.statistics.totals import Sum, check_totals
from treestrap.methods.statistics.yes import required_level

_COUNTING = Option(
    tr("Counting"),
    "level",
    help=tr("Counts the people with this answer. Without one, numbers are added up."),
    optional=True,
)


class Total(Bootstrapped):
    statistic = "total"
    label = tr("Total")
    question = tr("How much, or how many, in all?")
    explanation = tr("A weighted sum: the population's total, or its number with an answer.")
    topic = "size"
    search_words = tr("sum, weighted total, number of people, burden")
    traits = ("smooth", "describes", "total")

    of: Outcome = None
    level: Annotated[Level | None, _COUNTING] = None
    by: By = None
    between: Between = None
    against: Against = None
    compare: Compare = "difference"

    def make(self, sample: Sample) -> Statistic:
        return Sum(sample)

    def planned(self, survey: Survey) -> Plan:
        request, column = self.request(), survey.column(str(self.of))
        if column.kind != "number":
            request = request.changed(level=required_level(column, self.level))
        part = Estimator(survey, request, self.make)
        return Plan([part], check_totals(part.sample))

    def noun(self, row: Row) -> str:
        if row.about.outcome and row.about.outcome.level is not None:
            return tr("the total number with {answer}", answer=answer(row))
        return tr("the total of {column}", column=plain(row.term))
