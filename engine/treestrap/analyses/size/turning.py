"""A count divided by a share, with limits from the uncertainty of both."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from scipy.special import ndtri

from treestrap.core.arrays import Floats
from treestrap.core.messages import InputError
from treestrap.core.text import tr
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.intervals.base import Draws, Interval, Limits
from treestrap.methods.intervals.fallback import working
from treestrap.methods.request import Request
from treestrap.methods.statistics.base import Evaluator, Term
from treestrap.methods.statistics.moments import OfSums, Shares, Totals
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.weights.base import Units


@dataclass(frozen=True)
class Count:
    people: int
    fewest: int  # these two are taken as 95% limits
    most: int
    is_poisson: bool

    @property
    def log_errors(self) -> Floats:
        """The standard error of its logarithm, downwards and upwards."""
        ranged = np.log([self.people / self.fewest, self.most / self.people]) / ndtri(0.975)
        return np.asarray(np.sqrt(ranged**2 + self.is_poisson / self.people))


class _Size(Shares):
    """The population size, and then the share that it rests on."""

    def __init__(self, sample: Sample, count: Count) -> None:
        super().__init__(sample)
        self.served, share = count.people, self.terms[0]
        if not share.count:
            raise InputError(
                "nobody-served",
                "Nobody in the survey has {term}, so the count cannot be divided by their share.",
                term=share.subject.term,
            )
        if share.count > count.people:
            raise InputError(
                "count-too-small",
                "The service count ({served}) is smaller than the number of respondents with "
                "{term} ({count}).",
                served=count.people,
                term=share.subject.term,
                count=share.count,
            )
        subject = replace(share.subject, name=tr("Population size"))
        self.terms = [Term(subject, sample, bounds=(0, np.inf), fewest=share.count), share]

    def bind(self, units: Units) -> Evaluator:
        sums = units.tally(self.sample.people, self.classes, 2, self.sample.weights)

        def formula(totals: Totals) -> Totals:
            share = totals[:, 0] / totals.sum(axis=1)
            return np.column_stack([self.served / share, share])

        return OfSums(sums, formula)


class TurnedOver(Estimator):
    def __init__(self, survey: Survey, request: Request, count: Count) -> None:

        super().__init__(survey, request, partial(_Size, count=count))
        self.count = count

    @property
    def known(self) -> int:
        """The fewest people there can be: those counted, and the respondents who were not."""
        share = self.statistic.terms[1]
        return self.count.fewest + len(share.sample) - (share.count or 0)

    @cached_property
    def limits(self) -> Interval:
        """The share's limits turned over, and widened by the count's on the log scale."""
        own: Interval = super().limits

        def limits(draws: Draws, confidence: float) -> Limits:
            if draws.index:
                return own(draws, confidence)
            size, errors = draws.estimate, self.count.log_errors
            share = replace(draws, index=1, replicates=self.count.people / draws.replicates)
            found = working(own, self.interval, share, confidence)[1]
            down, up = ndtri((1 + confidence) / 2) * errors
            low = size / _widened(found.high.clip(max=1) / share.estimate, down)
            high = size * _widened(share.estimate / found.low.clip(0), up)
            if size > self.known:
                low = low.clip(self.known)
            # The delta method, as a resample in which nobody used the service has no finite size.
            of_share = float(found.fields.get("se", share.se[0])) / share.estimate
            error = size * float(np.hypot(of_share, errors.mean()))
            return replace(found, low=low, high=high, fields=found.fields | {"se": error})

        return limits


def _widened(ratios: Floats, by: float) -> Floats:
    logs = np.log(ratios)
    return np.asarray(np.exp(np.copysign(np.hypot(logs, by), logs)))
