"""A table for people to read, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from unicodedata import category, east_asian_width

import numpy as np

from treestrap.core.arrays import Ints
from treestrap.core.language import Language
from treestrap.core.messages import Message
from treestrap.core.text import Number, Style, Text, worded

_NOBODY = np.empty(0, np.intp)
_GAP = "  "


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
        if self.low is None and self.high is None:
            return f"{self.estimate}{self.mark}"
        low, high = str(self.low or "-∞").removesuffix("%"), str(self.high or "∞").removesuffix("%")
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
    decimal: str = field(default_factory=lambda: Style().decimal)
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
    # For each cell, which of a result's rows it shows. Without them, each row shows its own.
    sources: Sequence[Sequence[int | None]] = ()
    language: Language = field(default_factory=lambda: Style().language)

    @cached_property
    def style(self) -> Style:
        """For its numbers, and for the few words that a writer adds."""
        return Style(self.decimal, language=self.language)

    @cached_property
    def worded(self) -> list[bool]:
        """Which columns hold words, and so line up on the left."""
        return [
            at not in self.numeric
            and any(isinstance(row[at], str) for row in self.rows)
            and all(isinstance(row[at], str | None) for row in self.rows)
            for at in range(len(self.header))
        ]

    @cached_property
    def spanned(self) -> list[tuple[str, range]]:
        """Each heading of the upper line with its columns. They cover the whole width."""
        spanned, start = [], 0
        for heading, width in self.spans:
            spanned.append((heading, range(start, start + width)))
            start += width
        return spanned + [("", range(at, at + 1)) for at in range(start, len(self.header))]

    def in_style(self, style: Style) -> "Sheet":
        """With its final words, and only what a writer needs."""
        rows = self.rows
        if isinstance(rows, list | tuple):  # the replicates are too many, and hold no words
            rows = [[worded(c, style) if isinstance(c, str) else c for c in row] for row in rows]
        return Sheet(
            worded(self.title, style),
            [worded(name, style) for name in self.header],
            rows,
            [note.in_style(style) for note in self.notes],
            decimal=style.decimal,
            language=style.language,
            intervals=[(at, worded(name, style)) for at, name in self.intervals],
            workings=self.workings,
            numeric=self.numeric,
            spans=[(worded(heading, style), width) for heading, width in self.spans],
            sections=self.sections,
            indented=self.indented,
            tidy=self.tidy and self.tidy.in_style(style),
        )

    def with_columns(self, kept: Sequence[int]) -> "Sheet":
        """Only these columns, to be drawn."""
        spans = [(heading, len(set(columns) & set(kept))) for heading, columns in self.spanned]
        return Sheet(
            self.title,
            [self.header[at] for at in kept],
            [[row[at] for at in kept] for row in self.rows],
            naming=self.naming,
            decimal=self.decimal,
            language=self.language,
            numeric=[place for place, at in enumerate(kept) if not self.worded[at]],
            spans=[span for span in spans if span[1]] if self.spans else (),
            sections=self.sections,
            indented=self.indented,
        )

    def is_heading(self, row: int) -> bool:
        """Whether the row's first cell has the whole width to itself."""
        return all(cell in (None, "") for cell in self.rows[row][1:])

    def source_at(self, row: int, column: int) -> int | None:
        """The result's row that a cell shows, or else the nearest to its right."""
        if not self.sources:
            return row
        return next((each for each in self.sources[row][column:] if each is not None), None)

    def text(self, cell: Cell, stacked: bool = False, style: Style | None = None) -> str:
        """`stacked` puts limits on a line below their estimate, to save width."""
        has_decimals = isinstance(cell, Number | Interval)
        words = Text("numeral", str(cell)) if has_decimals else cell
        text = worded(words, style or self.style) if isinstance(words, str) else cell_text(cell)
        return text.replace(" (", "\n(") if stacked and isinstance(cell, Interval) else text

    def as_text(self, style: Style | None = None) -> str:
        """Aligned columns, for a terminal."""

        def said(cell: Cell) -> str:
            return self.text(cell, style=style or Style())

        lines = [[said(cell) for cell in row] for row in (self.header, *self.rows)]
        for at in self.indented:
            lines[at + 1][0] = f"  {lines[at + 1][0]}"
        widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
        above = []
        if self.spans:
            for heading, columns in self.spanned:
                room = sum(widths[at] + len(_GAP) for at in columns) - len(_GAP)
                widths[columns[0]] += max(_width(said(heading)) - room, 0)
                above.append(_padded(said(heading), room, self.worded[columns[0]]))
        padded = [list(map(_padded, line, widths, self.worded)) for line in lines]
        return "\n".join(_GAP.join(line).rstrip() for line in (above, *padded) if line)


def _width(text: str) -> int:
    """In a terminal, a Chinese character takes two places and an accent none."""
    return sum(2 if east_asian_width(c) in "WF" else int(category(c) != "Mn") for c in text)


def _padded(text: str, width: int, on_left: bool) -> str:
    spaces = " " * (width - _width(text))
    return text + spaces if on_left else spaces + text
