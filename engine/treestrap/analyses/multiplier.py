"""The multiplier estimate of population size: a service's count ÷ the share who used it."""

from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from treestrap.core.messages import InputError, note
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.intervals.base import Draws, Interval, Limits
from treestrap.methods.intervals.fallback import working
from treestrap.methods.request import Analysis
from treestrap.methods.statistics.base import Evaluator, Term
from treestrap.methods.statistics.moments import OfSums, Proportion, Totals
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.weights.base import Units

_ASSUMES = note(
    "multiplier-assumes",
    "The service count is taken as exact. It must count each person once, only members of the "
    "population, and cover the same area and period as the survey's question.",
)


class _Size(Proportion):
    """The population size, and then the share that it rests on."""

    def __init__(self, sample: Sample, served: int) -> None:
        super().__init__(sample)
        self.served, share = served, self.terms[0]
        if not share.count:
            raise InputError(
                "nobody-served",
                "Nobody in the survey has {term}, so the count cannot be divided by their share.",
                term=share.name,
            )
        if share.count > served:
            raise InputError(
                "count-too-small",
                "The service count ({served}) is smaller than the number of respondents with "
                "{term} ({count}).",
                served=served,
                term=share.name,
                count=share.count,
            )
        size = Term("Population size", sample, bounds=(served, np.inf), fewest=share.count)
        self.terms = [size, share]

    def bind(self, units: Units) -> Evaluator:
        sums = units.tally(self.sample.people, self.classes, 2, self.sample.weights)

        def formula(totals: Totals) -> Totals:
            share = totals[:, 0] / totals.sum(axis=1)
            return np.column_stack([self.served / share, share])

        return OfSums(sums, formula)


class _Multiplier(Estimator):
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


def multiplier(survey: Survey, analysis: Analysis) -> Plan:
    share = analysis.changed(statistic="proportion", service_count=None)
    assert analysis.service_count
    size = partial(_Size, served=analysis.service_count)
    return Plan([_Multiplier(survey, share, make=size)], (_ASSUMES,))
