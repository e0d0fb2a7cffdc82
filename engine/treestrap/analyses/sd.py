"""The standard deviation."""

import numpy as np

from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.options import Against, Between, By, Compare, Measurement, Minus
from treestrap.analyses.shared.wording import plain
from treestrap.core.text import tr
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.statistics.base import Evaluator, Statistic, Term
from treestrap.methods.statistics.moments import OfSums, Totals, measurement, spread, weighted_sums
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.weights.base import Units


class _Spread(Statistic):
    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        subject, values = measurement(sample)
        self.centred = values - np.median(values)
        self.terms = [Term(subject, sample, bounds=(0, np.inf))]

    def bind(self, units: Units) -> Evaluator:
        def formula(totals: Totals) -> Totals:
            weight, x, xx, people = totals.T
            return np.asarray(np.sqrt(spread(weight, x, xx) * people / (people - 1)))[:, None]

        x = self.centred
        return OfSums(weighted_sums(self.sample, units, x, x * x, 1 / self.sample.weights), formula)


class StandardDeviation(Bootstrapped):
    statistic = "sd"
    label = tr("Standard deviation")
    question = tr("How much does it vary?")
    explanation = tr("How far the values typically lie from their mean.")
    traits = ("smooth", "describes", "spread")

    of: Measurement = None
    minus: Minus = None
    by: By = None
    between: Between = None
    against: Against = None
    compare: Compare = "difference"

    def make(self, sample: Sample) -> Statistic:
        return _Spread(sample)

    def noun(self, row: Row) -> str:
        return tr("the standard deviation of {column}", column=plain(row.term))
