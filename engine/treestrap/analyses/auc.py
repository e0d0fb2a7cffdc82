"""The area under the ROC curve: how well a score tells a yes from a no."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import cycle
from typing import Annotated

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, logit, ndtri

from treestrap.analyses.base import Chart, Result
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.options import COUNTS_AS_YES, Against, Between, By
from treestrap.analyses.shared.wording import Facts, answer, plain
from treestrap.core.arrays import Bools, Floats
from treestrap.core.figure import COLOURS, GREY, Axis, Figure, Lines
from treestrap.core.messages import InputError
from treestrap.core.options import Option
from treestrap.core.spec import Level, Names
from treestrap.core.text import joined, tr
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.catalogue import DESIGN_BASED
from treestrap.methods.catalogue.references import Reference
from treestrap.methods.intervals.base import Draws, Interval, Limits
from treestrap.methods.intervals.score import wilson
from treestrap.methods.statistics.base import Batch, Evaluator, Statistic, Term
from treestrap.methods.statistics.moments import second_column
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.statistics.yes import usual_level
from treestrap.methods.subject import ranking
from treestrap.methods.weights.base import Units

_TRUTH = Option(
    tr("True condition"),
    "column",
    "category",
    tr("The column that says who really has the condition."),
)
_SCORE = Option(
    tr("Score"), "column", "number", tr("A measurement that should be higher in those who have it.")
)
_HANLEY_MCNEIL = Reference(
    "Hanley and McNeil 1982",
    "Hanley JA, McNeil BJ (1982). The meaning and use of the area under a receiver operating "
    "characteristic (ROC) curve. Radiology 143(1), 29–36.",
)
_QIN_HOTILOVAC = Reference(
    "Qin and Hotilovac 2008",
    "Qin G, Hotilovac L (2008). Comparison of non-parametric confidence intervals for the area "
    "under the ROC curve of a continuous-scale diagnostic test. Statistical Methods in Medical "
    "Research 17(2), 207–221.",
)


class _Area(Statistic):
    def __init__(self, sample: Sample) -> None:
        self.sample, truth, score = sample, sample.outcome, second_column(sample)
        yes = truth.code_of(str(sample.request.level))
        self.is_case = truth.codes[sample.people] == yes
        self.scores, self.rank = np.unique(sample.numbers(score), return_inverse=True)
        fewest = int(min(self.is_case.sum(), (~self.is_case).sum()))
        if not fewest:
            raise InputError(
                "constant-outcome",
                "“{column}” counts the same for everyone, so there is nothing to tell apart.",
                column=truth.name,
            )
        subject = ranking(truth.name, score, truth.levels[yes])
        self.terms = [Term(subject, sample, bounds=(0, 1), fewest=fewest)]

    def curve(self) -> tuple[Floats, Floats]:
        """The shares of false and of true positives, as the cut-off comes down."""

        def passed(among: Bools) -> Floats:
            weights = np.bincount(self.rank, self.sample.weights * among)[::-1]
            return np.append(0, weights.cumsum() / weights.sum())

        return passed(~self.is_case), passed(self.is_case)

    def bind(self, units: Units) -> Evaluator:
        return _Pairs(self, units)


class _Pairs(Evaluator):
    """Sums the weight at each score, for cases and for the others."""

    def __init__(self, area: _Area, units: Units) -> None:
        sample, shape = area.sample, (len(area.scores), len(units))
        unit = units.of[sample.people]
        weights = sample.weights / units.observed[unit]
        self.cases, self.others = (
            csr_array((weights[among], (area.rank[among], unit[among])), shape)
            for among in (area.is_case, ~area.is_case)
        )
        self.cost = 3 * len(area.scores)

    def __call__(self, counts: Floats) -> Batch:
        cases, others = self.cases @ counts.T, self.others @ counts.T
        return Batch(((cases * _share_below(others)).sum(axis=0) / cases.sum(axis=0))[:, None])

    def influence(self, counts: Floats) -> Floats:
        cases, others = self.cases @ counts.T, self.others @ counts.T
        area = self(counts).values[:, 0]
        of_cases = (_share_below(others) - area) / cases.sum(axis=0)
        of_others = (1 - _share_below(cases) - area) / others.sum(axis=0)
        return np.asarray(self.cases.T @ of_cases + self.others.T @ of_others).T[:, None]


def _share_below(weights: Floats) -> Floats:
    """At each score, with ties counting as half."""
    return np.asarray((weights.cumsum(axis=0) - weights / 2) / weights.sum(axis=0))


class _OnLogitScale(Estimator):
    @cached_property
    def limits(self) -> Interval:
        """An area near 1 varies more downwards than upwards, which even limits would miss."""
        own: Interval = super().limits

        def limits(draws: Draws, confidence: float) -> Limits:
            found, area = own(draws, confidence), draws.estimate
            if draws.sides or self.interval not in DESIGN_BASED:
                return found
            if area in (0, 1):  # no resample differs, so it counts as a share of the smaller group
                size, z = draws.term.fewest or 1, ndtri((1 + confidence) / 2)
                low, high = wilson(np.full(len(found.low), area), size, z)
                return replace(found, low=low, high=high)
            reach = (found.high - found.low) / 2 / (area * (1 - area))
            return replace(found, low=expit(logit(area) - reach), high=expit(logit(area) + reach))

        return limits


class Auc(Bootstrapped):
    statistic = "auc"
    label = tr("Area under the ROC curve")
    question = tr("How well does a score tell yes from no?")
    explanation = tr(
        "The chance that someone with the condition scores higher than someone without it."
    )
    topic = "relate"
    traits = ("smooth", "describes")

    of: Annotated[str | None, _TRUTH] = None
    level: Annotated[Level | None, replace(COUNTS_AS_YES, optional=True)] = None
    on: Annotated[Names, _SCORE] = ()
    by: By = None
    between: Between = None
    against: Against = None

    def make(self, sample: Sample) -> Statistic:
        return _Area(sample)

    def planned(self, survey: Survey) -> Plan:
        level = self.level or usual_level(survey.column(str(self.of)))
        if level is None:
            raise InputError(
                "incomplete", "Choose which answer of “{column}” to count (level).", column=self.of
            )
        return Plan([_OnLogitScale(survey, self.request().changed(level=level), self.make)])

    def topic_words(self) -> str:
        score = joined(", ", map(plain, self.on))
        return tr("{score} for {truth}", score=score, truth=super().topic_words())

    def noun(self, row: Row) -> str:
        return tr("the area under the ROC curve of {score}", score=plain(self.on[0]))

    def clause(self, facts: Facts) -> str:
        return tr(
            "{said}: this is the chance that someone with {answer} scores higher than someone "
            "without",
            said=super().clause(facts),
            answer=answer(facts.row),
        )

    def methods_text(self, result: Result) -> Iterator[str]:
        yield tr(
            "The area under the ROC curve counts ties as half ({area}). Its limits by Student’s t "
            "were found on the logit scale ({limits}).",
            area=_HANLEY_MCNEIL.cited,
            limits=_QIN_HOTILOVAC.cited,
        )

    def own_charts(self, result: Result, survey: Survey | None) -> dict[str, Chart]:
        # Each step of the curve is one person, so it is drawn only with the survey at hand.
        if survey is None:
            return {}
        explanation = tr("How many true and false positives each cut-off of the score would give.")
        return {"ROC": Chart(tr("ROC curve"), explanation, partial(self.figure, survey))}

    def figure(self, survey: Survey) -> Figure:
        part = self.plan(survey).parts[0]
        ends = np.array([0.0, 100.0])
        layers = [Lines(ends, ends, dashed=True, colour=GREY, label=tr("Chance"))]
        terms = [term for term in part.statistic.terms if term.fewest and not term.sides]
        for term, colour in zip(terms, cycle(COLOURS), strict=False):
            false, true = _Area(term.sample).curve()
            name = term.subject.group or self.on[0]
            layers.append(Lines(100 * false, 100 * true, 2, colour=colour, label=name))
        return Figure(
            tr("ROC curve"),
            layers,
            Axis(tr("False positives (%)"), limits=(-2, 102)),
            Axis(tr("True positives (%)"), limits=(-2, 102)),
        )
