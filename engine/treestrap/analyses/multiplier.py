"""The multiplier estimate of population size: a service's count ÷ the share who used it."""

from dataclasses import replace
from functools import cached_property, partial
from typing import Annotated

import numpy as np
from pydantic import Field

from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.options import COUNTS_AS_YES
from treestrap.analyses.shared.wording import Facts
from treestrap.core.messages import InputError, note
from treestrap.core.options import Option
from treestrap.core.spec import Level
from treestrap.core.text import tr
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.intervals.base import Draws, Interval, Limits
from treestrap.methods.intervals.fallback import working
from treestrap.methods.statistics.base import Evaluator, Term
from treestrap.methods.statistics.moments import OfSums, Shares, Totals
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.weights.base import Units

_USED = Option(
    tr("Used the service"),
    "column",
    "category",
    tr("The column that says who used the service whose users were counted."),
)
_COUNTED = Option(
    tr("People the service counted"),
    "number",
    help=tr("How many different people the service's own records hold."),
)
_ASSUMES = note(
    "multiplier-assumes",
    "The service count is taken as exact. It must count each person once, only members of the "
    "population, and cover the same area and period as the survey's question.",
)


class _Size(Shares):
    """The population size, and then the share that it rests on."""

    def __init__(self, sample: Sample, served: int) -> None:
        super().__init__(sample)
        self.served, share = served, self.terms[0]
        if not share.count:
            raise InputError(
                "nobody-served",
                "Nobody in the survey has {term}, so the count cannot be divided by their share.",
                term=share.subject.term,
            )
        if share.count > served:
            raise InputError(
                "count-too-small",
                "The service count ({served}) is smaller than the number of respondents with "
                "{term} ({count}).",
                served=served,
                term=share.subject.term,
                count=share.count,
            )
        subject = replace(share.subject, name=tr("Population size"))
        size = Term(subject, sample, bounds=(served, np.inf), fewest=share.count)
        self.terms = [size, share]

    def bind(self, units: Units) -> Evaluator:
        sums = units.tally(self.sample.people, self.classes, 2, self.sample.weights)

        def formula(totals: Totals) -> Totals:
            share = totals[:, 0] / totals.sum(axis=1)
            return np.column_stack([self.served / share, share])

        return OfSums(sums, formula)


class _TurnedOver(Estimator):
    @cached_property
    def limits(self) -> Interval:
        """The size's limits are the share's, turned over, so that the two always agree."""
        own: Interval = super().limits
        served = self.statistic.terms[0].bounds[0]

        def limits(draws: Draws, confidence: float) -> Limits:
            if draws.index:
                return own(draws, confidence)
            share = replace(draws, index=1, replicates=served / draws.replicates)
            found = working(own, self.interval, share, confidence)[1]
            # The delta method, as a resample in which nobody used the service has no finite size.
            error = float(found.fields.get("se", share.se[0])) * draws.estimate / share.estimate
            low, high = served / found.high, served / found.low.clip(0)
            return replace(found, low=low, high=high, fields=found.fields | {"se": error})

        return limits


class Multiplier(Bootstrapped):
    statistic = "multiplier"
    label = tr("Population size (multiplier)")
    question = tr("How large is the population?")
    explanation = tr("How many people a service counted, divided by the share who used it.")
    traits = ("describes", "share")

    of: Annotated[str | None, _USED] = None
    level: Annotated[Level | None, COUNTS_AS_YES] = None
    service_count: Annotated[int | None, _COUNTED] = Field(default=None, gt=0)

    def planned(self, survey: Survey) -> Plan:
        assert self.service_count
        size = partial(_Size, served=self.service_count)
        return Plan([_TurnedOver(survey, self.request(), size)], (_ASSUMES,))

    def clause(self, facts: Facts) -> str:
        if facts.row.scale == "share":
            return super().clause(facts)
        return tr(
            "the population is an estimated {size} people {interval}",
            size=facts.value,
            interval=facts.interval,
        )
