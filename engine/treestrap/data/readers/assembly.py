"""Make a table of the cells below a header, without empty rows, totals and footnotes."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from treestrap.core.arrays import Bools, Ints
from treestrap.core.messages import Message, note, warning
from treestrap.core.text import in_rows, later
from treestrap.data.choices import Choices
from treestrap.data.columns.cells import Cells, Data, are_blank, trimmed
from treestrap.data.columns.column import Column
from treestrap.data.columns.meaning import BLANKS, fold
from treestrap.data.columns.notation import Notation
from treestrap.data.columns.numerals import Mark
from treestrap.data.readers import limits
from treestrap.data.readers.grid import is_value
from treestrap.data.readers.totals import find_totals
from treestrap.data.table import Table

_MOST_FOOTER_ROWS = 10
_HEADING = re.compile(r".+ .+\?|#[a-z_]+( ?\+\w+)*|(Open-Ended )?Response", re.DOTALL)


def assemble(
    file: str, header: Sequence[str], data: Sequence[Data], lines: Ints, how: Choices
) -> Table:
    """`data` has an entry for each name in the header."""
    likely: Mark = "," if how.separator == ";" else "."
    notation = Notation(decimal=how.decimal, likely_decimal=likely, dates=how.date_order)
    everyone, columns = np.arange(len(lines)), []
    for at, (title, cells) in enumerate(zip(header, data, strict=True), 1):
        column = Column(" ".join(trimmed(title).split()) or f"Column {at}", cells, notation, lines)
        if title.strip() or not are_blank(cells).all():
            columns.append(column)
    columns, messages = named(columns, file)
    table = Table(file, {column.name: column for column in columns}, lines, understood=how)
    if how.header_row == 0:
        messages = [
            note(
                "no-header",
                "The first row of {file} holds data, not names, so the columns are numbered.",
                file=file,
            )
        ]

    empty = everyone
    # Columns with few texts are quickest to look through, and leave few rows for the others.
    for cells in sorted(
        data, key=lambda cells: len(cells.texts) if isinstance(cells, Cells) else 0
    ):
        if len(empty):
            empty = empty[_are_blank(cells, empty)]
    rows = np.delete(everyone, empty)
    for find, code, template in (
        (
            _headers,
            "header-repeated",
            later("The header is repeated in {lines}, which is left out."),
        ),
        (_qualtrics, "label-row", later("Qualtrics' labels in {lines} are left out.")),
        (_labels, "label-row", later("The labels or units in {lines} are left out.")),
        (_notes, "footer", later("The note below the table, in {lines}, is left out.")),
    ):
        if len(rows) > 1 and len(found := find(table, rows)):
            rows = np.setdiff1d(rows, found, assume_unique=True)
            messages.append(note(code, template, rows=lines[found], lines=in_rows(lines[found])))
    if not len(rows):
        raise limits.empty(file)
    certain, doubtful = find_totals(table, rows) if len(rows) > 1 else ([], [])
    if certain:
        rows = np.setdiff1d(rows, certain, assume_unique=True)
        said = note(
            "total-row",
            "The numbers in {lines} sum up other rows, and are left out.",
            rows=lines[certain],
            lines=in_rows(lines[certain]),
        )
        messages.append(said)
    if doubtful:
        said = warning(
            "may-be-total",
            "The numbers in {lines} look like a total of other rows, rather than a person's.",
            rows=lines[doubtful],
            lines=in_rows(lines[doubtful]),
        )
        messages.append(said)
    return (table if len(rows) == len(table) else table.moved(rows)).saying(*messages)


def named(columns: list[Column], file: str) -> tuple[list[Column], list[Message]]:
    """Give each column a name of its own."""
    limits.check_size(file, columns=len(columns))
    taken, seen, messages = {column.name for column in columns}, set(), []
    for at, column in enumerate(columns):
        if column.name in seen:
            names = (f"{column.name} ({n})" for n in range(2, len(columns) + 2))
            taken.add(name := next(name for name in names if name not in taken))
            columns[at] = replace(column, name=name)
            messages.append(
                warning(
                    "duplicate-column",
                    "More than one column is called “{column}”. A later one is now “{name}”.",
                    column=column.name,
                    name=name,
                )
            )
        seen.add(column.name)
    return columns, messages


def _are_blank(cells: Data, rows: Ints) -> Bools:
    if isinstance(cells, Cells) and len(rows) < len(cells.texts):
        return np.array([not trimmed(cells[row]) for row in rows], bool)
    return are_blank(cells)[rows]


def _headers(table: Table, rows: Ints) -> Ints:
    """As when the files of several sites are pasted one below another."""
    columns = [column for name, column in table.columns.items() if not name.startswith("Column ")]
    if not columns or not all(isinstance(column.data, Cells) for column in columns):
        return rows[:0]
    for column in sorted(columns, key=lambda column: len(column.written.texts)):
        if not len(rows):
            break
        cells, name = column.written, column.name.casefold()
        present = np.unique(cells.index[rows]).tolist()
        same = [at for at in present if trimmed(cells.texts[at]).casefold() == name]
        rows = rows[np.isin(cells.index[rows], same)]
    return rows


def _filled(table: Table, row: int) -> list[tuple[Column, str]]:
    return [(c, text) for c in table.columns.values() if (text := c.cell(row).strip())]


def _qualtrics(table: Table, rows: Ints) -> Ints:
    """Below the names it puts the questions' wording, and then its own codes for them."""
    is_codes = all(text.startswith('{"ImportId"') for _, text in _filled(table, rows[1]))
    return rows[:2] if is_codes else rows[:0]


