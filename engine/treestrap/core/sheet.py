"""A table for people to read, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from treestrap.core.arrays import Ints
from treestrap.core.messages import Message
from treestrap.core.text import Number

_NOBODY = np.empty(0, np.intp)


class Group(NamedTuple):
    """Some people, whose values in a column a number sums up."""

    column: str
    people: Ints
    against: Ints = _NOBODY  # if any, the number tells only how the two means differ


Cell = str | int | Number | None


def cell_text(cell: Cell) -> str:
    return "" if cell is None else str(cell)


@dataclass(frozen=True)
class Sheet:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    notes: Sequence[Message] = ()
    # For each row, the smallest group that it describes, so that exports can withhold it.
    people: Sequence[int] = ()
    naming: int = 1  # how many of the first columns name a row, and so stay when it is withheld
    decimal: str = "."
    # The column of each lower limit, which the upper one follows, and a heading for the pair.
    intervals: Sequence[tuple[int, str]] = ()
    workings: Sequence[int] = ()  # the columns that are about the bootstrap and not the people
    numeric: Sequence[int] = ()  # the columns whose words are numbers, such as "3 of 12"
    # Beside `people`: the sums that each row tells, which a reader could subtract from others.
    groups: Sequence[Sequence[Group]] = ()

    @cached_property
    def worded(self) -> list[bool]:
        """Which columns hold words, and so line up on the left."""

        return [
            at not in self.numeric
            and any(isinstance(row[at], str) for row in self.rows)
            and all(isinstance(row[at], str | None) for row in self.rows)
            for at in range(len(self.header))
        ]

    def text(self, cell: Cell) -> str:
        return str(cell).replace(".", self.decimal) if isinstance(cell, Number) else cell_text(cell)

    def as_text(self) -> str:
        """Aligned columns, for a terminal."""
        lines = [self.header, *([cell_text(cell) for cell in row] for row in self.rows)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join(
            "  ".join(
                text.ljust(width) if left else text.rjust(width)
                for text, width, left in zip(line, widths, self.worded, strict=True)
            ).rstrip()
            for line in lines
        )
