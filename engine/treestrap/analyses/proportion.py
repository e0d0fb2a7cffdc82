"""The share of people who gave an answer."""

from typing import Self

from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.options import (
    Against,
    Between,
    By,
    Category,
    CompareShares,
    Counting,
)
from treestrap.analyses.shared.wording import share_or_mean
from treestrap.core.text import tr
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.moments import Shares
from treestrap.methods.statistics.sample import Sample


class Proportion(Bootstrapped):
    statistic = "proportion"
    label = tr("Proportion")
    question = tr("How common is…?")
    explanation = tr("The share of people who gave an answer.")
    search_words = tr("prevalence, percentage, rate, coverage, frequency, Likert, target")
    traits = ("smooth", "describes", "share")

    of: Category = None
    level: Counting = None
    by: By = None
    between: Between = None
    against: Against = None
    compare: CompareShares = "difference"

    def make(self, sample: Sample) -> Statistic:
        return Shares(sample)

    def planned(self, survey: Survey) -> Plan:
        return Plan([each.estimator(survey) for each in self.each_choice(survey)])

    def each_choice(self, survey: Survey) -> list[Self]:
        """The answers of multiple choice overlap, so each is a proportion of its own."""
        if self.level is not None or self.between:
            return [self]
        options = survey.column(str(self.of)).options
        return [self.changed(level=option) for option in options] or [self]

    def noun(self, row: Row) -> str:
        return share_or_mean(row)