def _labels(table: Table, rows: Ints) -> Ints:
    """A second row of headings, such as units or the questions' wording: words above numbers."""
    cells, below = _filled(table, rows[0]), rows[1:20]
    if len(below) < 3 or any(is_value(text) for _, text in cells):
        return rows[:0]
    above_values = {
        text for column, text in cells if text not in BLANKS and _holds_values(column, below)
    }
    is_alone = all(text != column.cell(row).strip() for column, text in cells for row in below)
    # One word may be an answer such as "refused", unless the row holds no other answer.
    is_bare = all(text in above_values and not re.search(r"\d", text) for _, text in cells)
    is_bare &= len(table.columns) > 1 and not re.search(
        r"\w", next(iter(table.columns.values())).cell(rows[0])
    )  # nor an ID
    are_headings = len(cells) > 1 and 2 * sum(map(_is_heading, cells)) > len(cells)
    return rows[:1] if is_alone and (len(above_values) > 1 or is_bare or are_headings) else rows[:0]


def _holds_values(column: Column, rows: Ints) -> bool:
    texts = [text for row in rows if (text := column.cell(row).strip()) not in BLANKS][:3]
    return len(texts) == 3 and all(map(is_value, texts))


def _is_heading(cell: tuple[Column, str]) -> bool:
    """A question, the column's name again, a humanitarian (HXL) tag, or SurveyMonkey's word."""
    column, text = cell
    return bool(_HEADING.fullmatch(text)) or fold(text) == fold(column.name)


def _notes(table: Table, rows: Ints) -> Ints:
    """Lone phrases or rules in the first column, after the last full row."""
    first, last = next(iter(table.columns.values())), rows[-2 * _MOST_FOOTER_ROWS :]
    full = [row for row in last if len(_filled(table, row)) > 1]
    if not full:
        return rows[:0]
    usual = max(1, *(len(first.cell(row).split()) for row in full))
    below = {row: first.cell(row).strip() for row in last if row > full[-1]}
    is_rule = re.compile(r"[\W_]{3,}").fullmatch
    notes = [row for row, text in below.items() if len(text.split()) > usual or is_rule(text)]
    # A seed's row may hold only an ID, which their recruits name.
    others = list(table.columns.values())[1:]
    return np.array([r for r in notes if not any(c.holds(below[r]).any() for c in others)], np.intp)
