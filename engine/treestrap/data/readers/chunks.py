"""Read the rows of a text file with pandas, a piece at a time and on every core."""

import io
import re
from collections.abc import Sequence
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np
import pandas as pd

from treestrap.arrays import Floats
from treestrap.data.cells import Cells, trimmed
from treestrap.data.meaning import BLANKS
from treestrap.data.numerals import Mark
from treestrap.data.parsed import Data, Parsed
from treestrap.data.readers import limits
from treestrap.data.readers.grid import Rows
from treestrap.data.readers.records import Records, finding_rows
from treestrap.parallel import in_parallel
from treestrap.work import Progress, Work, finish

_CELLS_AT_ONCE = 500_000
_ROWS_KEPT = 256  # more than a screen shows
_LARGEST = 1e15  # past this a float drops digits, and a number is more likely a code
# The ways to read a column, as pandas names them.
Kinds = Sequence[str | None]
TEXT, REPEATED, NUMBERS, _SKIPPED = "object", "category", None, "S1"


def column_kinds(header: list[str], body: Rows, decimal: Mark | None) -> Kinds:
    """The quickest way to read each column, going by the first rows."""
    number = re.compile(rf"-?(0|[1-9]\d*)([{decimal}]\d+)?([eE][-+]?\d+)?")

    def kind(cells: list[str]) -> str | None:
        distinct = set(cells) - BLANKS
        if distinct and all(map(number.fullmatch, distinct)):
            return NUMBERS
        if 2 * len(distinct) < len(cells):
            return REPEATED
        # Padded to one width, no two spellings are one number.
        is_serial = len(set(map(len, distinct))) == 1 and all(map(str.isdecimal, distinct))
        return NUMBERS if is_serial else TEXT

    return [kind([row[at] for row in body if at < len(row)]) for at in range(len(header))]


def reading_columns(
    records: Records, kinds: Kinds, decimal: Mark | None, file: str
) -> Work[list[Data]]:
    numbers, texts = yield from _reading(records, kinds, decimal, file)
    again = [_SKIPPED if at in numbers or at in texts else TEXT for at in range(len(kinds))]
    if TEXT in again:  # not numbers after all
        texts |= (yield from _reading(records, again, decimal, file))[1]
    spelling, rows = _Spelling(records, list(numbers), len(kinds)), np.arange(len(records))
    return [
        Parsed(numbers[at], decimal, rows, partial(spelling.cell, at), partial(spelling.column, at))
        if at in numbers
        else texts[at]
        for at in range(len(kinds))
    ]


def _reading(
    records: Records, kinds: Kinds, decimal: Mark | None, file: str
) -> Work[tuple[dict[int, Floats], dict[int, Cells]]]:
    """The columns of numbers, without any that turns out to hold more; and those of text."""
    numbers = {at: np.empty(len(records)) for at, kind in enumerate(kinds) if kind is NUMBERS}
    places = [at for at, kind in enumerate(kinds) if kind in (TEXT, REPEATED)]

    def read(part: Records) -> tuple[dict[int, Cells], list[int]]:
        cells, start = _parsed(part, kinds, decimal, file), part.first - records.first
        unfit = [at for at in numbers if not _are_numbers(cells[at])]
        for at in numbers.keys() - unfit:
            numbers[at][start : start + len(part)] = cells[at]
        return {at: Cells.of(cells[at]) for at in places}, unfit

    pieces, texts, unfit = [], {}, set()
    for piece, failed in in_parallel(read, parts := records.parts(_CELLS_AT_ONCE // len(kinds))):
        pieces.append(piece)
        unfit.update(failed)
        yield Progress(len(pieces), len(parts) + len(places))
    for at in places:
        texts[at] = Cells.joined([piece.pop(at) for piece in pieces])
        yield Progress(len(parts) + len(texts), len(parts) + len(places))
    return {at: values for at, values in numbers.items() if at not in unfit}, texts


def read_numerals(text: str, decimal: Mark | None) -> Data:
    """A column of numbers with a line for each cell, as a project keeps it."""
    records = finish(finding_rows(f"{text}\n".encode(), "\t", 0, ""))
    return finish(reading_columns(records, [NUMBERS], decimal, ""))[0]


def _are_numbers(cells: Any) -> bool:
    return cells.dtype.kind in "fi" and not (abs(cells) >= _LARGEST).any()


class _Spelling:
    """Goes back to the file's text for the columns that were read as numbers."""

    def __init__(self, records: Records, places: list[int], width: int) -> None:
        self.records, self.places, self.width = records, places, width
        self.row = lru_cache(_ROWS_KEPT)(lambda row: next(records.reader(row)) + [""] * width)

    def cell(self, at: int, row: int) -> str:
        return str(self.row(row)[at]).strip()

    def column(self, at: int) -> list[str]:
        return self._columns[at].split("\n")

    @cached_property
    def _columns(self) -> dict[int, str]:
        """One pass serves them all. A line for each cell takes far less memory than a list."""
        kinds = [TEXT if at in self.places else _SKIPPED for at in range(self.width)]

        def read(part: Records) -> list[str]:
            cells = _parsed(part, kinds, None, "")
            return ["\n".join(map(str.strip, cells[at])) for at in self.places]

        pieces = zip(*in_parallel(read, self.records.parts()), strict=True)
        return dict(zip(self.places, map("\n".join, pieces), strict=True))


def _parsed(
    part: Records, kinds: Kinds, decimal: Mark | None, file: str, spare: int = 0
) -> list[Any]:
    """Each column's cells. Rows may end in `spare` more separators."""
    width, kinds = len(kinds), [*kinds, *[_SKIPPED] * spare]
    # pandas would cut a long first row short, and take the category 0012 for 12, but for this row.
    first = part.separator.join("?" if kind else "0" for kind in kinds)
    text = b"".join([first.encode(), b"\n", part.bytes.data])
    blanks: Any = {at: BLANKS for at, kind in enumerate(kinds) if not kind}
    try:
        frame = pd.read_csv(
            io.BytesIO(text),
            sep=part.separator,
            header=None,
            dtype={at: kind for at, kind in enumerate(kinds) if kind},
            na_values=blanks if any(kinds) else list(BLANKS),  # one list for all is quicker
            keep_default_na=False,
            # Where the mark is in doubt, pandas gets one that never occurs, and leaves text.
            decimal=decimal if decimal and decimal != part.separator else "\x01",
            skipinitialspace=part.separator != "\t" and b" " in text,  # it takes time
            skip_blank_lines=False,
            low_memory=False,
        )
    except pd.errors.ParserError as problem:
        if not (found := re.search(r"fields in line \d+, saw (\d+)", str(problem))):
            raise limits.open_quote(file, part.first + len(part) - 1) from None
        limits.check_size(file, columns=int(found[1]))
        return _parsed(part, kinds[:width], decimal, file, max(int(found[1]) - width, 2 * spare))
    cells = [column.values[1:] for _, column in frame.items()]
    for row in np.flatnonzero(np.any([each != b"" for each in cells[width:]], axis=0)).tolist():
        if any(map(trimmed, next(part.reader(row))[width:])):
            raise limits.long_row(file, part.first + row)
    return cells[:width]
