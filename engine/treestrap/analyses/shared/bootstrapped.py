"""The analyses whose intervals come from resamples."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import ClassVar

import numpy as np

from treestrap.analyses.base import Chart, Result
from treestrap.analyses.shared import decisions, interval_methods
from treestrap.analyses.shared.distribution import distribution
from treestrap.analyses.shared.question import Question
from treestrap.analyses.shared.roles import peers
from treestrap.analyses.shared.steadying import settling
from treestrap.core.messages import InputError
from treestrap.core.text import few, tr
from treestrap.core.version import __version__
from treestrap.core.work import Progress, Work
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.replicates import Replicates
from treestrap.methods.bootstrap.run import drawing
from treestrap.methods.bootstrap.summary import summarise
from treestrap.methods.request import Method, Request, Trait
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.subject import Subject

DISTRIBUTION, SETTLING = "Distribution", "Settling"  # the keys of their charts


class Bootstrapped(Question, Method):
    """A plain analysis gives `make`. One of several parts gives `planned` instead."""

    traits: ClassVar[tuple[Trait, ...]]
    # For a method that it varies itself, the choices besides "auto" that it leaves.
    only: ClassVar[Mapping[str, tuple[str, ...]]] = {}

    def make(self, sample: Sample) -> Statistic:
        """The statistic, for everyone or for one group."""
        raise NotImplementedError

    def planned(self, survey: Survey) -> Plan:
        return Plan([self.estimator(survey)])

    def request(self) -> Request:
        shared = {name: value for name, value in self if name in Request.model_fields}
        return Request(traits=self.traits, **shared)

    def estimator(self, survey: Survey, label: str = "") -> Estimator:
        return Estimator(survey, self.request(), self.make, label)

    def checked(self, survey: Survey) -> Survey:
        survey = super().checked(survey)
        for option, allowed in self.only.items():
            is_column = option == "weights" and self.sampling(survey.design).weight_column
            if is_column or getattr(self, option) not in ("auto", *allowed):
                raise InputError(
                    "options-conflict",
                    "“{method}” varies the option {option} itself, and takes only {choices} for "
                    "it.",
                    method=self.label,
                    option=option,
                    choices=few(["auto", *allowed]),
                )
        return survey

    def plan(self, survey: Survey) -> Plan:
        survey = self.checked(survey)
        with np.errstate(all="ignore"):  # what cannot be estimated is NaN, and is reported as such
            plan = self.planned(survey)
        if not any(np.isfinite(part.estimates).any() for part in plan.parts):
            raise InputError(
                "no-estimate",
                "“{term}” cannot be estimated from these data: it divides by zero, or too few "
                "people have a value.",
                term=plan.parts[0].subjects[0].term,
            )
        return plan

    def subjects(self, survey: Survey) -> list[Subject]:
        return [subject for part in self.plan(survey).parts for subject in part.subjects]

    def analysing(self, survey: Survey, earlier: Result | None = None) -> Work[Result]:
        """An `earlier` result lends its replicates if they would come out the same."""
        yield Progress(0, 1)
        plan = self.plan(survey)

        def summed_up(drawn: Replicates) -> Result:
            return self.result(summarise(plan, drawn))

        if earlier and self._can_borrow(earlier):
            return summed_up(earlier.drawn)
        return (yield from drawing(plan, summed_up))

    def _can_borrow(self, earlier: Result) -> bool:
        alike = earlier.analysis.changed(confidence=self.confidence, target=self.target)
        is_at_hand = earlier.is_complete and earlier.drawn.is_in_memory
        return alike == self and is_at_hand and earlier.version == __version__

    def method_line(self, result: Result) -> str:
        return decisions.method_line(result, self)

    def methods_text(self, result: Result) -> Iterator[str]:
        return interval_methods.described(result, "quantile" in self.traits)

    def own_charts(self, result: Result, survey: Survey | None) -> dict[str, Chart]:
        """Those that stand in for the forest plot."""
        return {}

    def charts(self, result: Result, survey: Survey | None, index: int) -> dict[str, Chart]:
        own = self.own_charts(result, survey)
        forest = super().charts(result, survey, index) if len(result.rows) > 1 else {}
        spread = {
            DISTRIBUTION: Chart(
                tr("Distribution"),
                tr("The estimate in each resample (a replicate). Their spread gives the interval."),
                partial(distribution, result, index),
            )
        }
        if own:
            charts = own | spread
        else:
            charts = forest | spread if len(peers(result, index)) > 1 else spread | forest
        if survey and result.rows[index].low is not None:
            charts[SETTLING] = Chart(
                tr("Settling"),
                tr("The limits as replicates are added. Flat lines mean that there are enough."),
                lambda: settling(result, self.plan(survey), index),
            )
        return charts
