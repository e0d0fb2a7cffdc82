"""A large text file's numbers. Making a text of every cell is slow, so that waits until needed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from treestrap.arrays import Bools, Floats, Ints
from treestrap.data.cells import Array, Cells
from treestrap.data.numerals import Mark


@dataclass(frozen=True, eq=False)
class Parsed:
    """Any column may turn out to hold IDs, where 0012 is not 12, nor 3.10 the same as 3.1."""

    values: Floats  # NaN for a blank
    decimal: Mark | None  # the mark under which they were read
    rows: Ints  # where each stands in the file; -1 if it does not
    read_cell: Callable[[int], str]
    read_column: Callable[[], list[str]]

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, row: int) -> str:
        return "" if self.rows[row] < 0 else self.read_cell(int(self.rows[row]))

    def spelled(self) -> list[str]:
        texts: list[str] = np.array([*self.read_column(), ""], object)[self.rows].tolist()
        return texts

    @cached_property
    def cells(self) -> Cells:
        return Cells.of(np.array(self.spelled(), object))

    def take(self, rows: Ints) -> "Parsed":
        values = np.where(rows < 0, np.nan, self.values[rows])
        return replace(self, values=values, rows=np.where(rows < 0, -1, self.rows[rows]))


Data = Array | Cells | Parsed


def are_blank(data: Data) -> Bools:
    """For a column as a reader gives it: texts, or numbers with NaN for nothing."""
    if isinstance(data, Cells):
        return np.take(data.keys == "", data.index)
    blank: Bools = np.isnan(data.values if isinstance(data, Parsed) else data)
    return blank
