"""The people whom an analysis describes, and their answers."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from treestrap.core.arrays import Bools, Floats, Ints
from treestrap.core.messages import InputError, Message, few, note
from treestrap.data.columns.column import MOST_LEVELS, Column
from treestrap.data.columns.doubts import require_settled
from treestrap.data.survey import Survey
from treestrap.methods.request import Analysis, Sampling
from treestrap.methods.weights.base import Weights
from treestrap.methods.weights.pooling import counted_people


@dataclass(frozen=True, eq=False)
class Sample:
    survey: Survey
    analysis: Analysis
    weighting: Weights
    people: Ints  # positions in the survey of those who have every answer needed
    everyone: Ints  # the same before any split into groups
    messages: tuple[Message, ...] = ()
    apart: tuple[Ints, ...] = ()  # the places of groups whose weights are each scaled by themselves

    def __len__(self) -> int:
        return len(self.people)

    @cached_property
    def weights(self) -> Floats:
        """Scaled to a mean of 1, so that their total is the number of people."""
        values = self.weighting.values
        own = values[self.people]
        for places in filter(len, self.apart):
            own[places] /= own[places].mean()
        return own / float(own.mean()) if len(own) else own

    @cached_property
    def is_weighted(self) -> bool:
        return bool(np.ptp(self.weighting.values[self.everyone])) or bool(
            self.weighting.reweighting
        )

    @property
    def outcome(self) -> Column:
        assert self.analysis.of
        return self.survey.column(self.analysis.of)

    @property
    def sampling(self) -> Sampling:
        return self.survey.design.sampling_for(self.analysis)

    def numbers(self, name: str, by_order: bool = False) -> Floats:
        """`by_order` is for a statistic that can take such as <40 as it stands."""
        column = self.survey.column(name)
        needed = (d for d in column.doubts if not (by_order and d.code == "limit-values"))
        require_settled(needed, "amounts")
        if column.kind != "number":
            words = self.everyone[np.isnan(column.numbers[self.everyone])]
            if column.kind == "category" and not len(words):
                return column.numbers[self.people]  # a scale whose numbers have labels
            raise InputError(
                "not-numbers",
                "“{column}” must hold numbers, but rows {lines} hold values such as “{value}”.",
                rows=self.survey.lines(words),
                column=name,
                lines=few(self.survey.lines(words)),
                value=column.cell(words[0] if len(words) else self.everyone[0]),
            )
        return column.numbers[self.people]

    def levels(self, column: Column) -> Ints:
        """The codes of the column's levels that anyone has, the same in every group."""
        present = np.flatnonzero(np.bincount(column.codes[self.everyone]))
        if len(present) > MOST_LEVELS:
            raise InputError(
                "too-many-levels",
                "“{column}” has {count} different values, and at most {most} can be categories.",
                column=column.name,
                count=len(present),
                most=MOST_LEVELS,
            )
        return present

    def subset(self, keep: Bools | Ints) -> Self:
        return replace(self, people=self.people[keep], apart=())


def predictor_parts(survey: Survey, predictor: str) -> list[str]:
    """The columns in a predictor: "age*sex" has two, unless a column has that very name."""
    if predictor in survey.table.columns:
        return [predictor]
    return [part.strip() for part in predictor.split("*")]


def columns_used(survey: Survey, analysis: Analysis) -> list[Column]:
    """Groups come first, so that sorting on these keeps each group together."""
    between = analysis.between[0] if analysis.between else None
    predictors = [part for name in analysis.on for part in predictor_parts(survey, name)]
    names = [analysis.by, between, analysis.of, analysis.minus, analysis.over, *predictors]
    return [survey.column(name) for name in dict.fromkeys(filter(None, names))]


def select(survey: Survey, analysis: Analysis, weighting: Weights) -> Sample:
    """Keep the people who pass the filters and have every answer needed."""
    asked = survey.included & (weighting.values > 0) & counted_people(survey, analysis)
    sampling, columns = survey.design.sampling_for(analysis), columns_used(survey, analysis)
    grouping = [survey.column(name) for name in (sampling.cluster, sampling.strata) if name]
    require_settled(doubt for column in (*columns, *grouping) for doubt in column.doubts)
    if sampling.cluster:  # an edge list's seeds have no row in which to give one
        asked &= survey.column(sampling.cluster).known | (survey.table.lines > 0)
    if analysis.between:
        name, *levels = analysis.between
        groups = survey.column(name)
        asked &= np.isin(groups.codes, [-1, *map(groups.code_of, levels)])

    messages = [message for column in (*columns, *grouping) for message in column.messages]
    for message in (*messages, *weighting.messages):
        if message.severity == "error":
            raise InputError(message)
    complete = np.logical_and.reduce([asked, *(column.known for column in columns)])
    gaps = few(f"“{column.name}”" for column in columns if not column.known[asked].all())
    if not complete.any():
        raise InputError(
            "no-rows",
            "No row has every value needed: {columns} is empty."
            if gaps
            else "No row is left to analyse.",
            columns=gaps,
        )
    if gaps:
        messages.append(
            note(
                "missing-values",
                "{count} of {total} people are left out because they have no value for {columns}.",
                rows=survey.lines(asked & ~complete),
                count=int((asked & ~complete).sum()),
                total=int(asked.sum()),
                columns=gaps,
            )
        )
    order = survey.forest.order if survey.forest else np.arange(len(survey))
    people = order[complete[order]]
    return Sample(survey, analysis, weighting, people, people, (*weighting.messages, *messages))
