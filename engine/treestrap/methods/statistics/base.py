"""What every statistic provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from treestrap.core.arrays import Floats, Ints
from treestrap.core.messages import InputError, Message
from treestrap.data.columns.column import Column
from treestrap.methods.statistics.links import Link
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.subject import Subject
from treestrap.methods.weights.base import Units

# How a value reads: "share" and "lift" as percentages, "share-gap" as percentage points, and the
# last two as coefficients that also have a ratio.
Scale = Literal[
    "number", "share", "share-gap", "ratio", "lift", "correlation", "log-odds", "log-rate"
]


@dataclass(frozen=True, eq=False)
class Term:
    """One row of a result."""

    subject: Subject
    sample: Sample  # the people it describes
    scale: Scale = "number"
    bounds: tuple[float, float] = (-np.inf, np.inf)
    count: int | None = None  # of a share: how many people gave the answer
    fewest: int | None = None  # the smallest group that it rests on, if that is not everyone
    at: float | None = None  # of a point on a curve: its x
    exact: tuple[float, float] = (-np.inf, np.inf)  # beyond these, values are only such as <40
    link: Link | None = None  # the scale on which its limits are found, if not the usual one
    stride: float = 1.0  # at a bound: how far it would move if everyone were to differ
    is_aside: bool = False  # it is shown for each group, but not compared between them
    family: tuple[int, ...] = ()  # how many rows back stand all whose intervals hold with its own
    opposed: int | None = None  # of a ratio of shares: the side of which it takes the opposite

    @property
    def is_counted(self) -> bool:
        """Whether it is a share of its own people, and not one that a model gives."""
        return self.scale == "share" and self.link is None

    @property
    def sides(self) -> tuple[int, int] | None:
        return self.subject.sides

    @cached_property
    def kish(self) -> float:
        """The size of an unweighted sample that is as precise (Kish 1965)."""
        weights = self.sample.weights
        return float(weights.sum() ** 2 / (weights @ weights)) if len(weights) else 0.0


@dataclass(frozen=True)
class Batch:
    """Every array has a row for each resample and a column for each term."""

    values: Floats  # NaN where a term cannot be estimated
    extras: dict[str, Floats] = field(default_factory=dict)


class Evaluator(ABC):
    """A statistic that has taken its sums once for each unit."""

    cost: int = 0  # numbers touched for each resample, beyond the counts; it sizes the batches

    @abstractmethod
    def __call__(self, counts: Floats) -> Batch: ...

    def influence(self, counts: Floats) -> Floats:
        """How one more draw of each unit would move each term: resamples × terms × units.

        Only statistics with the trait "smooth" have it.
        """
        raise NotImplementedError


class Statistic(ABC):
    """Subclasses read their sample, raise InputError if it will not do, and list their terms."""

    sample: Sample
    terms: list[Term]
    messages: tuple[Message, ...] = ()
    keeps_sign = False  # it cannot be negative unless a value of the outcome is

    @abstractmethod
    def __init__(self, sample: Sample) -> None: ...

    @abstractmethod
    def bind(self, units: Units) -> Evaluator: ...

    def series(self) -> Floats:
        """What is left of each person's outcome to vary, for judging serial correlation."""
        column, people = self.sample.outcome, self.sample.people
        values = column.numbers[people] if column.kind == "number" else column.codes[people]
        return np.asarray(values - values.mean(), float)

    def shortcut(self) -> "Shortcut | None":
        """A quicker way to exactly the replicates that resampling its own rows would give."""
        return None


def refuse_overlapping(column: Column) -> None:
    """A group of those who chose one answer alone would pass for all who chose it."""
    if column.options:
        raise InputError(
            "overlapping-answers",
            "“{column}” is multiple choice, so its answers overlap and cannot divide people into "
            "groups. Make a yes/no column of one answer, and use that.",
            column=column.name,
        )


@dataclass(frozen=True)
class Shortcut:
    draw: Callable[[np.random.Generator, Ints], Floats]  # given how many rows each resample has
    cost: int
