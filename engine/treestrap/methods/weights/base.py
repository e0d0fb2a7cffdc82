"""What a weighting gives, and the units that a scheme draws."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from treestrap.core.arrays import Floats, Ints
from treestrap.core.messages import InputError, Message

_MOST_CELLS = 100_000_000  # 800 MB


@dataclass(frozen=True, eq=False)
class Units:
    """What a scheme draws: rows, clusters or trees. A resample is a count for each unit."""

    of: Ints  # each person's unit; -1 for people who are not resampled
    observed: Floats  # the counts that are the sample itself; above 1 where like rows are merged

    @classmethod
    def each(cls, people: Ints, total: int) -> Self:
        """A unit for each of these people, in their order, among `total` in the survey."""
        of = np.full(total, -1)
        of[people] = np.arange(len(people))
        return cls(of, np.ones(len(people)))

    def __len__(self) -> int:
        return len(self.observed)

    def sums(self, people: Ints, values: Floats) -> Floats:
        """What one draw of each unit adds to each column of the people's values."""
        unit = self.of[people]
        columns = [np.bincount(unit, column, len(self)) for column in values.T]
        return np.column_stack(columns) / self.observed[:, None]

    def tally(self, people: Ints, classes: Ints, count: int, values: Floats) -> Floats:
        """What one draw of each unit adds to the total of the values in each class."""
        if len(self) * count > _MOST_CELLS:
            raise InputError(
                "too-large",
                "{count} categories among {units} different rows would not fit in memory. Choose "
                "one level, or merge categories.",
                count=count,
                units=len(self),
            )
        cells = np.bincount(self.of[people] * count + classes, values, len(self) * count)
        return cells.reshape(len(self), count) / self.observed[:, None]


class Reweighting(ABC):
    """Weights that depend on the sample: each resample multiplies a class's weights anew."""

    classes: Ints  # each person's class, from 0

    @property
    def keys(self) -> list[Ints]:
        """What two people must share before a scheme may treat them as the same."""
        return [self.classes]

    @abstractmethod
    def bind(self, units: Units) -> Callable[[Floats], Floats]:
        """From counts to each class's factor. The sample's own counts give ones."""


@dataclass(frozen=True, eq=False)
class Weights:
    name: str
    values: Floats  # one for each person; 0 leaves the person out
    messages: tuple[Message, ...] = ()
    reweighting: Reweighting | None = None
