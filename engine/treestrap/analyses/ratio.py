"""One column's total divided by another's."""

from typing import Annotated

import numpy as np

from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.options import Against, Between, By, Compare, Measurement
from treestrap.analyses.shared.wording import plain
from treestrap.core.options import Option
from treestrap.core.text import joined, tr
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.statistics.base import Evaluator, Statistic, Term
from treestrap.methods.statistics.moments import OfSums, weighted_sums
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.subject import summing
from treestrap.methods.weights.base import Units

_OVER = Option(
    tr("Divided by"), "column", "number", tr("The column whose total goes below the line.")
)


class _OfTotals(Statistic):
    def __init__(self, sample: Sample) -> None:
        self.sample, top, bottom = sample, sample.outcome.name, str(sample.request.over)
        self.columns = sample.numbers(top), sample.numbers(bottom)
        lowest = 0 if min(column.min() for column in self.columns) >= 0 else -np.inf
        subject = summing(top, bottom, name=joined(" ÷ ", [top, bottom]))
        self.terms = [Term(subject, sample, "ratio", bounds=(lowest, np.inf))]

    def bind(self, units: Units) -> Evaluator:
        sums = weighted_sums(self.sample, units, *self.columns)[:, 1:]
        return OfSums(sums, lambda totals: totals[:, :1] / totals[:, 1:])


class Ratio(Bootstrapped):
    statistic = "ratio"
    label = tr("Ratio of totals")
    question = tr("How much of one for each of another?")
    explanation = tr("The total of one column divided by the total of another.")
    search_words = tr("rate, per, cost per unit")
    traits = ("smooth", "describes")

    of: Measurement = None
    over: Annotated[str | None, _OVER] = None
    by: By = None
    between: Between = None
    against: Against = None
    compare: Compare = "difference"

    def make(self, sample: Sample) -> Statistic:
        return _OfTotals(sample)

    def noun(self, row: Row) -> str:
        top, bottom = plain(str(self.of)), plain(str(self.over))
        return tr("the ratio of total {top} to total {bottom}", top=top, bottom=bottom)
