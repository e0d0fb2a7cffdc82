"""The mean of a measurement, or of the differences within pairs."""

from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.options import Against, Between, By, CompareMeans, Measurement, Minus
from treestrap.analyses.shared.wording import share_or_mean
from treestrap.core.text import tr
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.moments import Average
from treestrap.methods.statistics.sample import Sample


class Mean(Bootstrapped):
    statistic = "mean"
    label = tr("Mean")
    question = tr("What is the average…?")
    explanation = tr("The total of a measurement divided by the number of people.")
    search_words = tr(
        "average, t test, paired, difference, effect size, Hedges’ g, Cohen’s d, target"
    )
    traits = ("smooth", "describes", "mean")

    of: Measurement = None
    minus: Minus = None
    by: By = None
    between: Between = None
    against: Against = None
    compare: CompareMeans = "difference"

    def make(self, sample: Sample) -> Statistic:
        return Average(sample)

    def noun(self, row: Row) -> str:
        return share_or_mean(row)
