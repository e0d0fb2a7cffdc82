"""Rows of a text file that pandas reads without a word, although something is wrong with them."""

from collections.abc import Iterator, Sequence

import numpy as np

from treestrap.arrays import Ints
from treestrap.data.cells import Cells
from treestrap.data.parsed import Data, are_blank
from treestrap.data.readers.records import Records
from treestrap.messages import InputError, Message, in_rows, warning
from treestrap.parallel import in_parallel
from treestrap.work import Progress, Work


def short_rows(records: Records, data: Sequence[Data], file: str) -> Work[list[Message]]:
    """A cell that was lost shifts those after it. A file that was cut short ends in such a row."""
    width, lines = len(data), np.arange(len(records)) + records.first
    if width < 3 or not are_blank(data[-1]).any():
        return []
    found = []
    for part in in_parallel(_pieces, records.parts()):
        found.append(part)
        yield Progress(1, 1)
    widths = np.concatenate(found)
    for cells in data:  # a separator in quotes parts no cells
        if isinstance(cells, Cells) and records.separator in "".join(cells.texts):
            widths -= np.take([text.count(records.separator) for text in cells.texts], cells.index)
    short = np.flatnonzero((widths > 1) & (widths < width))
    is_ended = records.text.rstrip(b"\0").endswith((b"\n", b"\r"))
    if short.tolist() == [len(lines) - 1] and not is_ended:
        text = "{file} seems to be cut short: its last row, {line}, has {count} of {width} cells."
        about = {"line": str(lines[-1]), "count": int(widths[-1]), "width": width}
        raise InputError("truncated", text, (), file=file, **about)
    # Some programs leave out every row's empty last cells, harmlessly.
    if not 0 < len(short) <= max(1, len(lines) / 20):
        return []
    rows = lines[short[sum(~are_blank(cells)[short] for cells in data) > 1]]
    text = "There are fewer cells in {lines} than in the header. The last ones count as empty."
    return [warning("short-rows", text, rows=rows, lines=in_rows(rows))] if len(rows) else []


def _pieces(records: Records) -> Ints:
    """Into how many pieces the separator cuts each row."""
    is_cut = records.bytes == ord(records.separator)
    if records.separator == " ":  # several in a row are one
        is_cut[1:] &= ~is_cut[:-1]
    starts = records.edges[:-1] - records.edges[0]
    return np.add.reduceat(is_cut.view(np.uint8), starts, dtype=np.uint32).astype(np.intp) + 1


def swollen_cells(data: Sequence[Data], lines: Ints, separator: str) -> Iterator[Message]:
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
