"""Poisson regression."""

from typing import Annotated

from treestrap.analyses.shared.models import Modelled
from treestrap.analyses.shared.options import By, Predictors
from treestrap.analyses.shared.wording import Facts, plain
from treestrap.core.arrays import Floats
from treestrap.core.messages import InputError
from treestrap.core.options import Option
from treestrap.core.text import in_rows, tr
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.newton import POISSON
from treestrap.methods.statistics.regression import Regression
from treestrap.methods.statistics.sample import Sample

_COUNT = Option(
    tr("Count"),
    "column",
    "number",
    tr("A column of whole numbers that says how often something happened."),
)


class _OfCounts(Regression):
    family, scale = POISSON, "log-rate"

    def read_outcome(self) -> tuple[Floats, None]:
        sample = self.sample
        counts = sample.numbers(sample.outcome.name)
        if (counts < 0).any():
            lines = sample.survey.lines(sample.people[counts < 0])
            raise InputError(
                "negative-count",
                "“{column}” is negative in {lines}, and a count cannot be.",
                rows=lines,
                column=sample.outcome.name,
                lines=in_rows(lines),
            )
        return counts, None


class Poisson(Modelled):
    statistic = "poisson"
    label = tr("Poisson regression")
    question = tr("What makes a count higher?")
    explanation = tr("How each predictor multiplies the expected number of events.")
    search_words = tr("rate ratio, counts, incidence")

    of: Annotated[str | None, _COUNT] = None
    on: Predictors = ()
    by: By = None

    def make(self, sample: Sample) -> Statistic:
        return _OfCounts(sample)

    def effect(self, facts: Facts, contrast: str) -> str:
        return tr(
            "the average {column} is {ratio} times as high {contrast} {interval}",
            column=plain(str(self.of)),
            ratio=facts.value,
            contrast=contrast,
            interval=facts.interval,
        )
