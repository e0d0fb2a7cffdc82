"""Any statistic within subgroups, and compared between two groups."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from treestrap.core.arrays import Floats, Ints
from treestrap.core.messages import InputError, Message, warning
from treestrap.data.columns.doubts import Unsettled
from treestrap.data.formulas.spelling import reads_any
from treestrap.data.survey import Survey
from treestrap.methods.statistics.base import (
    Batch,
    Evaluator,
    Scale,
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


@dataclass(frozen=True)
class Comparison:
    formula: Callable[[Floats, Floats], Floats]
    slopes: Callable[[Floats, Floats], tuple[Floats, Floats]]  # with respect to each side


COMPARISONS = {
    "difference": Comparison(lambda a, b: a - b, lambda a, b: (np.ones_like(a), -np.ones_like(b))),
    "ratio": Comparison(lambda a, b: a / b, lambda a, b: (1 / b, -a / b**2)),
    "odds-ratio": Comparison(
        lambda a, b: a * (1 - b) / ((1 - a) * b),
        lambda a, b: ((1 - b) / (b * (1 - a) ** 2), -a / ((1 - a) * b**2)),
    ),
}


class Absent(Statistic, Evaluator):
    """The rows of a group in which nothing can be estimated."""

    def __init__(self, sample: Sample, like: list[Term]) -> None:
        self.sample = sample
        self.terms = [replace(term, sample=sample, count=None) for term in like]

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
            sample.levels(column)  # refuses too many
            codes = _every_group(sample.survey, name)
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


class Compared(Grouped):
    """A row for each of two groups, and then the first against the second."""

    def __init__(self, sample: Sample, make: Maker) -> None:
        assert sample.request.between
        name, *levels = sample.request.between
        codes = np.array([sample.survey.column(name).code_of(level) for level in levels])
        if codes[0] == codes[1]:
            raise InputError("same-group", "Choose two different groups of “{name}”.", name=name)
        super().__init__(sample, make, name, codes)
        kind = sample.request.compare
        self.comparison = COMPARISONS[kind]
        pair = Factor(sample.survey.column(name).name, *self.labels)
        width = len(self.members[0].terms)
        fewest = min(map(len, self.samples))
        # How large one group's population is beside the other's has no bearing on a comparison.
        both = replace(sample, apart=tuple(self.places))
        for term in self.terms[:width]:
            low, high = term.bounds
            scale: Scale = "share-gap" if term.scale == "share" else "number"
            bounds = (low - high, high - low)
            if kind != "difference":
                scale, bounds = "ratio", (0 if low >= 0 or _is_amount(sample) else -np.inf, np.inf)
            subject = replace(
                term.subject,
                role="comparison",
                groups=(),
                compared=pair,
                compare=kind,
                sides=(2 * width, width),
            )
            self.terms.append(Term(subject, both, scale, bounds, fewest=fewest))

    def shortcut(self) -> Shortcut | None:
        both = super().shortcut()
        if both is None:
            return None

        def draw(rng: np.random.Generator, sizes: Ints) -> Floats:
            values = both.draw(rng, sizes)
            return np.hstack([values, self.comparison.formula(*np.hsplit(values, 2))])

        return Shortcut(draw, both.cost)

    def bind(self, units: Units) -> Evaluator:
        return _Against(super().bind(units), self.comparison)


def _every_group(survey: Survey, name: str) -> Ints:
    """A group keeps its row where nobody in it answered, or nobody is in the denominator."""
    whole = survey.whole or survey
    if any(reads_any(condition, [name]) for condition in survey.among):
        whole = survey  # the denominator was meant to leave groups out
    column = whole.column(name)
    present = {
        column.levels[code] for code in np.unique(column.codes[whole.included & column.known])
    }
    return np.flatnonzero([level in present for level in survey.column(name).levels])


def _is_amount(sample: Sample) -> bool:
    """Whether the outcome is one measurement that is never negative."""
    derived = sample.request.minus or sample.request.over
    return not derived and bool(sample.outcome.numbers[sample.people].min() >= 0)


def split(sample: Sample, make: Maker) -> Statistic:
    """The statistic, within and between groups as the analysis asks."""
    request = sample.request
    inner: Maker = (lambda part: Compared(part, make)) if request.between else make
    return Grouped(sample, inner, request.by) if request.by else inner(sample)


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


class _Against(Evaluator):
    def __init__(self, both: Evaluator, comparison: Comparison) -> None:
        self.both, self.comparison, self.cost = both, comparison, both.cost

    def __call__(self, counts: Floats) -> Batch:
        batch = self.both(counts)
        a, b = np.hsplit(batch.values, 2)
        return side_by_side([batch, Batch(self.comparison.formula(a, b))])

    def influence(self, counts: Floats) -> Floats:
        own = self.both.influence(counts)
        slope_a, slope_b = self.comparison.slopes(*np.hsplit(self.both(counts).values, 2))
        a, b = np.hsplit(own, 2)
        return np.concatenate([own, slope_a[..., None] * a + slope_b[..., None] * b], axis=1)
