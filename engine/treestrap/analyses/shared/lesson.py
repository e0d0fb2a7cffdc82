"""Resample a few at a time, and keep who was drawn, to show how the bootstrap works."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from treestrap.analyses.base import Result
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.scope import survey_for
from treestrap.core.arrays import Floats, Ints
from treestrap.core.messages import InputError
from treestrap.core.work import Progress, Work
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.batches import chunk_size
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.catalogue import SCHEMES
from treestrap.methods.catalogue.surveys import SEED_ADJUSTED
from treestrap.methods.resampling.independent import Independent


class Lesson:
    """Draws resamples of the data for one row of a result, just as its analysis does."""

    def __init__(self, survey: Survey, result: Result, index: int) -> None:
        self.survey, self.result, self.index = survey_for(survey, result.analysis), result, index
        self.row = result.rows[index]
        self.part, self.term = _part_of(survey, result, index)
        self.units, self.seed = self.part.scheme.units, self.part.sample.request.seed
        self.people = np.flatnonzero(self.units.of >= 0)  # who can be drawn
        self.unit_count = round(float(self.units.observed.sum()))

    @property
    def draws_groups(self) -> bool:
        """Whether people are drawn together, as a tree or a cluster, rather than one by one."""
        return self.unit_count < len(self.people)

    def draw(self, rng: np.random.Generator, size: int) -> tuple[Floats, Floats]:
        """Each step's counts, and its values: a column for each distribution on show."""
        counts = self.part.scheme.draw(rng, size)
        return counts, self.values_of(counts)

    def values_of(self, counts: Floats) -> Floats:
        with np.errstate(all="ignore"):
            return self.part.evaluator(counts).values[:, [self.term]]

    def times_drawn(self, rng: np.random.Generator, counts: Floats) -> Ints:
        """From each unit's count to each person's."""
        unit, times = self.units.of[self.people], np.zeros(len(self.survey), np.intp)
        scheme = self.part.scheme
        if isinstance(scheme, Independent):
            counts = counts / scheme.scales
        whole = np.rint(counts).astype(np.intp)
        if (self.units.observed == 1).all():
            times[self.people] = whole[unit]
            return times
        # Like rows were merged into one unit, and each of its draws is any one of them.
        members, sizes = self.people[np.argsort(unit)], np.bincount(unit, minlength=len(whole))
        drawn = np.repeat(np.arange(len(whole)), whole * (sizes > 0))
        places = (np.cumsum(sizes) - sizes)[drawn] + rng.integers(0, sizes[drawn])
        return np.bincount(members[places], minlength=len(times))


class PopulationLesson(Lesson):
    """Treats the data as an endless population of people like these.

    Each step draws a fresh sample from it, and a resample of one first sample.
    """

    def __init__(
        self, survey: Survey, result: Result, index: int, size: int | None, attempt: int
    ) -> None:
        super().__init__(survey, result, index)
        scheme = SCHEMES[self.part.resample]
        if "independent-units" not in scheme.gives:
            raise InputError(
                "no-population",
                "Fresh samples are made of independent rows, clusters or trees, and “{scheme}” "
                "draws none. Choose another way to resample, under Advanced.",
                scheme=scheme.label,
            )
        self.size = min(size or max(min(self.unit_count // 2, 100), 2), self.unit_count)
        self._shares = self.units.observed / self.units.observed.sum()
        rng = np.random.default_rng([self.seed, attempt])
        self.first = rng.multinomial(self.size, self._shares).astype(float)

    @cached_property
    def first_value(self) -> float:
        return float(self.values_of(self.first[None])[0, 0])

    def draw(self, rng: np.random.Generator, size: int) -> tuple[Floats, Floats]:
        fresh, again = (
            rng.multinomial(self.size, shares, size).astype(float)
            for shares in (self._shares, self.first / self.size)
        )
        return fresh, np.hstack([self.values_of(fresh), self.values_of(again)])


@dataclass(frozen=True, eq=False)
class Steps:
    lesson: Lesson
    values: Floats  # steps × distributions; NaN where a step gave no value
    times: Ints  # how often each person was drawn in the last step; before any, once

    def __len__(self) -> int:
        return len(self.values)


def first_steps(lesson: Lesson) -> Steps:
    distributions = 2 if isinstance(lesson, PopulationLesson) else 1
    return Steps(lesson, np.empty((0, distributions)), (lesson.units.of >= 0).astype(np.intp))


def stepping(before: Steps, more: int, attempt: int = 0) -> Work[Steps]:
    """Take more steps. Another `attempt` takes different ones."""
    lesson, values = before.lesson, [before.values]
    rng = np.random.default_rng([lesson.seed, attempt, 1 + len(before)])
    size = chunk_size(lesson.part.scheme.cost + lesson.part.evaluator.cost)
    for done in range(0, more, size):
        yield Progress(done, more)
        counts, drawn = lesson.draw(rng, min(size, more - done))
        values.append(drawn)
    return Steps(lesson, np.vstack(values), lesson.times_drawn(rng, counts[-1]))


def _part_of(survey: Survey, result: Result, index: int) -> tuple[Estimator, int]:
    """The part that gave a row, and which of its terms the row is."""
    analysis, estimate = result.analysis, result.rows[index].estimate
    terms = analysis.plan(survey).terms if isinstance(analysis, Bootstrapped) else []
    if index < len(terms) and estimate is not None:
        part, term = terms[index]
        if result.rows[index].weights == SEED_ADJUSTED or np.isclose(
            part.estimates[term], estimate
        ):
            return part, term
    raise InputError(
        "no-lesson", "This row has no resamples of its own to show. Choose another in the result."
    )
