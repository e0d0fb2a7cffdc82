"""Any statistic compared between two groups, or between each group and a control."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from treestrap.core.arrays import Floats, Ints
from treestrap.core.messages import InputError, note
from treestrap.data.columns.answer_words import is_control
from treestrap.data.columns.column import Column
from treestrap.methods.request import ComparedAs
from treestrap.methods.statistics.base import Batch, Evaluator, Scale, Shortcut, Statistic, Term
from treestrap.methods.statistics.groups import (
    Absent,
    Grouped,
    Maker,
    codes_of_groups,
    side_by_side,
)
from treestrap.methods.statistics.hedges import HedgesG
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.subject import Factor
from treestrap.methods.weights.base import Units

MOST_ARMS = 30
_TOGETHER = note(
    "hold-together",
    "The intervals against the control hold together: each is widened so that all of one kind "
    "hold at once, as often as one alone would.",
)


@dataclass(frozen=True)
class Comparison:
    formula: Callable[[Floats, Floats], Floats]
    slopes: Callable[[Floats, Floats], tuple[Floats, Floats]]  # with respect to each side


COMPARISONS = {
    "difference": Comparison(lambda a, b: a - b, lambda a, b: (np.ones_like(a), -np.ones_like(b))),
    "ratio": Comparison(lambda a, b: a / b, lambda a, b: (1 / b, -a / b**2)),
    "lift": Comparison(lambda a, b: a / b - 1, lambda a, b: (1 / b, -a / b**2)),
    "odds-ratio": Comparison(
        lambda a, b: a * (1 - b) / ((1 - a) * b),
        lambda a, b: ((1 - b) / (b * (1 - a) ** 2), -a / ((1 - a) * b**2)),
    ),
}


@dataclass(frozen=True, eq=False)
class Pair:
    """One comparison, of the terms at these two places."""

    term: Term
    first: int
    second: int
    own: Statistic | None = None  # where it takes more than the two terms' values

    @property
    def comparison(self) -> Comparison:
        # A standardised difference comes here only if a side is empty, and is then NaN.
        return COMPARISONS.get(self.term.subject.compare, COMPARISONS["difference"])

    def of(self, values: Floats) -> Floats:
        return self.comparison.formula(values[:, [self.first]], values[:, [self.second]])


class Compared(Grouped):
    """A row for each group, and then the others against the reference."""

    def __init__(self, sample: Sample, make: Maker) -> None:
        request = sample.request
        self.column = sample.survey.column(str(request.compared_by))
        codes = _arms(sample, self.column) if request.against else _two(sample, self.column)
        super().__init__(sample, make, str(request.compared_by), codes)
        self.reference = 0 if request.against else 1
        self.pairs: list[Pair] = []
        model = next(member for member in self.members if not isinstance(member, Absent))
        self._add(request.compare, model)
        wants_lift = request.against and request.compare == "difference"
        if wants_lift and _is_never_negative(model, model.terms[0], sample.everyone):
            self._add("lift", model)
        if len(codes) > 2:
            self.messages += (_TOGETHER,)

    def _add(self, kind: ComparedAs, model: Statistic) -> None:
        width, reference = len(model.terms), self.reference
        others = [at for at in range(len(self.members)) if at != reference]
        samples = cache(self._both)
        for place, like in enumerate(model.terms):
            if like.is_aside:
                continue
            scale, bounds = compared_scale(
                like, kind, _is_never_negative(model, like, self.sample.people)
            )
            for rank, other in enumerate(others):
                first, second, at = (
                    other * width + place,
                    reference * width + place,
                    len(self.terms),
                )
                subject = replace(
                    like.subject,
                    role="comparison",
                    compared=Factor(self.column.name, self.labels[other], self.labels[reference]),
                    compare=kind,
                    sides=(at - first, at - second),
                )
                both = samples(self.terms[first].sample, self.terms[second].sample)
                fewest = min(_fewest(self.terms[side]) for side in (first, second))
                family = tuple(rank - each for each in range(len(others)))
                term = Term(subject, both, scale, bounds, fewest=fewest, family=family)
                own = HedgesG(both) if kind == "standardised" and fewest else None
                self.terms.append(term)
                self.pairs.append(Pair(term, first, second, own))

    def _both(self, *groups: Sample) -> Sample:
        """How large one group's population is beside the other's has no bearing on a comparison."""
        place = np.empty(len(self.sample.survey), np.intp)
        place[self.sample.people] = np.arange(len(self.sample))
        places = [place[group.people] for group in groups]
        kept = np.sort(np.concatenate(places))
        apart = tuple(kept.searchsorted(own) for own in places)
        return replace(self.sample.subset(kept), apart=apart)

    def shortcut(self) -> Shortcut | None:
        groups = super().shortcut()
        if groups is None or any(pair.own for pair in self.pairs):
            return None

        def draw(rng: np.random.Generator, sizes: Ints) -> Floats:
            values = groups.draw(rng, sizes)
            return np.hstack([values, *(pair.of(values) for pair in self.pairs)])

        return Shortcut(draw, groups.cost)

    def bind(self, units: Units) -> Evaluator:
        return _Against(super().bind(units), self.pairs, units)


def compared_scale(
    like: Term, kind: ComparedAs, is_never_negative: bool
) -> tuple[Scale, tuple[float, float]]:
    """The scale and the bounds of a comparison of two terms like this one."""
    low, high = like.bounds
    if kind in ("difference", "standardised"):
        return "share-gap" if like.scale == "share" else "number", (low - high, high - low)
    if kind != "lift":
        return "ratio", (0 if is_never_negative else -np.inf, np.inf)
    if not is_never_negative:
        raise InputError(
            "no-lift", "A lift in percent needs values that cannot be negative. Use the difference."
        )
    return "lift", (-1, np.inf)


def _fewest(term: Term) -> int:
    return min(term.fewest or len(term.sample), len(term.sample))


def _is_never_negative(statistic: Statistic, term: Term, people: Ints) -> bool:
    sample = statistic.sample
    if not statistic.keeps_sign or sample.request.minus:
        return term.bounds[0] >= 0
    return bool(sample.outcome.numbers[people].min() >= 0)


def _two(sample: Sample, column: Column) -> Ints:
    assert sample.request.between
    codes = np.array([column.code_of(level) for level in sample.request.between[1:]])
    if codes[0] == codes[1]:
        raise InputError("same-group", "Choose two different groups of “{name}”.", name=column.name)
    return codes


def _arms(sample: Sample, column: Column) -> Ints:
    """The control comes first."""
    assert sample.request.against
    level = sample.request.against[1] or control_among(column.levels)
    if level is None:
        raise InputError(
            "incomplete", "Choose which group of “{column}” is the control.", column=column.name
        )
    control = column.code_of(level)
    others = [code for code in codes_of_groups(sample, column) if code != control]
    if not 0 < len(others) <= MOST_ARMS:
        raise InputError(
            "arms",
            "“{column}” needs from 1 to {most} groups besides the control, and has {count}.",
            column=column.name,
            most=MOST_ARMS,
            count=len(others),
        )
    return np.array([control, *others])


def control_among(levels: tuple[str, ...]) -> str | None:
    """The one group that is named as a control."""
    named = list(filter(is_control, levels))
    return named[0] if len(named) == 1 else None


def split(sample: Sample, make: Maker) -> Statistic:
    """The statistic, within and between groups as the analysis asks."""
    request = sample.request
    if request.between and request.against:
        raise InputError(
            "options-conflict", "Compare two groups (between) or all with a control (against)."
        )
    inner: Maker = (lambda part: Compared(part, make)) if request.compared_by else make
    return Grouped(sample, inner, request.by) if request.by else inner(sample)


class _Against(Evaluator):
    def __init__(self, groups: Evaluator, pairs: list[Pair], units: Units) -> None:
        self.groups, self.cost = groups, groups.cost
        self.pairs = [(pair, pair.own.bind(units) if pair.own else None) for pair in pairs]

    def __call__(self, counts: Floats) -> Batch:
        batch = self.groups(counts)
        each = [own(counts) if own else Batch(pair.of(batch.values)) for pair, own in self.pairs]
        return side_by_side([batch, *each])

    def influence(self, counts: Floats) -> Floats:
        values, pulls = self.groups(counts).values, self.groups.influence(counts)
        found = [pulls]
        for pair, own in self.pairs:
            a, b = [pair.first], [pair.second]
            up, down = pair.comparison.slopes(values[:, a], values[:, b])
            chained = up[..., None] * pulls[:, a] + down[..., None] * pulls[:, b]
            found.append(own.influence(counts) if own else chained)
        return np.concatenate(found, axis=1)
