"""The mean on the scale of logarithms, as for titres and viral loads."""

import numpy as np

from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.options import Against, Between, By, Compare, Measurement
from treestrap.analyses.shared.wording import plain
from treestrap.core.messages import InputError
from treestrap.core.text import in_rows, tr
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.statistics.base import Statistic, Term
from treestrap.methods.statistics.combined import Combined
from treestrap.methods.statistics.moments import Average, Totals
from treestrap.methods.statistics.sample import Sample


class _OfLogarithms(Combined):
    def __init__(self, sample: Sample) -> None:
        self.sample, mean = sample, Average(sample)
        if len(lines := sample.survey.lines(sample.people[mean.values <= 0])):
            raise InputError(
                "not-positive",
                "A geometric mean needs values above 0, and “{column}” has others in {lines}. "
                "Give them a value, or use a median or a trimmed mean.",
                rows=lines,
                column=sample.outcome.name,
                lines=in_rows(lines),
            )
        mean.values = np.log(mean.values)
        self.parts = [mean]
        self.terms = [Term(mean.terms[0].subject, sample, bounds=(0, np.inf))]

    def formula(self, values: Totals) -> Totals:
        return np.exp(values)


class GeometricMean(Bootstrapped):
    statistic = "geometric-mean"
    label = tr("Geometric mean")
    question = tr("What is typical of values that vary many times over?")
    explanation = tr("The average on the scale of logarithms, as for viral loads and titres.")
    topic = "spread"
    search_words = tr("geometric, titre, viral load, logarithm, GMT")
    traits = ("smooth", "describes")

    of: Measurement = None
    by: By = None
    between: Between = None
    against: Against = None
    compare: Compare = "ratio"

    def make(self, sample: Sample) -> Statistic:
        return _OfLogarithms(sample)

    def noun(self, row: Row) -> str:
        return tr("the geometric mean of {column}", column=plain(row.term))
