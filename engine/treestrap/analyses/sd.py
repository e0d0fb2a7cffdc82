"""The standard deviation."""

from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.options import Against, Between, By, Compare, Measurement, Minus
from treestrap.analyses.shared.wording import plain
from treestrap.core.text import tr
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.moments import Spread
from treestrap.methods.statistics.sample import Sample


class StandardDeviation(Bootstrapped):
    statistic = "sd"
    label = tr("Standard deviation")
    question = tr("How much does it vary?")
    explanation = tr("How far the values typically lie from their mean.")
    topic = "spread"
    search_words = tr("SD, variance, spread")
    traits = ("smooth", "describes", "spread")

    of: Measurement = None
    minus: Minus = None
    by: By = None
    between: Between = None
    against: Against = None
    compare: Compare = "difference"

    def make(self, sample: Sample) -> Statistic:
        return Spread(sample)

    def noun(self, row: Row) -> str:
        return tr("the standard deviation of {column}", column=plain(row.term))
