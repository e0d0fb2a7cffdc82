"""Linear regression."""

from treestrap.analyses.shared.models import Modelled
from treestrap.analyses.shared.options import By, Measurement, Predictors
from treestrap.analyses.shared.wording import Facts, plain
from treestrap.core.text import later, tr
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.regression import LeastSquares
from treestrap.methods.statistics.sample import Sample


class Linear(Modelled):
    statistic = "linear"
    label = tr("Linear regression")
    question = tr("What makes a measurement larger?")
    explanation = tr("How much each predictor changes the average, with the others held fixed.")
    search_words = tr("least squares, OLS, slope, ANCOVA")

    of: Measurement = None
    on: Predictors = ()
    by: By = None

    def make(self, sample: Sample) -> Statistic:
        return LeastSquares(sample)

    def effect(self, facts: Facts, contrast: str) -> str:
        values = {
            "column": plain(str(self.of)),
            "size": facts.size,
            "contrast": contrast,
            "interval": facts.bracket(later("({level} interval for the change {limits})")),
        }
        if facts.is_negative:
            return tr("the average {column} is {size} lower {contrast} {interval}", **values)
        return tr("the average {column} is {size} higher {contrast} {interval}", **values)
