"""Where each row of a text file begins, so that rows can be read one by one or on every core."""

import csv
from codecs import BOM_UTF8
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treestrap.arrays import Ints
from treestrap.data.readers import limits
from treestrap.data.readers.grid import TOP_ROWS
from treestrap.data.readers.separators import row_reader
from treestrap.parallel import in_parallel
from treestrap.work import Progress, Work

_BYTES_AT_ONCE = 3_000_000
_FEWEST_ROWS = 500  # or a wide table would spend its time on starting each part
_FEED, _RETURN, _QUOTE = b'\n\r"'


@dataclass(frozen=True, eq=False)
class Records:
    text: bytes  # in UTF-8
    edges: Ints  # where each row begins, and the last one ends
    separator: str
    first: int = 1  # the first one's number, as a spreadsheet shows it

    def __len__(self) -> int:
        return len(self.edges) - 1

    def part(self, start: int, size: int | None = None) -> "Records":
        edges = self.edges[start : None if size is None else start + size + 1]
        return replace(self, edges=edges, first=self.first + start)

    def parts(self, most: int = limits.MOST_ROWS) -> list["Records"]:
        """Small enough to stay in the processor's cache, and of at most `most` rows."""
        size = max(_FEWEST_ROWS, min(most, len(self) * _BYTES_AT_ONCE // (len(self.bytes) + 1)))
        return [self.part(start, size) for start in range(0, len(self), size)]

    @property
    def bytes(self) -> NDArray[np.uint8]:
        return np.frombuffer(self.text, np.uint8)[self.edges[0] : self.edges[-1]]

    def reader(self, row: int) -> Any:
        """The cells of this row and those below it."""
        texts = (self.text[start:end].decode() for start, end in pairwise(self.edges[row:]))
        return row_reader(texts, self.separator)


def finding_rows(text: bytes, separator: str, hidden: int, file: str) -> Work[Records]:
    """The first `hidden` lines are no rows."""
    edges, count = [np.array([len(BOM_UTF8) * text.startswith(BOM_UTF8)])], 0
    blocks = range(0, len(text), _BYTES_AT_ONCE)
    for done, ends in enumerate(in_parallel(partial(_line_ends, text), blocks), 1):
        edges.append(ends)
        limits.check_size(file, rows=(count := count + len(ends)) - TOP_ROWS)
        yield Progress(done, len(blocks))
    lines = Records(text, np.concatenate([*edges, [len(text)]])[hidden:], separator)
    if _QUOTE not in text:
        return lines
    begins_row = np.ones(len(lines.edges), bool)
    for suspects in in_parallel(_may_end_in_quotes, lines.parts()):
        for line in filter(begins_row.__getitem__, suspects.tolist()):
            try:
                next(reader := lines.reader(line))
            except csv.Error:  # the cell is longer than any spreadsheet allows
                raise limits.open_quote(file, begins_row[: line + 1].sum()) from None
            begins_row[line + 1 : line + reader.line_num] = False
        yield Progress(1, 1)
    return replace(lines, edges=lines.edges[begins_row])


def _line_ends(text: bytes, start: int) -> Ints:
    """In one block. The text's last byte is left out, as no line begins after it."""
    block = np.frombuffer(text, np.uint8)[start : start + _BYTES_AT_ONCE + 1]
    is_end = block[:-1] == _FEED
    if text.find(_RETURN, start, start + _BYTES_AT_ONCE) >= 0:
        is_end |= (block[:-1] == _RETURN) & (block[1:] != _FEED)
    return np.flatnonzero(is_end) + start + 1


def _may_end_in_quotes(lines: Records) -> Ints:
    """The lines whose last quotation mark, doubled ones apart, stands where a cell can begin."""
    quotes = np.flatnonzero(lines.bytes == _QUOTE)
    runs = np.flatnonzero(np.diff(quotes, prepend=-2) > 1)
    single = np.append(-1, quotes[runs[np.diff(runs, append=len(quotes)) & 1 == 1]])
    edges = lines.edges - lines.edges[0]
    last = single[np.searchsorted(single, edges[1:]) - 1]
    follows_gap = np.isin(lines.bytes[np.maximum(last - 1, 0)], [ord(lines.separator), ord(" ")])
    return (
        np.flatnonzero((last == edges[:-1]) | (last > edges[:-1]) & follows_gap) + lines.first - 1
    )
