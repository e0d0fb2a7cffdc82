"""What every resampling scheme provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from treestrap.core.arrays import Floats, Ints
from treestrap.core.messages import Message
from treestrap.core.text import tr
from treestrap.methods.statistics.base import Shortcut, Statistic
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.weights.base import Units


class Scheme(ABC):
    """Subclasses read the sample's structure, and raise InputError if it will not do."""

    units: Units
    unit_name: str = tr("rows")  # plural, for messages
    follows_links = False  # its units are trees, or cut from them
    messages: tuple[Message, ...] = ()
    # Schemes with equal keys draw the same counts, so one batch serves them all.
    key: Hashable | None = None
    # The interval that was published with the scheme, and any that it defines in its own way.
    published_interval: str | None = None
    own_intervals: Mapping[str, Callable[..., Any]] = {}

    @abstractmethod
    def __init__(self, sample: Sample, statistic: Statistic) -> None: ...

    @abstractmethod
    def draw(self, rng: np.random.Generator, size: int) -> Floats:
        """How often each unit is drawn in each of `size` resamples."""

    @property
    def cost(self) -> int:
        """Numbers touched to draw one resample; it sizes the batches."""
        return len(self.units)

    @property
    def strata(self) -> Ints:
        """Each unit's stratum."""
        return np.zeros(len(self.units), np.intp)

    @property
    def jackknife_blocks(self) -> Ints | None:
        """Each unit's block, where the jackknife must leave out more than one unit at a time."""
        return None

    def blocks(self, sample: Sample) -> tuple[int, float] | None:
        """How many blocks hold these people, and how many of equal size that is worth."""
        return None

    def extras(self, counts: Floats) -> dict[str, Floats]:
        """Anything that the scheme's own intervals need to know of each resample and term."""
        return {}

    def shortcut(self, statistic: Statistic) -> Shortcut | None:
        return None


def count(picks: NDArray[Any], units: int) -> Floats:
    """From the units picked in each resample to how often each was picked."""
    # A sparse matrix adds up its repeated entries, quicker than np.bincount or np.add.at do.
    size, each = picks.shape
    starts = np.arange(size + 1, dtype=np.int32) * each
    entries = (np.ones(picks.size), picks.astype(np.int32).ravel(), starts)
    return np.asarray(csr_array(entries, shape=(size, units)).toarray())
