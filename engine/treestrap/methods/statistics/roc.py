"""How well a score tells a yes from a no: the ROC curve, and the area under it."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from treestrap.core.arrays import Bools, Floats
from treestrap.core.text import numeral
from treestrap.methods.statistics.base import Batch, Evaluator, Statistic, Term
from treestrap.methods.statistics.links import LOGIT
from treestrap.methods.statistics.moments import second_column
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


class _AtEachScore(Evaluator):
    """Sums the weight at each score, for cases and for the others."""

    def __init__(self, area: Area, units: Units) -> None:
        sample, shape = area.sample, (len(area.scores), len(units))
        unit = units.of[sample.people]
        weights = sample.weights / units.observed[unit]
        self.cases, self.others = (
            csr_array((weights[among], (area.rank[among], unit[among])), shape)
            for among in (area.is_case, ~area.is_case)
        )
        self.cost = 3 * len(area.scores)

    def _weights(self, counts: Floats) -> tuple[Floats, Floats]:
        across = np.ascontiguousarray(counts.T)
        return self.cases @ across, self.others @ across


class _Pairs(_AtEachScore):
    def __call__(self, counts: Floats) -> Batch:
        cases, others = self._weights(counts)
        below = others.cumsum(axis=0)
        wins = np.einsum("sr,sr->r", cases, below) - np.einsum("sr,sr->r", cases, others) / 2
        return Batch((wins / (cases.sum(axis=0) * below[-1]))[:, None])

    def influence(self, counts: Floats) -> Floats:
        cases, others = self._weights(counts)
        area = self(counts).values[:, 0]
        of_cases = (_share_below(others) - area) / cases.sum(axis=0)
        of_others = (1 - _share_below(cases) - area) / others.sum(axis=0)
        return np.asarray(self.cases.T @ of_cases + self.others.T @ of_others).T[:, None]


def _share_below(weights: Floats) -> Floats:
    """At each score, with ties counting as half."""
    return np.asarray((weights.cumsum(axis=0) - weights / 2) / weights.sum(axis=0))


class _Points(_AtEachScore):
    def __init__(self, points: TruePositives, units: Units) -> None:
        super().__init__(points, units)
        self.places = points.places

    def __call__(self, counts: Floats) -> Batch:
        cases, others = self._weights(counts)
        curves = zip(map(_passed, others.T), map(_passed, cases.T), strict=True)
        found = np.array([np.interp(self.places, false, true) for false, true in curves])
        return Batch(np.where(others.any(axis=0)[:, None], found, np.nan))
