"""The rows of a text file, with every cell as text, however large the file is."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from treestrap.core.arrays import Ints
from treestrap.core.messages import InputError, Message, warning
from treestrap.core.text import in_rows
from treestrap.data.columns.cells import Cells, trimmed
from treestrap.data.readers import limits

_CELLS_AT_ONCE = 40_000  # few enough to stay in the processor's cache
_FEWEST_ROWS_AT_ONCE = 200


@dataclass(frozen=True)
class Piece:
    """Some consecutive rows."""

    columns: list[Cells]
    widths: Ints  # how many cells each row has in the file


def pieces(rows: Iterator[list[str]], width: int, first_line: int, file: str) -> Iterator[Piece]:
    line = first_line
    while some := list(islice(rows, max(_CELLS_AT_ONCE // width, _FEWEST_ROWS_AT_ONCE))):
        widths = np.fromiter(map(len, some), np.intp, len(some))
        for at in np.flatnonzero(widths != width).tolist():
            if any(map(trimmed, some[at][width:])):
                raise limits.long_row(file, line + at)
            some[at] = (some[at] + [""] * width)[:width]
        line += len(some)
        yield Piece([Cells.of(cells) for cells in np.array(some, object).T], widths)


def short_rows(
    data: list[Cells], widths: Ints, lines: Ints, is_ended: bool, file: str
) -> list[Message]:
    """A cell that was lost shifts those after it. A file that was cut short ends in such a row."""
    short = np.flatnonzero((widths > 1) & (widths < len(data)))
    if short.tolist() == [len(lines) - 1] and not is_ended:
        raise InputError(
            "truncated",
            "{file} seems to be cut short: its last row, {line}, has {count} of {width} cells.",
            file=file,
            line=str(lines[-1]),
            count=int(widths[-1]),
            width=len(data),
        )
    # Some programs leave out every row's empty last cells, harmlessly.
    if len(short) > max(1, len(lines) / 20):
        return []
    rows = [
        lines[row] for row in short.tolist() if sum(bool(trimmed(cells[row])) for cells in data) > 1
    ]
    if not rows:
        return []
    return [
        warning(
            "short-rows",
            "There are fewer cells in {lines} than in the header. The last ones count as empty.",
            rows=rows,
            lines=in_rows(rows),
        )
    ]


def swollen_cells(data: list[Cells], lines: Ints, separator: str) -> Iterator[Message]:
    """Two stray quotation marks make one cell of all the rows between them."""

    def holds_rows(text: str) -> bool:
        return "\n" in text and text.count(separator) >= text.count("\n") * (len(data) - 1)

    swollen = np.zeros(len(lines), bool)
    for cells in data:
        if "\n" in "".join(cells.texts):
            swollen |= np.take(list(map(holds_rows, cells.texts)), cells.index)
    if len(rows := lines[swollen]):
        yield warning(
            "rows-in-a-cell",
            "A cell in {lines} seems to hold whole rows. Look for a stray quotation mark there.",
            rows=rows,
            lines=in_rows(rows),
        )
