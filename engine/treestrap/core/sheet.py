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


@dataclass(frozen=True)
class Interval:
    """An estimate and its limits in one cell. A spreadsheet gives each a column of its own."""

    estimate: Number
    low: Number | None = None
    high: Number | None = None
    mark: str = ""  # the sign of a note on it, such as for a small denominator

    def __str__(self) -> str:
        if self.low is None or self.high is None:
            return f"{self.estimate}{self.mark}"
        low, high = (str(limit).removesuffix("%") for limit in (self.low, self.high))
        dash = " \N{EN DASH} " if low.startswith("-") else "\N{EN DASH}"
        return f"{self.estimate} ({low}{dash}{high}){self.mark}"


@dataclass(frozen=True)
class OutOf:
    """So many people of so many. A spreadsheet gives each count a column of its own."""

    part: int
    whole: int

    def __str__(self) -> str:
        return f"{self.part}/{self.whole}"


Cell = str | int | Number | Interval | OutOf | None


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
    # A line above the header: each heading from the left, and how many columns it stands over.
    spans: Sequence[tuple[str, int]] = ()
    sections: Sequence[int] = ()  # the rows whose first cell is a heading over those that follow
    indented: Sequence[int] = ()  # the rows that belong to the last one that is not
    tidy: "Sheet | None" = None  # the same numbers with one estimate in a row, for further work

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
        has_decimals = isinstance(cell, Number | Interval)
        return str(cell).replace(".", self.decimal) if has_decimals else cell_text(cell)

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
