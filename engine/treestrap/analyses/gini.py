"""The Gini coefficient: how unequally an amount is shared."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from treestrap.analyses.base import Result
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.options import Against, Between, By, Measurement
from treestrap.analyses.shared.wording import plain
from treestrap.core.arrays import Floats
from treestrap.core.messages import InputError
from treestrap.core.text import in_rows, tr
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.catalogue.references import Reference
from treestrap.methods.statistics.base import Batch, Evaluator, Statistic, Term
from treestrap.methods.statistics.moments import measurement
from treestrap.methods.statistics.ordered import Ordered
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.subject import Footing
from treestrap.methods.weights.base import Units

_DAVIDSON = Reference(
    "Davidson 2009",
    "Davidson R (2009). Reliable inference for the Gini index. Journal of Econometrics 150(1), "
    "30–40.",
)


class _Inequality(Statistic):
    def __init__(self, sample: Sample) -> None:
        self.sample, (subject, self.values) = sample, measurement(sample)
        if len(lines := sample.survey.lines(sample.people[self.values < 0])):
            raise InputError(
                "negative-amounts",
                "The Gini coefficient needs amounts of 0 or more, and “{column}” is negative in "
                "{lines}.",
                rows=lines,
                column=sample.outcome.name,
                lines=in_rows(lines),
            )
        self.terms = [Term(replace(subject, footing=Footing()), sample, bounds=(0, 1))]

    def bind(self, units: Units) -> Evaluator:
        return _Differences(Ordered(units, self.sample.people, self.sample.weights, self.values))


class _Differences(Evaluator):
    """Each gap between neighbouring values counts once for each pair of people that it parts."""

    def __init__(self, ordered: Ordered) -> None:
        self.ordered, self.cost = ordered, 4 * len(ordered.values)

    def _parts(self, counts: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        """The weight below each value and in all, the total amount, and the coefficient."""
        below, values, gaps = self.ordered.below(counts), self.ordered.values, self.ordered.gaps
        weight = below[:, -1:]
        above = weight - below
        total = weight * values[0] + (above @ gaps)[:, None]
        above *= below
        return below, weight, total, (above @ gaps)[:, None] / (weight * total)

    def __call__(self, counts: Floats) -> Batch:
        return Batch(self._parts(counts)[3])

    def influence(self, counts: Floats) -> Floats:
        below, weight, total, gini = self._parts(counts)
        # The influence of the least value, and then how it changes from each value to the next.
        pulls = np.empty_like(below)
        pulls[:, :1] = (1 - gini) / weight - (1 + gini) * self.ordered.values[0] / total
        np.multiply(below[:, :-1], 2 / (weight * total), out=pulls[:, 1:])
        pulls[:, 1:] -= (1 + gini) / total
        pulls[:, 1:] *= self.ordered.gaps[:-1]
        return self.ordered.weights.to_units(np.cumsum(pulls, axis=1, out=pulls))[:, None]


class Gini(Bootstrapped):
    statistic = "gini"
    label = tr("Gini coefficient")
    question = tr("How unequally is it shared?")
    explanation = tr("0 if everyone has the same amount, and near 1 if one person has it all.")
    topic = "spread"
    search_words = tr("inequality, concentration, income")
    traits = ("smooth", "describes", "spread")

    of: Measurement = None
    by: By = None
    between: Between = None
    against: Against = None

    def make(self, sample: Sample) -> Statistic:
        return _Inequality(sample)

    def noun(self, row: Row) -> str:
        return tr("the Gini coefficient of {column}", column=plain(row.term))

    def methods_text(self, result: Result) -> Iterator[str]:
        yield from super().methods_text(result)
        yield tr(
            "The Gini coefficient is half the mean difference between two people, divided by the "
            "mean, without a correction for small samples."
        )
        if any(row.interval == "studentized" for row in result.rows):
            yield tr("Its limits are studentized ({source}).", source=_DAVIDSON.cited)
