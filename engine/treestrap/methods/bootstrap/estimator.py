"""One statistic under one scheme. Most analyses have one part; a table of indicators has many."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.core.messages import InputError
from treestrap.data.columns.doubts import require_settled
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.choices import check
from treestrap.methods.bootstrap.defaults import default_interval, default_scheme
from treestrap.methods.bootstrap.jackknife import acceleration, jackknife_variances
from treestrap.methods.bootstrap.reweighted import bind
from treestrap.methods.catalogue import INTERVALS, SCHEMES
from treestrap.methods.intervals.base import Interval
from treestrap.methods.request import Request
from treestrap.methods.resampling.base import Scheme
from treestrap.methods.statistics.base import Batch, Evaluator, Shortcut, Statistic
from treestrap.methods.statistics.compared import split
from treestrap.methods.statistics.sample import Sample, columns_used, select
from treestrap.methods.subject import Subject
from treestrap.methods.weights.choose import weights_for


def with_choice(survey: Survey, request: Request) -> Survey:
    """With a multiple-choice outcome reduced to whether each person chose the answer counted."""
    if not request.of or not (column := survey.column(request.of)).options:
        return survey
    require_settled(column.doubts)
    if request.level is None:
        raise InputError(
            "incomplete",
            "“{column}” is multiple choice. Choose which of its answers to count (level).",
            column=column.name,
        )
    return survey.with_columns(column.choosing(request.level))


class Estimator:
    def __init__(
        self,
        survey: Survey,
        request: Request,
        make: Callable[[Sample], Statistic],
        label: str = "",
    ) -> None:
        """`label` goes before each row's group."""
        check(survey, request)
        survey = with_choice(survey, request)
        self.label = label
        self.sample = sample = select(survey, request, weights_for(survey, request))
        self.statistic = split(sample, make)

        self.resample = request.resample
        if self.resample == "auto":
            self.resample = default_scheme(sample)
        self.scheme: Scheme = SCHEMES[self.resample].load()(sample, self.statistic)
        self.interval = request.interval
        if self.interval == "auto":
            self.interval = default_interval(sample, self.statistic, self.scheme)

        self.evaluator: Evaluator = bind(sample, self.statistic, self.scheme.units)
        self.observed = self.scheme.units.observed[None]
        self.estimates: Floats = self.evaluator(self.observed).values[0]
        self.studentized: bool = self.interval == "studentized"
        self.shortcut: Shortcut | None = (
            None if self.studentized else self.scheme.shortcut(self.statistic)
        )
        self.messages = (*sample.messages, *self.statistic.messages, *self.scheme.messages)

    @cached_property
    def subjects(self) -> list[Subject]:
        """Each term's, with what only the sample knows."""
        request, subjects = self.sample.request, []
        needs = tuple(column.name for column in columns_used(self.sample.survey, request))
        for term in self.statistic.terms:
            footing = term.subject.footing
            if footing:
                footing = replace(
                    footing, needs=footing.needs or needs, without_seeds=request.without_seeds
                )
            subject = replace(term.subject, part=self.label, footing=footing)
            subjects.append(subject.within((*self.sample.survey.among, *subject.among)))
        return subjects

    @cached_property
    def limits(self) -> Interval:
        interval: Interval = INTERVALS[self.interval].load()
        return self.scheme.own_intervals.get(self.interval, interval)

    @property
    def cost(self) -> int:
        if self.shortcut:
            return self.shortcut.cost // 4  # it keeps no counts, so its batches can be larger
        cost = self.scheme.cost + self.evaluator.cost
        if self.studentized:
            cost += len(self.estimates) * (len(self.scheme.units) + self.evaluator.cost)
        return cost

    def evaluate(self, counts: Floats) -> Batch:
        batch = self.evaluator(counts)
        extras = batch.extras | self.scheme.extras(counts)
        if self.studentized:
            extras["se"] = self._errors(counts)
        return Batch(batch.values, extras)

    @cached_property
    def standard_errors(self) -> Floats:
        """Each term's standard error by linearisation over the units."""
        errors: Floats = self._errors(self.observed)[0]
        return errors

    @cached_property
    def acceleration(self) -> Floats:
        return acceleration(self.evaluator, self.scheme, self.estimates)

    @cached_property
    def jackknife_variances(self) -> Floats | None:
        return jackknife_variances(self.evaluator, self.scheme, self.estimates)

    def _errors(self, counts: Floats) -> Floats:
        influence, strata = self.evaluator.influence(counts), self.scheme.strata
        drawn = influence * counts[:, None]
        variance = np.einsum("rtu,rtu->rt", drawn, influence)
        # What differs between strata does not vary between resamples, nor does a total's mean.
        if strata.any() or "total" in self.sample.request.traits:
            starts = np.flatnonzero(np.diff(strata, prepend=-1))
            sizes = np.add.reduceat(self.observed[0], starts)
            variance -= (np.add.reduceat(drawn, starts, axis=2) ** 2 / sizes).sum(axis=2)
        return np.asarray(np.sqrt(np.maximum(variance, 0)))
