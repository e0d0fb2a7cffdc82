"""Any statistic within subgroups."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

import numpy as np

from treestrap.core.arrays import Floats, Ints
from treestrap.core.messages import InputError, Message, warning
from treestrap.data.columns.column import Column
from treestrap.data.columns.doubts import Unsettled
from treestrap.data.formulas.spelling import reads_any
from treestrap.methods.statistics.base import (
    Batch,
    Evaluator,
    Shortcut,
    Statistic,
    Term,
    refuse_overlapping,
)
from treestrap.methods.statistics.moments import OfSums
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.subject import Factor
from treestrap.methods.weights.base import Units

Maker = Callable[[Sample], Statistic]


class Absent(Statistic, Evaluator):
    """The rows of a group in which nothing can be estimated."""

    def __init__(self, sample: Sample, like: list[Term]) -> None:
        self.sample = sample
        self.terms = [replace(term, sample=sample, count=None, fewest=None) for term in like]

    def series(self) -> Floats:
        return np.zeros(len(self.sample))

    def bind(self, units: Units) -> Evaluator:
        return self

    def __call__(self, counts: Floats) -> Batch:
        return Batch(np.full((len(counts), len(self.terms)), np.nan))

    def influence(self, counts: Floats) -> Floats:
        return np.zeros((len(counts), len(self.terms), counts.shape[1]))


class Grouped(Statistic):
    """One statistic for each level of a column. All see the same resamples."""

    def __init__(self, sample: Sample, make: Maker, name: str, codes: Ints | None = None) -> None:
        self.sample, column = sample, sample.survey.column(name)
        refuse_overlapping(column)
        if codes is None:
            codes = codes_of_groups(sample, column)
        self.labels = [column.levels[code] for code in codes]
        own = column.codes[sample.people]
        order = np.argsort(own, kind="stable")
        starts, ends = np.searchsorted(own[order], [codes, codes + 1])
        self.places = [order[start:end] for start, end in zip(starts, ends, strict=True)]
        self.samples = [sample.subset(places) for places in self.places]

        outcomes = [_attempt(make, group) for group in self.samples]
        working = [outcome for outcome in outcomes if isinstance(outcome, Statistic)]
        if not working:
            raise InputError(next(o for o in outcomes if isinstance(o, Message)))
        self.members: list[Statistic] = []
        self.terms = []
        for label, group, outcome in zip(self.labels, self.samples, outcomes, strict=True):
            failed = isinstance(outcome, Message)
            member = Absent(group, working[0].terms) if isinstance(outcome, Message) else outcome
            self.members.append(member)
            rows = range(len(self.terms), len(self.terms) + len(member.terms))
            level = Factor(column.name, label)
            self.terms += [_within(term, level) for term in member.terms]
            said = (outcome,) if isinstance(outcome, Message) else member.messages
            self.messages += tuple(_about(message, level, failed, rows) for message in said)

    def series(self) -> Floats:
        joined = np.zeros(len(self.sample))
        for places, member in zip(self.places, self.members, strict=True):
            joined[places] = member.series()
        return joined

    def shortcut(self) -> Shortcut | None:
        each = [member.shortcut() for member in self.members]
        shortcuts = [shortcut for shortcut in each if shortcut]
        if len(shortcuts) < len(each):
            return None
        shares = [len(sample) / len(self.sample) for sample in self.samples]

        def draw(rng: np.random.Generator, sizes: Ints) -> Floats:
            # Given how many rows fall in each group, each group is resampled on its own.
            own = rng.multinomial(sizes, shares).T
            return np.hstack([s.draw(rng, n) for s, n in zip(shortcuts, own, strict=True)])

        return Shortcut(draw, sum(shortcut.cost for shortcut in shortcuts))

    def bind(self, units: Units) -> Evaluator:
        members = []
        for statistic, sample in zip(self.members, self.samples, strict=True):
            # A group works only on the span of units that hold its people.
            touched = units.of[sample.people]
            span = slice(touched.min(), touched.max() + 1) if len(touched) else slice(0, 0)
            own = units.of - span.start if span.start else units.of
            members.append((span, statistic.bind(Units(own, units.observed[span]))))
        return _Together(members, len(units))


def codes_of_groups(sample: Sample, column: Column) -> Ints:
    """A group keeps its row where nobody in it answered, or nobody is in the denominator."""
    sample.levels(column)  # refuses too many
    whole = sample.survey.whole or sample.survey
    if any(reads_any(condition, [column.name]) for condition in sample.survey.among):
        whole = sample.survey  # the denominator was meant to leave groups out
    before = whole.column(column.name)
    codes = np.unique(before.codes[whole.included & before.known])
    present = {before.levels[code] for code in codes}
    return np.flatnonzero([level in present for level in column.levels])


def _attempt(make: Maker, sample: Sample) -> Statistic | Message:
    if not len(sample):
        return warning("empty-group", "Nobody has every value needed, so there is no estimate.")
    try:
        return make(sample)
    except Unsettled:
        raise
    except InputError as problem:
        return problem.message


def _within(term: Term, group: Factor) -> Term:
    return replace(term, subject=replace(term.subject, groups=(group, *term.subject.groups)))


def _about(message: Message, group: Factor, failed: bool, rows: range) -> Message:
    return replace(
        message.at(group.label),
        severity="warning" if failed else message.severity,
        about=tuple(rows[at] for at in message.about) or tuple(rows),
    )


def side_by_side(batches: list[Batch]) -> Batch:
    """Join batches of the same resamples. An extra that one lacks is zero there."""
    names = {name for batch in batches for name in batch.extras}
    return Batch(
        np.hstack([batch.values for batch in batches]),
        {
            name: np.hstack([b.extras.get(name, np.zeros_like(b.values)) for b in batches])
            for name in names
        },
    )


def _stacked(members: list[tuple[slice, Evaluator]], units: int) -> OfSums | None:
    """Where every group's sums span most of the units, one product serves them all."""
    wide = [(s, m) for s, m in members if isinstance(m, OfSums) and len(m.sums) > units / 2]
    if len(wide) < len(members):
        return None
    sums = np.hstack([np.pad(m.sums, [(s.start, units - s.stop), (0, 0)]) for s, m in wide])
    edges = np.cumsum([0, *(member.sums.shape[1] for _, member in wide)])
    each = list(zip(wide, pairwise(edges), strict=True))
    return OfSums(sums, lambda t: np.hstack([m.formula(t[:, a:b]) for (_, m), (a, b) in each]))


class _Together(Evaluator):
    def __init__(self, members: list[tuple[slice, Evaluator]], units: int) -> None:
        self.members = members
        self.cost = sum(member.cost for _, member in members)
        self.stacked = _stacked(members, units)

    def __call__(self, counts: Floats) -> Batch:
        if self.stacked:
            return self.stacked(counts)
        return side_by_side([member(counts[:, span]) for span, member in self.members])

    def influence(self, counts: Floats) -> Floats:
        parts = []
        for span, member in self.members:
            own = member.influence(counts[:, span])
            parts.append(np.pad(own, [(0, 0), (0, 0), (span.start, counts.shape[1] - span.stop)]))
        return np.concatenate(parts, axis=1)
