"""Cohen's kappa: how far two ratings agree beyond chance."""

from collections.abc import Iterator
from typing import Annotated, Literal

import numpy as np

from treestrap.analyses.base import Result
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.options import Against, Between, By
from treestrap.analyses.shared.wording import Facts, plain
from treestrap.core.messages import InputError
from treestrap.core.options import Option
from treestrap.core.spec import Names
from treestrap.core.text import few, tr
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.catalogue.references import Reference
from treestrap.methods.statistics.base import Evaluator, Statistic, Term, refuse_overlapping
from treestrap.methods.statistics.links import FISHER
from treestrap.methods.statistics.moments import OfSums, Totals, second_column, weighted_sums
from treestrap.methods.statistics.ratings import ratings_of
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.subject import ranking, summing
from treestrap.methods.weights.base import Units

_FIRST = Option(tr("First rating"), "column", "category", tr("What one rater or test said."))
_SECOND = Option(
    tr("Second rating"), "column", "category", tr("What another said of the same people.")
)
_WEIGHTS = Option(
    tr("Credit for near misses"),
    "choice",
    help=tr("For categories in order: a disagreement counts by its steps, or by their square."),
    choices=(("none", tr("No credit")), ("linear", tr("Linear")), ("quadratic", tr("Quadratic"))),
)
_POWERS = {"none": 0, "linear": 1, "quadratic": 2}
_NAMES = {
    "none": tr("Cohen’s kappa"),
    "linear": tr("Kappa, linear weights"),
    "quadratic": tr("Kappa, quadratic weights"),
}
_COHEN = Reference(
    "Cohen 1960",
    "Cohen J (1960). A coefficient of agreement for nominal scales. Educational and Psychological "
    "Measurement 20(1), 37–46.",
)
_WEIGHTED = Reference(
    "Cohen 1968",
    "Cohen J (1968). Weighted kappa: nominal scale agreement with provision for scaled "
    "disagreement or partial credit. Psychological Bulletin 70(4), 213–220.",
)


class _Agreement(Statistic):
    def __init__(self, sample: Sample, weighting: str) -> None:
        self.sample = sample
        first, second = sample.outcome, sample.survey.column(second_column(sample))
        self.ratings = own = ratings_of(sample, (first, second), in_order=weighting != "none")
        self.messages, self.agree = own.messages, own.first == own.second
        if self.agree.all() and not np.ptp(own.first):
            raise InputError("constant-column", "Everyone has one rating, so there is no kappa.")
        steps = np.abs(np.subtract.outer(*[np.arange(own.count)] * 2))
        self.distance = (steps > 0) * (steps / steps.max()) ** _POWERS[weighting]
        ours, theirs = (np.bincount(r, sample.weights, own.count) for r in (own.first, own.second))
        stride = len(sample) ** 2 / float(ours @ self.distance @ theirs)
        same = summing(first.name, second.name, name=tr("Same rating"))
        kappa = ranking(first.name, _NAMES[weighting])
        self.terms = [
            Term(kappa, sample, "correlation", (-1, 1), link=FISHER, stride=stride),
            Term(same, sample, "share", (0, 1), int(self.agree.sum()), is_aside=True),
        ]

    def bind(self, units: Units) -> Evaluator:
        sample, own = self.sample, self.ratings
        apart = self.distance[own.first, own.second]
        margins = (
            units.tally(sample.people, each, own.count, sample.weights)
            for each in (own.first, own.second)
        )

        def formula(totals: Totals) -> Totals:
            (weight, seen, differing), (ours, theirs) = totals.T[:3], np.hsplit(totals[:, 3:], 2)
            by_chance = (ours @ self.distance * theirs).sum(axis=1) / weight
            return np.column_stack([1 - seen / by_chance, 1 - differing / weight])

        sums = weighted_sums(sample, units, apart, ~self.agree * 1.0)
        return OfSums(np.hstack([sums, *margins]), formula)


class Kappa(Bootstrapped):
    statistic = "kappa"
    label = tr("Cohen’s kappa")
    question = tr("Do two ratings agree?")
    explanation = tr("Agreement beyond chance: 0 for none, and 1 if they always agree.")
    topic = "measure"
    search_words = tr("agreement, raters, inter-rater reliability, weighted kappa")
    traits = ("smooth", "describes")

    of: Annotated[str | None, _FIRST] = None
    on: Annotated[Names, _SECOND] = ()
    kappa_weights: Annotated[Literal["none", "linear", "quadratic"], _WEIGHTS] = "none"
    by: By = None
    between: Between = None
    against: Against = None

    def make(self, sample: Sample) -> Statistic:
        return _Agreement(sample, self.kappa_weights)

    def planned(self, survey: Survey) -> Plan:
        refuse_overlapping(survey.column(str(self.of)))
        return super().planned(survey)

    def heading(self) -> str:
        return _NAMES[self.kappa_weights]

    def topic_words(self) -> str:
        return few(map(plain, filter(None, [self.of, *self.on])))

    def noun(self, row: Row) -> str:
        if self.kappa_weights == "none":
            return tr("kappa for {ratings}", ratings=self.topic_words())
        return tr("weighted kappa for {ratings}", ratings=self.topic_words())

    def clause(self, facts: Facts) -> str:
        if facts.row.scale != "share":
            return tr("{said}: 0 is chance, and 1 is full agreement", said=super().clause(facts))
        return tr(
            "the ratings {ratings} agree {estimate} of the time {interval}",
            ratings=self.topic_words(),
            estimate=facts.value,
            interval=facts.interval,
        )

    def methods_text(self, result: Result) -> Iterator[str]:
        yield from super().methods_text(result)
        yield tr(
            "Agreement is measured by kappa ({source}). Its limits by Student’s t were found on "
            "Fisher’s scale.",
            source=(_COHEN if self.kappa_weights == "none" else _WEIGHTED).cited,
        )
