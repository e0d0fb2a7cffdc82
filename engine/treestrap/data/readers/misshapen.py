"""Rows of a text file that pandas reads without a word, although something is wrong with them."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TextIO

import numpy as np

from treestrap.arrays import Ints
from treestrap.data.cells import Array, Cells, are_blank
from treestrap.data.readers.separators import split_rows
from treestrap.messages import InputError, Message, in_rows, warning
from treestrap.work import Progress, Work

_ROWS_AT_ONCE = 50_000


def short_rows(
    raw: bytes, body: TextIO, separator: str, data: Sequence[Array | Cells], lines: Ints, file: str
) -> Work[list[Message]]:
    """A cell that was lost shifts those after it. A file that was cut short ends in such a row."""
    width = len(data)
    if width < 3 or not are_blank(data[-1]).any():
        return []
    counts: Iterator[int]
    if b'"' in raw or separator == " ":
        counts = map(len, split_rows(body, separator))
    else:  # the same, and quicker
        counts = (line.count(separator) + 1 for line in body)
    found: list[int] = []
    while more := list(islice(counts, _ROWS_AT_ONCE)):
        found += more
        yield Progress(1, 1)
    widths = np.array(found[: len(lines)])
    short = np.flatnonzero((widths > 1) & (widths < width))
    if short.tolist() == [len(lines) - 1] and not raw.rstrip(b"\0").endswith((b"\n", b"\r")):
        text = "{file} seems to be cut short: its last row, {line}, has {count} of {width} cells."
        about = {"line": str(lines[-1]), "count": found[-1], "width": width}
        raise InputError("truncated", text, (), file=file, **about)
    # Some programs leave out every row's empty last cells, harmlessly.
    if not 0 < len(short) <= max(1, len(lines) / 20):
        return []
    rows = lines[short[sum(~are_blank(cells)[short] for cells in data) > 1]]
    text = "There are fewer cells in {lines} than in the header. The last ones count as empty."
    return [warning("short-rows", text, rows=rows, lines=in_rows(rows))] if len(rows) else []


def swollen_cells(data: Sequence[Array | Cells], lines: Ints, separator: str) -> Iterator[Message]:
    """Two stray quotation marks make one cell of all the rows between them."""

    def holds_rows(text: str) -> bool:
        return "\n" in text and text.count(separator) >= text.count("\n") * (len(data) - 1)

    swollen = np.zeros(len(lines), bool)
    for cells in data:
        if isinstance(cells, Cells) and "\n" in "".join(cells.texts):
            swollen |= np.take(list(map(holds_rows, cells.texts)), cells.index)
    if len(rows := lines[swollen]):
        text = "A cell in {lines} seems to hold whole rows. Look for a stray quotation mark there."
        yield warning("rows-in-a-cell", text, rows=rows, lines=in_rows(rows))
