"""The rows of a text file, with every cell as text, however large the file is."""

import io
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pandas as pd

from treestrap.core.arrays import Ints
from treestrap.core.messages import InputError, Message, warning
from treestrap.core.text import in_rows
from treestrap.core.work import Progress, Work
from treestrap.data.columns.cells import Cells, are_blank, trimmed
from treestrap.data.readers import limits
from treestrap.data.readers.grid import TOP_ROWS
from treestrap.data.readers.separators import whole_rows

_ROWS_AT_ONCE = 5_000
_CELLS_AT_ONCE = 500_000


def row_widths(text: bytes, separator: str, most_rows: int | None, file: str) -> Work[Ints]:
    """How many cells each row has. pandas fills a short row up, and does not say so."""
    stream = io.BytesIO(text)
    rows = islice(whole_rows(io.TextIOWrapper(stream, "utf-8"), separator), most_rows)
    widths: list[int] = []
    while some := list(map(len, islice(rows, _ROWS_AT_ONCE))):
        widths += some
        limits.check_size(file, rows=len(widths) - TOP_ROWS, columns=max(some))
        yield Progress(len(text) if stream.closed else stream.tell(), 3 * len(text))
    return np.array(widths)


def columns_of(text: bytes, separator: str, widths: Ints, above: int) -> Work[list[Cells]]:
    """The cells below the first `above` rows, as far to the right as any row goes."""
    width, count = int(widths.max()), len(widths)
    cells = [np.empty(count, object) for _ in range(width)]
    for piece in pd.read_csv(
        io.BytesIO(text),
        sep=separator,
        names=range(width),
        nrows=count,
        dtype=object,
        na_filter=False,
        skipinitialspace=separator != "\t",
        skip_blank_lines=False,
        low_memory=False,
        chunksize=1 + _CELLS_AT_ONCE // width,
    ):
        start, end = piece.index[0], piece.index[-1] + 1
        for column, values in zip(cells, piece.to_numpy().T, strict=True):
            column[start:end] = values
        yield Progress(count + end, 3 * count)
    columns: list[Cells] = []
    while cells:
        columns.append(Cells.of(cells.pop(0)[above:]))
        yield Progress(2 * width + len(columns), 3 * width)
    return columns


def under_header(columns: list[Cells], width: int, lines: Ints, file: str) -> list[Cells]:
    """One for each name. Beyond the header there may only be empty cells."""
    is_long = np.zeros(len(lines), bool)
    for cells in columns[width:]:
        is_long |= ~are_blank(cells)
    if is_long.any():
        raise limits.long_row(file, int(lines[is_long][0]))
    return columns[:width]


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
