"""The people whom an analysis describes, and their answers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from treestrap.core.arrays import Bools, Floats, Ints
from treestrap.core.messages import InputError, Message, note, warning
from treestrap.core.text import answer_words, few, in_rows, later, quoted
from treestrap.data.columns.answer_words import is_no, is_yes
from treestrap.data.columns.column import Column
from treestrap.data.columns.doubts import require_settled
from treestrap.data.columns.meaning import MOST_LEVELS
from treestrap.data.design import Sampling
from treestrap.data.doubts_in_use import doubts_in_use
from treestrap.data.empty_cells import tick_doubts
from treestrap.data.survey import Survey
from treestrap.methods.request import Request
from treestrap.methods.weights.base import Weights
from treestrap.methods.weights.pooling import counted_people

_FEWEST_OF_A_SITE = 10  # people; among fewer, all may lack an answer by chance
_PEOPLE_LEFT_OUT = later(
    "{count} of {total} people are left out because they have no value for {columns}."
)
_OTHERS_LEFT_OUT = later("Left out, with no value for {columns}: {count} of {total} {units}.")


@dataclass(frozen=True, eq=False)
class Sample:
    survey: Survey
    request: Request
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
        assert self.request.of
        return self.survey.column(self.request.of)

    @property
    def sampling(self) -> Sampling:
        return self.request.sampling(self.survey.design)

    def numbers(self, name: str, by_order: bool = False) -> Floats:
        """`by_order` is for a statistic that can take such as <40 as it stands."""
        column = self.survey.column(name)
        needed = (d for d in column.doubts if not (by_order and d.code == "limit-values"))
        require_settled(needed, "amounts")
        if column.kind != "number":
            words = self.everyone[np.isnan(column.numbers[self.everyone])]
            if column.kind == "category" and not len(words):
                return _of_labelled(column)[self.people]
            raise InputError(
                "not-numbers",
                "“{column}” must hold numbers, but {lines} hold values such as “{value}”.",
                rows=self.survey.lines(words),
                column=name,
                lines=in_rows(self.survey.lines(words)),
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

    def asking(self, **changes: object) -> Self:
        """The same people, for a statistic of other columns that they all have."""
        return replace(self, request=self.request.changed(**changes))

    def subset(self, keep: Bools | Ints) -> Self:
        return replace(self, people=self.people[keep], apart=())


def _of_labelled(column: Column) -> Floats:
    """A scale's codes are its numbers. A yes is 1 and a no 0, even if they are coded 1 and 2."""
    levels = column.levels
    if all(is_yes(level) or is_no(level) for level in levels):
        return np.take([*map(float, map(is_yes, levels)), np.nan], column.codes)
    if column.notation.is_order_given:
        known = column.known
        steps = np.diff(column.numbers[known][np.unique(column.codes[known], return_index=True)[1]])
        if (steps > 0).any() and (steps < 0).any():
            raise InputError(
                "order-against-codes",
                "The answers of “{column}” are put in another order than their codes. Give each "
                "its number with a formula that uses place().",
                column=column.name,
            )
    return column.numbers


def noun_of(survey: Survey) -> str:
    """What the rows are called, if they are not people."""
    are_people = survey.design.has_links or survey.design.counts
    return "" if are_people and not survey.design.noun else survey.noun


def columns_used(survey: Survey, request: Request) -> list[Column]:
    """Groups come first, so that sorting on these keeps each group together."""
    predictors = [
        part for name in (*request.on, *request.also) for part in survey.predictor_parts(name)
    ]
    names = [request.by, request.compared_by, request.of, request.minus, request.over, *predictors]
    return [survey.column(name) for name in dict.fromkeys(filter(None, names))]


def _silent_sites(survey: Survey, request: Request, asked: Bools) -> Iterator[Message]:
    name = survey.design.site
    if not name or not request.of or name in (request.by, request.compared_by):
        return
    sites = survey.column(name)
    wanted, given = (
        np.bincount(sites.codes[each & sites.known], minlength=len(sites.levels))
        for each in (asked, asked & survey.column(request.of).known)
    )
    if len(silent := np.flatnonzero((wanted >= _FEWEST_OF_A_SITE) & (given == 0))):
        yield warning(
            "silent-sites",
            "Nobody in {sites} has a value for “{column}”, so its estimate is of the other sites.",
            sites=few(answer_words(name, sites.levels[code]) for code in silent),
            column=request.of,
        )


def select(survey: Survey, request: Request, weighting: Weights) -> Sample:
    """Keep the people who pass the filters and have every answer needed."""
    asked = survey.included & (weighting.values > 0) & counted_people(survey, request)
    sampling, columns = request.sampling(survey.design), columns_used(survey, request)
    grouping = [survey.column(name) for name in (sampling.cluster, sampling.strata) if name]
    require_settled(doubt for column in (*columns, *grouping) for doubt in column.doubts)
    require_settled(doubt for column in columns for doubt in tick_doubts(survey, column.name))
    if sampling.cluster:  # an edge list's seeds have no row in which to give one
        asked &= survey.column(sampling.cluster).known | (survey.table.lines > 0)
    if request.between:
        name, *levels = request.between
        groups = survey.column(name)
        asked &= np.isin(groups.codes, [-1, *map(groups.code_of, levels)])

    if survey.design.round:
        require_settled(doubts_in_use(replace(survey, included=asked), request.of or ""))
    messages = [message for column in (*columns, *grouping) for message in column.messages]
    for message in (*messages, *weighting.messages):
        if message.severity == "error":
            raise InputError(message)
    complete = np.logical_and.reduce([asked, *(column.known for column in columns)])
    # Sorted, so that models of the same columns give one note between them.
    gaps = quoted(sorted(column.name for column in columns if not column.known[asked].all()))
    if gaps and not complete.any():
        raise InputError(
            "no-rows", "No row has every value needed: {columns} is empty.", columns=gaps
        )
    if not complete.any():
        raise InputError("no-rows", "No row is left to analyse.")
    if gaps:
        noun = noun_of(survey)
        messages.append(
            note(
                "missing-values",
                _OTHERS_LEFT_OUT if noun else _PEOPLE_LEFT_OUT,
                rows=survey.lines(asked & ~complete),
                count=int((asked & ~complete).sum()),
                total=int(asked.sum()),
                columns=gaps,
                units=noun,
            )
        )
    messages += _silent_sites(survey, request, asked)
    order = survey.forest.order if survey.forest else np.arange(len(survey))
    people = order[complete[order]]
    return Sample(survey, request, weighting, people, people, (*weighting.messages, *messages))
