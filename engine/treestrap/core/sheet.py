"""A table for people to read, as plain data."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from treestrap.core.messages import Message
from treestrap.methods.bootstrap.row import Result
from treestrap.output.privacy.ledger import Group

_PAIR = re.compile(r"[-−∞\d.,%\s]+ (to|of) [-∞\d.,%\s]+")  # such as "3 of 12"


@dataclass(frozen=True)
class Number:
    """The full value, with how to show it. A percentage's value runs from 0 to 1."""

    value: float
    decimals: int | None = None  # None shows every digit; -2 rounds to hundreds
    percent: bool = False

    def __str__(self) -> str:
        if self.decimals is None:
            return repr(self.value)
        shown = self.value * 100 if self.percent else self.value
        return f"{round(shown, self.decimals):z.{max(self.decimals, 0)}f}{'%' * self.percent}"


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
    result: Result | None = None  # if the rows are a result's, it stands in for `people`
    # Beside `people`: the sums that each row tells, which a reader could subtract from others.
    groups: Sequence[Sequence[Group]] = ()

    @cached_property
    def worded(self) -> list[bool]:
        """Which columns hold words, and so line up on the left."""

        def is_number(cell: Cell, at: int) -> bool:
            if isinstance(cell, str):
                return at >= self.naming and bool(_PAIR.fullmatch(cell))
            return cell is not None

        return [
            any(isinstance(row[at], str) for row in self.rows)
            and not any(is_number(row[at], at) for row in self.rows)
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
