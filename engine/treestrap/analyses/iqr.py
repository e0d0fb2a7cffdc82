"""The interquartile range."""

from dataclasses import replace

import numpy as np

from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.options import Against, Between, By, Compare, Measurement, Minus
from treestrap.analyses.shared.wording import plain
from treestrap.core.text import tr
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.statistics.base import Statistic, Term
from treestrap.methods.statistics.combined import Combined
from treestrap.methods.statistics.moments import Totals, measurement
from treestrap.methods.statistics.quantile import Quantile
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.subject import Footing


class _MiddleHalf(Combined):
    def __init__(self, sample: Sample) -> None:
        self.sample, (subject, _) = sample, measurement(sample)
        self.parts = [Quantile(sample, 0.25), Quantile(sample, 0.75)]
        self.terms = [Term(replace(subject, footing=Footing()), sample, bounds=(0, np.inf))]

    def formula(self, values: Totals) -> Totals:
        return np.diff(values)


class InterquartileRange(Bootstrapped):
    statistic = "iqr"
    label = tr("Interquartile range")
    question = tr("How widely does the middle half spread?")
    explanation = tr("The distance from the lower quartile to the upper one.")
    topic = "spread"
    search_words = tr("IQR, quartiles, spread")
    traits = ("describes",)

    of: Measurement = None
    minus: Minus = None
    by: By = None
    between: Between = None
    against: Against = None
    compare: Compare = "difference"

    def make(self, sample: Sample) -> Statistic:
        return _MiddleHalf(sample)

    def noun(self, row: Row) -> str:
        return tr("the interquartile range of {column}", column=plain(row.term))
