"""Read the body of a text file with pandas, a piece at a time.

Making a text of every cell is slow, so a large file's numbers are taken as numbers. Any column may
turn out to hold IDs, so one that would lose a spelling that way is read again as text.
"""

import io
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from treestrap.arrays import Floats
from treestrap.data.cells import Array, Cells
from treestrap.data.choices import Choices
from treestrap.data.meaning import BLANKS
from treestrap.data.readers.grid import Rows
from treestrap.messages import InputError
from treestrap.work import Progress, Work

_CELLS_AT_ONCE = 500_000
_MOST_DIGITS = 15  # that a float holds exactly
# The ways to read a column. pandas' "category" is none, as it too takes 0012 for 12.
_TEXT, _WHOLE, _MEASURED = "object", f"S{_MOST_DIGITS + 1}", None
_INTEGER = rf"0|-?[1-9]\d{{0,{_MOST_DIGITS - 2}}}"
_ZERO = ord("0")
_BLANK_BYTES = [blank.encode() for blank in BLANKS]
# Codes such as 3.1 and 3.10 look just like measurements, so only their name can tell.
_IDENTIFYING = re.compile(
    r"id\b|^id|coup|code|recruit|issued|parent|refer|respondent", re.IGNORECASE
)


def column_kinds(header: list[str], body: Rows, how: Choices) -> list[str | None]:
    """The quickest way to read each column, going by the first rows."""
    measured = re.compile(rf"(-0|{_INTEGER})({re.escape(_safe_mark(how))}\d+(e-\d+)?)?")

    def kind(name: str, cells: list[str]) -> str | None:
        distinct = set(cells)
        if cells and all(map(re.compile(_INTEGER, re.ASCII).fullmatch, distinct)):
            return _WHOLE
        is_measured = 2 * len(distinct) > len(cells) and all(map(measured.fullmatch, distinct))
        return _MEASURED if is_measured and not _IDENTIFYING.search(name) else _TEXT

    return [
        kind(name, [row[at] for row in body if at < len(row) and row[at] not in BLANKS])
        for at, name in enumerate(header)
    ]


def reading_columns(
    opened: Callable[[], "io.TextIOWrapper[io.BytesIO]"],
    size: int,
    file: str,
    how: Choices,
    kinds: list[str | None],
    most_rows: int | None,
) -> Work[list[Array | Cells]]:
    """`opened` gives the text below the header. One column more than `kinds` catches long rows."""
    types = dict(enumerate([*kinds, _TEXT]))
    columns: dict[int, Array | Cells] = {}
    while wanted := [at for at in types if at not in columns]:
        stream = opened()
        parts: dict[int, list[Any]] = {at: [] for at in wanted}
        for chunk in _chunks(stream, file, how, types, most_rows):
            for at in list(parts):
                parts[at].append(part := _part(chunk[at], types[at]))
                if part is None:  # not numbers after all, so it is read again
                    types[at] = _TEXT
                    del parts[at]
            yield Progress(stream.buffer.tell(), size * 5 // 4)
        for at in list(parts):
            cells = np.concatenate(parts.pop(at))
            columns[at] = Cells.of(cells) if types[at] == _TEXT else cells
            yield Progress(4 * len(types) + at, 5 * len(types))
    return [columns[at] for at in types]


def _safe_mark(how: Choices) -> str:
    """Where the decimal mark is in doubt, pandas gets one that never occurs, and leaves text."""
    return how.decimal if how.decimal and how.decimal != how.separator else "\x01"


def _chunks(
    stream: io.TextIOWrapper,
    file: str,
    how: Choices,
    types: dict[int, str | None],
    most_rows: int | None,
) -> Iterator[pd.DataFrame]:
    blanks: Any = {at: list(BLANKS) for at, kind in types.items() if not kind}
    first_line = (how.header_row or 0) + 1
    try:
        with pd.read_csv(
            stream,
            sep=how.separator,
            header=None,
            names=list(types),
            index_col=False,
            dtype={at: kind for at, kind in types.items() if kind},
            na_values=blanks,
            keep_default_na=False,
            decimal=_safe_mark(how),
            skipinitialspace=how.separator != "\t",
            skip_blank_lines=False,
            low_memory=False,
            nrows=most_rows,
            chunksize=max(500, _CELLS_AT_ONCE // len(types)),
        ) as reader:
            yield from reader
    except pd.errors.ParserError as problem:
        if found := re.search(r"fields in line (\d+)", str(problem)):
            raise long_row(file, first_line + int(found[1]) - 1) from None
        found = re.search(r"starting at row (\d+)", str(problem))
        raise open_quote(file, first_line + int(found[1]) if found else "?") from None


def _part(cells: "pd.Series[Any]", kind: str | None) -> Array | None:
    if kind == _WHOLE:
        return _whole_numbers(cells.to_numpy(_WHOLE))
    if kind is _MEASURED:
        is_plain = cells.dtype.kind in "fiu" and not np.isinf(cells).any()
        return cells.to_numpy(float) if is_plain else None
    return cells.to_numpy(object)


def _whole_numbers(cells: Any) -> Floats | None:
    """None unless each is blank or written in the one plain way: 12, but not 0012, +12 or 1E5."""
    # A line for each place in the cells. This is several times faster than NumPy's conversion.
    places = cells.view(np.uint8).reshape(len(cells), -1).T
    numbers, odd = np.zeros(len(cells)), (places[0] == _ZERO) & (places[1] > 0)
    for at, place in enumerate(map(np.ascontiguousarray, places)):
        if not (used := place > 0).any():
            break
        if at == _MOST_DIGITS:
            return None
        odd |= used & (place - _ZERO > 9)
        numbers *= 1 + 9 * used.view(np.uint8)
        numbers += place & 15
    numbers[places[0] == 0] = np.nan
    others, which = np.unique(cells[odd], return_inverse=True)
    others[np.isin(others, _BLANK_BYTES)] = b"nan"
    if not all(re.fullmatch(rb"nan|-[1-9]\d*", each) for each in others):
        return None
    numbers[odd] = others.astype(float)[which]
    return numbers


def long_row(file: str, line: object) -> InputError:
    return InputError(
        "long-row",
        "Row {line} of {file} has more cells than the header. A cell that holds the separator "
        "needs quotes around it; or choose another separator or header row.",
        file=file,
        line=str(line),
    )


def open_quote(file: str, line: object) -> InputError:
    text = "{file} is cut short, or a quotation mark in row {line} is never closed."
    return InputError("open-quote", text, file=file, line=str(line))
