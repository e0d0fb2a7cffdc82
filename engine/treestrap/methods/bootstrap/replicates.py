"""A result's replicates: in memory, or to be drawn again from the seed when they are needed."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.methods.bootstrap.histogram import Histogram, histogram_of
from treestrap.methods.statistics.base import Batch
from treestrap.methods.statistics.groups import side_by_side

_NONE = np.empty((0, 0))


class Replicates:
    def __init__(self, values: Floats = _NONE, extras: dict[str, Floats] | None = None) -> None:
        self.count = len(values)
        self._arrays = values, extras or {}
        self._histograms: dict[tuple[int, float | None, float | None], Histogram] = {}

    def arrays(self) -> tuple[Floats, dict[str, Floats]]:
        """The values, and extras of the same shape."""
        return self._arrays

    @property
    def values(self) -> Floats:
        return self.arrays()[0]

    def column(self, index: int) -> Floats:
        return self.values[:, index]

    def first(self, count: int) -> Floats:
        return self.values[:count]

    def histogram(self, index: int, low: float | None, high: float | None) -> Histogram:
        if (index, low, high) not in self._histograms:  # each recovery file needs them all
            self._histograms[index, low, high] = histogram_of(self.column(index), low, high)
        return self._histograms[index, low, high]


class InParts(Replicates):
    """As they were drawn. Each part has its own arrays, which the next result may share."""

    def __init__(self, batches: list[Batch]) -> None:
        super().__init__()
        self.count, self.batches = len(batches[0].values), batches
        self._places = [(own, at) for own in batches for at in range(own.values.shape[1])]

    def arrays(self) -> tuple[Floats, dict[str, Floats]]:
        return self._joined.values, self._joined.extras

    @cached_property
    def _joined(self) -> Batch:
        return side_by_side(self.batches) if len(self.batches) > 1 else self.batches[0]

    def column(self, index: int) -> Floats:
        batch, at = self._places[index]
        return batch.values[:, at]


class Saved(Replicates):
    """Has what the figures need, and draws the rest again."""

    def __init__(
        self,
        count: int,
        histograms: Sequence[Histogram],
        kept: Floats,
        redraw: Callable[[], Replicates],
    ) -> None:
        self.count, self.histograms, self.kept = count, histograms, kept
        self.redraw = cache(redraw)

    def arrays(self) -> tuple[Floats, dict[str, Floats]]:
        return self.redraw().arrays()

    def first(self, count: int) -> Floats:
        return (
            self.kept[:count] if min(count, self.count) <= len(self.kept) else super().first(count)
        )

    def histogram(self, index: int, low: float | None, high: float | None) -> Histogram:
        return self.histograms[index]


class Masked(Replicates):
    """Without some rows' values."""

    def __init__(self, whole: Replicates, hidden: Sequence[bool]) -> None:
        self.count, self.whole, self.hidden = whole.count, whole, hidden

    def arrays(self) -> tuple[Floats, dict[str, Floats]]:
        return self._masked

    @cached_property
    def _masked(self) -> tuple[Floats, dict[str, Floats]]:
        values, extras = self.whole.arrays()
        masked = {name: np.where(self.hidden, np.nan, extra) for name, extra in extras.items()}
        return np.where(self.hidden, np.nan, values), masked

    def first(self, count: int) -> Floats:
        return np.where(self.hidden, np.nan, self.whole.first(count))

    def histogram(self, index: int, low: float | None, high: float | None) -> Histogram:
        return Histogram() if self.hidden[index] else self.whole.histogram(index, low, high)
