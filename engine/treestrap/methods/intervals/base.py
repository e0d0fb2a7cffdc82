"""What an interval is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol, Self

import numpy as np
from scipy.special import ndtri

from treestrap.core.arrays import Floats
from treestrap.core.messages import Message
from treestrap.methods.resampling.base import Scheme
from treestrap.methods.statistics.base import Statistic, Term


class Origin(Protocol):
    """What an interval may ask of the statistic and the scheme. Arrays have one entry a term."""

    @property
    def statistic(self) -> Statistic: ...
    @property
    def scheme(self) -> Scheme: ...
    @property
    def estimates(self) -> Floats: ...
    @property
    def acceleration(self) -> Floats: ...
    @property
    def standard_errors(self) -> Floats: ...

    @property
    def jackknife_variances(self) -> Floats | None: ...


@dataclass(frozen=True, eq=False)
class Draws:
    """One term's valid replicates, as sets × replicates.

    An interval works on each set apart: one set gives the limits, and several their Monte Carlo
    error.
    """

    origin: Origin
    index: int
    replicates: Floats
    extras: dict[str, Floats] = field(default_factory=dict)
    sides: tuple[Self, ...] = ()  # of a comparison: its two groups, in the same resamples
    family: Floats | None = (
        None  # replicates × the terms whose intervals hold together with its own
    )

    @property
    def term(self) -> Term:
        return self.origin.statistic.terms[self.index]

    @property
    def estimate(self) -> float:
        return float(self.origin.estimates[self.index])

    @cached_property
    def ordered(self) -> Floats:
        return np.sort(self.replicates)

    @cached_property
    def se(self) -> Floats:
        return np.asarray(self.replicates.std(axis=1, ddof=1))

    @property
    def groups(self) -> tuple[Self, ...]:
        """The two sides of a comparison, or else just this."""
        return self.sides or (self,)

    def in_sets(self, count: int) -> Self:
        def cut(array: Floats) -> Floats:
            return array[0, : array.shape[1] // count * count].reshape(count, -1)

        extras = {name: cut(array) for name, array in self.extras.items()}
        sides = tuple(side.in_sets(count) for side in self.sides)
        return replace(self, replicates=cut(self.replicates), extras=extras, sides=sides)


@dataclass(frozen=True)
class Limits:
    low: Floats  # one for each set of replicates
    high: Floats
    messages: tuple[Message, ...] = ()
    # Further fields of the result's row, such as `interval` where another method stood in.
    fields: dict[str, str | float] = field(default_factory=dict)
    final: bool = False  # nothing should stand in, even if they are equal, open or missing


Interval = Callable[[Draws, float], Limits]


def tails(confidence: float) -> tuple[float, float]:
    return (1 - confidence) / 2, (1 + confidence) / 2


def quantile(ordered: Floats, probability: Floats | float) -> Floats:
    """Order statistic (B+1)p of each row, interpolated on the normal scale.

    Davison and Hinkley (1997), Bootstrap Methods and their Application, formula 5.8.
    """
    sets, size = ordered.shape
    p = np.full(sets, probability).clip(1 / (size + 1), size / (size + 1))
    rank = np.fmin(np.fmax(p * (size + 1) + 1e-9, 1), size - 1).astype(int)
    below, above = ordered[np.arange(sets), rank - 1], ordered[np.arange(sets), rank]
    start, end = ndtri(rank / (size + 1)), ndtri((rank + 1) / (size + 1))
    between = below + (ndtri(p) - start) / (end - start) * (above - below)
    # Beside an infinite replicate there is nothing to interpolate.
    between = np.where(np.isinf(above), above, between)
    return np.asarray(np.where(np.isinf(below), below, between))
