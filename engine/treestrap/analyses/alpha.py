"""Cronbach's alpha: how well the items of a scale hang together."""

from collections.abc import Iterator
from itertools import compress
from typing import Annotated

import numpy as np

from treestrap.analyses.base import Result
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.options import Against, Between, By
from treestrap.analyses.shared.wording import plain
from treestrap.core.arrays import Floats
from treestrap.core.messages import InputError, warning
from treestrap.core.options import Option
from treestrap.core.spec import Names
from treestrap.core.text import column_words, few, quoted, tr
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.catalogue.references import Reference
from treestrap.methods.request import Request
from treestrap.methods.statistics.base import Evaluator, Statistic, Term
from treestrap.methods.statistics.links import Link
from treestrap.methods.statistics.moments import OfSums, Totals, spread, weighted_sums
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.subject import Factor, Footing, Subject, ranking
from treestrap.methods.weights.base import Units

_ITEMS = Option(
    tr("Items"), "columns", "number", tr("The questions that are added up to a score."), first=3
)
_CRONBACH = Reference(
    "Cronbach 1951",
    "Cronbach LJ (1951). Coefficient alpha and the internal structure of tests. Psychometrika "
    "16(3), 297–334.",
)
_BONETT = Reference(
    "Bonett 2002",
    "Bonett DG (2002). Sample size requirements for testing and estimating coefficient alpha. "
    "Journal of Educational and Behavioral Statistics 27(4), 335–340.",
)
_LOG_OF_REST = Link(lambda a: -np.log1p(-a), lambda z: -np.expm1(-z), lambda a: 1 / (1 - a))


class _Consistency(Statistic):
    def __init__(self, sample: Sample) -> None:
        self.sample, request = sample, sample.request
        names = [sample.survey.column(name).name for name in request.on]
        if len(set(names)) < max(len(names), 2):
            raise InputError("too-few-items", "Choose two or more different items.")
        items = np.array([sample.numbers(name) for name in names])
        self.items = items - np.average(items, axis=1, weights=sample.weights)[:, None]
        subjects = [ranking(names[0], tr("Cronbach’s alpha"))]
        self.drops_each = len(names) > 2 and not (request.by or request.compared_by)
        if self.drops_each:
            for name in names:
                words = tr("Without {item}", item=column_words(name))
                subjects.append(Subject(Factor(name), words, footing=Footing(), measure="without"))
        self.terms = [
            Term(subject, sample, "correlation", (-np.inf, 1), link=_LOG_OF_REST)
            for subject in subjects
        ]
        opposed = (self.items * (self.items.sum(axis=0) - self.items)) @ sample.weights < 0
        if opposed.any():
            said = warning(
                "opposed-items",
                "These items run against the others: {items}. If one is worded the other way "
                "round, reverse it first, or alpha is too low.",
                items=quoted(compress(names, opposed)),
            )
            self.messages = (said,)

    def series(self) -> Floats:
        return np.asarray(self.items.sum(axis=0))

    def bind(self, units: Units) -> Evaluator:
        items, count = self.items, len(self.items)
        scores = np.vstack(
            [items.sum(axis=0), *(items.sum(axis=0) - items if self.drops_each else ())]
        )
        columns = np.vstack([items, scores])

        def formula(totals: Totals) -> Totals:
            variances = spread(totals[:, :1], *np.hsplit(totals[:, 1:], 2))
            of_items, of_scores = variances[:, :count], variances[:, count:]
            everything = of_items.sum(axis=1, keepdims=True)
            summed = np.hstack([everything, everything - of_items])[:, : len(scores)]
            sizes = count - (np.arange(len(scores)) > 0)
            return np.where(of_scores == 0, np.nan, sizes / (sizes - 1) * (1 - summed / of_scores))

        return OfSums(weighted_sums(self.sample, units, *columns, *columns**2), formula)


class Alpha(Bootstrapped):
    statistic = "alpha"
    label = tr("Cronbach’s alpha")
    question = tr("Do the items of a scale hang together?")
    explanation = tr("The reliability of a score that adds up several questions, at most 1.")
    topic = "measure"
    search_words = tr("reliability, internal consistency, scale, questionnaire")
    traits = ("smooth", "describes")

    on: Annotated[Names, _ITEMS] = ()
    by: By = None
    between: Between = None
    against: Against = None

    def request(self) -> Request:
        return super().request().changed(of=next(iter(self.on), None))

    def make(self, sample: Sample) -> Statistic:
        return _Consistency(sample)

    def topic_words(self) -> str:
        return few(map(plain, self.on), most=3)

    def noun(self, row: Row) -> str:
        if row.about.measure == "without":
            return tr("Cronbach’s alpha without {item}", item=plain(str(row.of)))
        return tr("Cronbach’s alpha of the {count} items", count=len(self.on))

    def methods_text(self, result: Result) -> Iterator[str]:
        yield from super().methods_text(result)
        yield tr(
            "Reliability is Cronbach’s alpha ({alpha}), among those who answered every item. Its "
            "limits by Student’s t were found on the scale of log(1 − alpha) ({limits}).",
            alpha=_CRONBACH.cited,
            limits=_BONETT.cited,
        )
