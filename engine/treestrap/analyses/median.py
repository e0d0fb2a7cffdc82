"""The median."""

from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.options import Against, Between, By, Compare, Measurement, Minus
from treestrap.analyses.shared.wording import plain
from treestrap.core.text import tr
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.quantile import Quantile
from treestrap.methods.statistics.sample import Sample


class Median(Bootstrapped):
    statistic = "median"
    label = tr("Median")
    question = tr("What is the typical…?")
    explanation = tr("The middle value: half the people lie below it and half above.")
    search_words = tr("middle, typical, Mann–Whitney, waiting time")
    traits = ("describes", "quantile")

    of: Measurement = None
    minus: Minus = None
    by: By = None
    between: Between = None
    against: Against = None
    compare: Compare = "difference"

    def make(self, sample: Sample) -> Statistic:
        return Quantile(sample)

    def noun(self, row: Row) -> str:
        return tr("the median of {column}", column=plain(row.term))
