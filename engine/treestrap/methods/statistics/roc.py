"""How well a score tells a yes from a no: the ROC curve, and the area under it."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from treestrap.core.arrays import Bools, Floats, Ints
from treestrap.core.text import numeral
from treestrap.methods.statistics.base import Batch, Evaluator, Statistic, Term
from treestrap.methods.statistics.links import LOGIT
from treestrap.methods.statistics.moments import second_column
from treestrap.methods.statistics.ordered import Ordered
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.statistics.yes import cases_of
from treestrap.methods.subject import ranking
from treestrap.methods.weights.base import Units


class Area(Statistic):
    def __init__(self, sample: Sample) -> None:
        self.sample, truth, score = sample, sample.outcome, second_column(sample)
        level, self.is_case = cases_of(sample)
        self.scores, self.rank = np.unique(sample.numbers(score), return_inverse=True)
        fewest = int(min(self.is_case.sum(), (~self.is_case).sum()))
        subject = ranking(truth.name, score, level)
        self.terms = [Term(subject, sample, bounds=(0, 1), fewest=fewest, link=LOGIT)]

    def curve(self) -> tuple[Floats, Floats]:
        """The shares of false and of true positives, as the cut-off comes down."""

        def passed(among: Bools) -> Floats:
            return _passed(np.bincount(self.rank, self.sample.weights * among).astype(float))

        return passed(~self.is_case), passed(self.is_case)

    def bind(self, units: Units) -> Evaluator:
        return _Pairs(self, units)


class TruePositives(Area):
    """Points of the curve: the share of cases found, at each of these shares of false positives."""

    def __init__(self, sample: Sample, places: Sequence[float]) -> None:
        super().__init__(sample)
        self.places, cases = places, int(self.is_case.sum())
        subjects = (ranking(sample.outcome.name, numeral(at, "g")) for at in places)
        self.terms = [
            Term(subject, sample, bounds=(0, 1), fewest=cases, at=at, link=LOGIT)
            for subject, at in zip(subjects, places, strict=True)
        ]

    def bind(self, units: Units) -> Evaluator:
        return _Points(self, units)


def _passed(weights: Floats) -> Floats:
    running = weights[::-1].cumsum()
    return np.append(0, running / running[-1])


class _Pairs(Evaluator):
    """Sets each case against the weight of the others who score less, with ties as half."""

    def __init__(self, area: Area, units: Units) -> None:
        sample, scores = area.sample, area.scores[area.rank]
        self.cases, self.others = (
            Ordered(units, sample.people[among], sample.weights[among], scores[among])
            for among in (area.is_case, ~area.is_case)
        )
        self.places = _places(self.cases, self.others)
        self.cost = 2 * (len(self.cases.values) + len(self.others.values))

    def __call__(self, counts: Floats) -> Batch:
        weights = self.cases.weights.seen(counts)
        beaten, others = _weight_below(self.others, self.places, counts)
        return Batch((np.vecdot(weights, beaten) / weights.sum(axis=1))[:, None] / others)

    def influence(self, counts: Floats) -> Floats:
        area = self(counts).values
        beaten, others = _weight_below(self.others, self.places, counts)
        beating, cases = _weight_below(self.cases, _places(self.others, self.cases), counts)
        of_cases = self.cases.weights.to_units((beaten / others - area) / cases)
        of_others = self.others.weights.to_units((1 - beating / cases - area) / others)
        return np.asarray(of_cases + of_others)[:, None]


def _places(these: Ordered, those: Ordered) -> tuple[Ints, Ints]:
    """For each of these scores, how many of those lie below it, and at or below it."""
    below, up_to = (those.values.searchsorted(these.values, side) for side in ("left", "right"))
    return below, up_to


def _weight_below(
    side: Ordered, places: tuple[Ints, Ints], counts: Floats
) -> tuple[Floats, Floats]:
    """At each place, and in all."""
    running = np.zeros((len(counts), len(side.values) + 1))
    np.cumsum(side.weights.seen(counts), axis=1, out=running[:, 1:])
    below = running.take(places[0], axis=1, mode="wrap")
    tied = np.flatnonzero(places[0] != places[1])
    below[:, tied] = (below[:, tied] + running[:, places[1][tied]]) / 2
    return below, running[:, -1:]


class _Points(Evaluator):
    """Sums the weight at each score, for cases and for the others."""

    def __init__(self, area: TruePositives, units: Units) -> None:
        self.places = area.places
        sample, shape = area.sample, (len(area.scores), len(units))
        unit = units.of[sample.people]
        weights = sample.weights / units.observed[unit]
        self.cases, self.others = (
            csr_array((weights[among], (area.rank[among], unit[among])), shape)
            for among in (area.is_case, ~area.is_case)
        )
        self.cost = 3 * len(area.scores)

    def __call__(self, counts: Floats) -> Batch:
        cases, others = self.cases @ counts.T, self.others @ counts.T
        curves = zip(map(_passed, others.T), map(_passed, cases.T), strict=True)
        found = np.array([np.interp(self.places, false, true) for false, true in curves])
        return Batch(np.where(others.any(axis=0)[:, None], found, np.nan))
