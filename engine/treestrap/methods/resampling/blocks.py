"""Block bootstraps for time series: runs of rows are joined and cut to the series' length."""

from math import ceil

import numpy as np

from treestrap.core.arrays import Floats, Ints, uniform
from treestrap.core.messages import InputError, note
from treestrap.core.text import tr
from treestrap.methods.resampling.base import Scheme
from treestrap.methods.resampling.serial import suggested_length, time_order
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.weights.base import Units


class Circular(Scheme):
    """A block starts anywhere and wraps round (Politis and Romano 1992)."""

    unit_name = tr("blocks")

    def __init__(self, sample: Sample, statistic: Statistic) -> None:
        order, self.rows = time_order(sample), len(sample)
        self.length = sample.request.block_length or suggested_length(
            statistic.series()[order], isinstance(self, Stationary)
        )
        if 2 * self.length > self.rows:
            raise InputError(
                "block-too-long",
                "Blocks of {length} rows need at least twice as many rows, and there are {count}.",
                length=self.length,
                count=self.rows,
            )
        of = np.full(len(sample.survey), -1)
        of[sample.people[order]] = np.arange(self.rows)
        self.units = Units(of, np.ones(self.rows))
        if not sample.request.block_length:
            self.messages = (
                note(
                    "block-length",
                    "The data's serial correlation suggests the block length used, {length}.",
                    length=self.length,
                ),
            )

    @property
    def jackknife_blocks(self) -> Ints:
        return np.arange(self.rows) // self.length

    def blocks(self, sample: Sample) -> tuple[int, float]:
        return ceil(self.rows / self.length), self.rows / self.length

    def lengths(self, rng: np.random.Generator, size: int) -> Ints:
        """The blocks of each resample, which add up to the series' length."""
        lengths = np.diff(np.arange(0, self.rows, self.length), append=self.rows)
        return np.broadcast_to(lengths, (size, len(lengths)))

    def unbroken(self, lags: Floats) -> Floats:
        """The chance that a row's block goes on for so many more rows."""
        return np.maximum(1 - lags / self.length, 0)

    def start_count(self) -> int:
        return self.rows

    def draw(self, rng: np.random.Generator, size: int) -> Floats:
        lengths = self.lengths(rng, size)
        starts = uniform(rng, self.start_count(), (size, lengths.shape[1])).astype(np.intp)
        ends = starts + lengths
        wraps = ends >= self.rows
        # Mark where each block begins and ends; a running total then counts every row.
        steps = np.zeros((size, self.rows), np.int32)
        offsets, one = np.arange(0, steps.size, self.rows)[:, None], np.int32(1)
        np.add.at(steps.ravel(), (starts + offsets).ravel(), one)
        np.subtract.at(steps.ravel(), (ends - wraps * self.rows + offsets).ravel(), one)
        steps[:, 0] += wraps.sum(axis=1)
        return steps.cumsum(axis=1, out=steps).astype(float)


class Moving(Circular):
    """A block never wraps (Künsch 1989)."""

    def start_count(self) -> int:
        return self.rows - self.length + 1


class Stationary(Circular):
    """Blocks have geometric lengths about the mean length (Politis and Romano 1994)."""

    def unbroken(self, lags: Floats) -> Floats:
        return np.asarray((1 - 1 / self.length) ** lags)

    def lengths(self, rng: np.random.Generator, size: int) -> Ints:
        usual = self.rows / self.length
        shape, ends = (size, ceil(usual + 4 * usual**0.5)), np.zeros((size, 1), np.intp)
        while ends[:, -1].min() < self.rows:
            more = rng.geometric(1 / self.length, shape).cumsum(axis=1)
            ends = np.hstack([ends, ends[:, -1:] + more])
        return np.diff(np.minimum(ends, self.rows))
