"""The analyses whose intervals come from resamples."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, ClassVar, Literal

import numpy as np

from treestrap.analyses.base import Chart, Result
from treestrap.analyses.shared import decisions, experiments, interval_methods
from treestrap.analyses.shared.distribution import distribution
from treestrap.analyses.shared.question import Question
from treestrap.analyses.shared.steadying import settling
from treestrap.analyses.shared.wording import Facts
from treestrap.core.messages import InputError
from treestrap.core.options import Option
from treestrap.core.text import few, joined, tr
from treestrap.core.version import __version__
from treestrap.core.work import Progress, Work
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.replicates import InParts
from treestrap.methods.bootstrap.row import Estimates, Row
from treestrap.methods.bootstrap.run import drawing
from treestrap.methods.bootstrap.summary import summarise
from treestrap.methods.catalogue import SCHEMES
from treestrap.methods.catalogue.references import SOURCES
from treestrap.methods.catalogue.surveys import SEED_ADJUSTED
from treestrap.methods.diagnostics.results import with_serious_signs
from treestrap.methods.request import Method, Request, Trait
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.subject import Subject

DISTRIBUTION, SETTLING = (
    "Distribution",
    "Settling",
)  # the keys of their charts
_MOST_BESIDE = 1000  # replicates; the published bootstraps are slow, and are run with fewer
_BESIDE = Option(
    tr("Also show the interval of"),
    "choice",
    help=tr("Adds a published bootstrap's limits to the table, for readers who know RDS Analyst."),
    choices=(
        ("none", tr("(none)")),
        *((name, SCHEMES[name].label) for name in ("gile", "salganik", "baraff")),
    ),
    needs=("links",),
)


class Bootstrapped(Question, Method):
    """A plain analysis gives `make`. One of several parts gives `planned` instead."""

    traits: ClassVar[tuple[Trait, ...]]
    # For a method that it varies itself, the choices besides "auto" that it leaves.
    only: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    leads_with_first: ClassVar[bool] = False  # of several comparisons, the first is the headline
    keeps_parts: ClassVar[bool] = False  # its result holds them, for when it is edited

    beside: Annotated[Literal["none", "gile", "salganik", "baraff"], _BESIDE] = "none"

    @classmethod
    def inputs(cls) -> dict[str, Option]:
        own = super().inputs()
        last = own.pop("beside")
        return own if "resample" in cls.only else own | {"beside": last}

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
        """An `earlier` result lends its replicates, or those of its parts that are the same."""
        yield Progress(0, 1)
        plan = self._plan_after(survey, earlier)

        def summed_up(drawn: InParts) -> Result:
            return self.result(summarise(plan, drawn))

        if earlier and isinstance(earlier.drawn, InParts) and self._can_borrow(earlier):
            result = summed_up(earlier.drawn)
        else:
            result = yield from drawing(plan, summed_up)
        result = with_serious_signs(result, plan)
        if self.beside == "none" or "resample" in self.only:
            return result
        return (yield from self._with_published(result, survey, earlier))

    def _plan_after(self, survey: Survey, earlier: Result | None) -> Plan:
        plan = self.plan(survey)
        if not self.keeps_parts:
            return plan
        return replace(plan, finished=earlier.finished if earlier and earlier.is_complete else {})

    def _with_published(
        self, result: Result, survey: Survey, earlier: Result | None
    ) -> Work[Result]:
        """The same rows under a published bootstrap, with its own kind of limits."""
        published = self.changed(
            beside="none",
            resample=self.beside,
            interval="auto",
            weights="auto" if self.weights == SEED_ADJUSTED else self.weights,
            replicates=min(self.replicates, _MOST_BESIDE),
        )
        plan = published._plan_after(survey, earlier)
        work = drawing(plan, partial(summarise, plan))
        try:
            while True:  # its previews are not this result's
                yield replace(next(work), preview=None)
        except StopIteration as stop:
            found: Estimates = stop.value
        theirs = {row.about: (row.low, row.high) for row in found.rows}
        rows = []
        for row in result.rows:
            low, high = theirs.get(row.about, (None, None))
            rows.append(replace(row, beside_low=low, beside_high=high))
        return replace(result, rows=tuple(rows), finished={**result.finished, **found.finished})

    def _can_borrow(self, earlier: Result) -> bool:
        alike = earlier.analysis.changed(confidence=self.confidence, target=self.target)
        if isinstance(alike, Bootstrapped):
            alike = alike.changed(beside=self.beside)
        return alike == self and earlier.is_complete and earlier.version == __version__

    def headline(self, rows: Sequence[Row]) -> int:
        compared = [at for at, row in enumerate(rows) if row.about.role == "comparison"]
        if self.get("against") and compared:
            return experiments.clearest(rows, compared)
        if self.leads_with_first:
            return next(iter(compared), 0)
        return super().headline(rows)

    def comparison(self, facts: Facts, noun: str) -> str:
        return experiments.comparison_clause(facts, noun)

    def sentence(self, result: Result, index: int) -> str:
        said = super().sentence(result, index)
        if self.get("against") and index == result.headline:
            return joined(" ", [said, *experiments.about_the_arms(result, index)])
        return said

    def method_line(self, result: Result) -> str:
        return decisions.method_line(result, self)

    def methods_text(self, result: Result) -> Iterator[str]:
        yield from interval_methods.described(result, "quantile" in self.traits)
        yield from experiments.described(result)
        if any(row.beside_low is not None for row in result.rows):
            yield tr(
                "For comparison, tables also give the limits of the method “{method}” ({source}), "
                "from at most {count} replicates.",
                method=SCHEMES[self.beside].label,
                source=SOURCES[self.beside].cited,
                count=_MOST_BESIDE,
            )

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
        charts = (own or forest) | spread
        if survey and result.rows[index].low is not None:
            charts[SETTLING] = Chart(
                tr("Settling"),
                tr("The limits as replicates are added. Flat lines mean that there are enough."),
                lambda: settling(result, self.plan(survey), index),
            )
        return charts
