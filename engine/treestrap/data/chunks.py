"""Read the body of a text file with pandas, a piece at a time."""

import io
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from treestrap.data.cells import Array, Cells
from treestrap.data.choices import Choices
from treestrap.data.grid import Rows
from treestrap.data.meaning import BLANKS
from treestrap.messages import InputError

_CELLS_AT_ONCE = 500_000
_IDENTIFYING = re.compile(
    r"id\b|^id|coup|code|recruit|issued|parent|refer|respondent", re.IGNORECASE
)


def column_kinds(header: list[str], body: Rows, how: Choices) -> list[str | None]:
    """The quickest way to read each column of a large file, going by its first rows.

    None reads it straight as numbers. That is only for columns of plain numbers whose name does
    not suggest an ID: 0012 and 1E5 may be coupons, so stay text.
    """
    mark = re.escape(_safe_mark(how))
    plain = re.compile(rf"-?(0|[1-9]\d{{0,12}})({mark}\d+(e-\d+)?)?")
    kinds: list[str | None] = []
    for at, name in enumerate(header):
        cells = [row[at] for row in body if at < len(row) and row[at] not in BLANKS]
        distinct = set(cells)
        if cells and not _IDENTIFYING.search(name) and all(map(plain.fullmatch, distinct)):
            kinds.append(None)
        else:
            kinds.append("category" if 2 * len(distinct) < len(cells) else "object")
    return kinds


def _safe_mark(how: Choices) -> str:
    """Where the decimal mark is in doubt, pandas gets one that never occurs, and leaves text."""
    return how.decimal if how.decimal and how.decimal != how.separator else "\x01"


def read_chunks(
    stream: io.TextIOWrapper,
    file: str,
    how: Choices,
    kinds: list[str | None],
    most_rows: int | None,
) -> Iterator[list["pd.Series[Any]"]]:
    """One column more than the header has is read, to catch rows that are too long."""
    types = dict(enumerate([*kinds, "category"]))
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
            yield from ([cells for _, cells in chunk.items()] for chunk in reader)
    except pd.errors.ParserError as problem:
        if found := re.search(r"fields in line (\d+)", str(problem)):
            raise long_row(file, first_line + int(found[1]) - 1) from None
        found = re.search(r"starting at row (\d+)", str(problem))
        raise open_quote(file, first_line + int(found[1]) if found else "?") from None


def join_chunks(parts: list["pd.Series[Any]"], decimal: str) -> Array | Cells:
    if all(part.dtype.kind in "fiu" for part in parts):
        return np.concatenate([part.to_numpy(float) for part in parts])
    if all(isinstance(part.dtype, pd.CategoricalDtype) for part in parts):
        return Cells.joined([Cells.of(part.array) for part in parts])
    return Cells.of(np.concatenate([part.to_numpy(object) for part in parts]), decimal)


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
