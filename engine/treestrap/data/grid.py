"""Find the table in a grid of cells, among titles, empty rows, totals and footnotes."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from treestrap.arrays import Bools, Ints
from treestrap.data import limits
from treestrap.data.cells import Array, Cells
from treestrap.data.choices import Choices
from treestrap.data.column import Column
from treestrap.data.dates import is_date
from treestrap.data.meaning import BLANKS, Notation
from treestrap.data.numerals import is_number
from treestrap.data.table import Table
from treestrap.messages import InputError, Message, few, note, warning

Rows = Sequence[Sequence[str]]

TOP_ROWS = 60  # the header is looked for in these
_MOST_FOOTER_ROWS = 10
_TOTAL = re.compile(
    r"(grand |sub)?(totals?|totaal|totale|sum|summe|gesamt|average|mean|count"
    r"|разом|всього|усього|итого|всего):?",
    re.IGNORECASE,
)


def filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell.strip())


def _is_names(row: Sequence[str]) -> bool:
    return not any(map(is_value, row))


def find_header(top: Rows) -> int:
    """The header's row number, or 0 if the first row is data already."""
    rows = [(number, row) for number, row in enumerate(top[:TOP_ROWS], 1) if filled(row)]
    widest = max(filled(row) for _, row in rows)
    for at, (number, row) in enumerate(rows[:-1]):
        below, later = rows[at + 1][1], [each for _, each in rows[at + 2 : at + 8]]
        heads_values = _is_names(below) and not all(map(_is_names, later))
        if widest == 1:
            is_title = heads_values and below[0].strip() not in BLANKS and " " in row[0].strip()
            is_title |= at == 0 and _is_names(below) and rows[1][0] > number + 1
        else:
            # R leaves the first name out, so a gap at the start is no sign of a title.
            ends_early = len(row) < len(below) or not row[len(below) - 1].strip()
            is_small = 2 * filled(row) <= widest and (ends_early or widest > 2)
            is_fuller = filled(below) > filled(row) and ends_early and heads_values
            is_title = is_fuller or (is_small and any(_may_head(r, widest) for _, r in rows[at:]))
        if not is_title:
            return 0 if _is_data(row) else number
    return 0 if _is_data(rows[-1][1]) else rows[-1][0]


def _may_head(row: Sequence[str], widest: int) -> bool:
    return 2 * filled(row) > widest and 2 * sum(map(is_value, row)) < widest + (widest > 2)


def _is_data(row: Sequence[str]) -> bool:
    return all(is_value(cell) or cell.strip() in BLANKS for cell in row)


def assemble(
    file: str, header: Sequence[str], data: Sequence[Array | Cells], lines: Ints, how: Choices
) -> Table:
    """`data` has an entry for each name in the header."""
    notation = Notation(decimal=how.decimal, dates=how.date_order)
    columns = [
        Column(" ".join(n.split()), d, notation, lines) for n, d in zip(header, data, strict=True)
    ]
    columns, messages = named([c for c in _numbered(columns) if c.name or _filled(c).any()], file)
    if not columns or not len(lines):
        raise limits.empty(file)
    table = Table(file, {c.name: c for c in columns}, lines, understood=how)
    if how.header_row == 0:
        text = "The first row of {file} holds data, not names, so the columns are numbered."
        messages = [note("no-header", text, file=file)]
    counts = np.zeros(len(lines), np.intp)
    for column in columns:
        counts += _filled(column)
    keep = counts > 0
    for code, say, text, rows in (
        (
            "header-repeated",
            note,
            "Row {lines} repeats the header and is left out.",
            _headers(table),
        ),
        (
            "footer",
            note,
            "Row {lines} is a note below the table and is left out.",
            _notes(table, counts),
        ),
    ):
        if len(rows):
            keep[rows] = False
            messages.append(say(code, text, rows=lines[rows], lines=few(lines[rows])))
    if len(totals := _totals(table, keep)):
        keep[totals] = False
        text = "Row {lines} looks like a total, not a respondent, and is left out."
        messages.append(warning("total-row", text, rows=lines[totals], lines=few(lines[totals])))
    if not keep.any():
        raise limits.empty(file)
    return (table if keep.all() else table.moved(np.flatnonzero(keep))).saying(*messages)


def _numbered(columns: list[Column]) -> list[Column]:
    return [
        column if column.name or not _filled(column).any() else replace(column, name=f"Column {at}")
        for at, column in enumerate(columns, 1)
    ]


def named(columns: list[Column], file: str) -> tuple[list[Column], list[Message]]:
    """Give each column a name of its own."""
    limits.check_size(file, columns=len(columns))
    taken, seen, messages = {column.name for column in columns}, set(), []
    for at, column in enumerate(columns):
        if column.name in seen:
            names = (f"{column.name} ({n})" for n in range(2, len(columns) + 2))
            taken.add(name := next(name for name in names if name not in taken))
            columns[at] = replace(column, name=name)
            text = "More than one column is called “{column}”. A later one is now “{name}”."
            messages.append(warning("duplicate-column", text, column=column.name, name=name))
        seen.add(column.name)
    return columns, messages


def _filled(column: Column) -> Bools:
    if not isinstance(column.data, Cells):
        return ~np.isnan(column.data)
    texts = column.data.texts
    return np.take(~np.fromiter(map(_is_blank, texts), bool, len(texts)), column.data.index)


def _is_blank(text: str) -> bool:
    return not text or text.isspace()


def _headers(table: Table) -> Ints:
    """As when the files of several sites are pasted one below another."""
    rows = np.arange(len(table))
    for name, column in table.columns.items():
        if len(rows) and not name.startswith("Column "):
            cells = column.data
            is_name = isinstance(cells, Cells) and np.take(cells.texts == name, cells.index[rows])
            rows = rows[np.broadcast_to(is_name, len(rows))]
    return rows if len(rows) < len(table) else rows[:0]


def _notes(table: Table, counts: Ints) -> Ints:
    """Lone phrases in the first column, after the last full row."""
    column = next(iter(table.columns.values()))
    full = np.flatnonzero(counts > 1)
    if not len(full) or len(table) - full[-1] > 10 * _MOST_FOOTER_ROWS:
        return full[:0]
    below = [row for row in range(full[-1] + 1, len(table)) if counts[row]]
    usual = max(len(column.cell(row).split()) for row in full[-50:])
    notes = [row for row in below if len(column.cell(row).split()) > max(usual, 1)]
    return np.array(notes, np.intp)


def _totals(table: Table, keep: Bools) -> Ints:
    """Last rows that hold only numbers after a word such as Total, which no row above has."""
    rows, totals = np.flatnonzero(keep), []
    for row in rows[: -_MOST_FOOTER_ROWS - 1 : -1]:
        cells = [(c, text) for c in table.columns.values() if (text := c.cell(row).strip())]
        (column, word), others = cells[0], cells[1:]
        if not _TOTAL.fullmatch(word) or column.holds(word).sum() > 1:
            break
        if others and all(is_number(text) for _, text in others):
            totals.append(row)
    return np.array(totals[::-1], np.intp)


def header_at(top: Rows, number: int, file: str) -> list[str]:
    if number > len(top) or (number and not filled(top[number - 1])):
        text = "Row {line} of {file} is empty, so it cannot be the header."
        raise InputError("no-such-header", text, line=str(number), file=file)
    return list(top[number - 1]) if number else []
