"""Put the files of several survey rounds one below another."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from treestrap.core.messages import InputError, note, warning
from treestrap.core.text import later, quoted
from treestrap.data.columns.cells import Cells
from treestrap.data.columns.column import Column
from treestrap.data.columns.dates import date_text
from treestrap.data.columns.notation import Notation
from treestrap.data.columns.numerals import beyond_doubt
from treestrap.data.table import Table, find_name

ROUND = "round"
_MARK = Notation(kind="category")


def stacked(first: Table, second: Table) -> Table:
    """Columns are matched by name, and the column ROUND names each row's file."""
    alike = {name: find_name(name, first.columns) or name for name in second.columns}
    if len(set(alike.values())) < len(alike):
        alike = {name: name for name in second.columns}
    columns = {alike[old]: replace(c, name=alike[old]) for old, c in second.columns.items()}
    second = replace(second, columns=columns)
    if not first.columns.keys() & second.columns.keys():
        raise InputError(
            "rounds-differ",
            "{file} has none of the columns of {first}.",
            file=second.name,
            first=first.name,
        )
    first = _with_round(first, ())
    rounds = first[ROUND].levels
    second = _with_round(second, rounds)
    start = int(first.lines[-1])
    lines = np.append(first.lines, second.lines + start)
    columns = {}
    for name in first.columns | second.columns:
        own = [table[name] for table in (first, second) if name in table.columns]
        # Files with other labels or missing codes have theirs applied before the join.
        coding = _shared_coding(own)
        is_alike = coding is not None
        parts = [_cells(table, name, is_alike) for table in (first, second)]
        marks = {column.notation.decimal for column in own}
        notation = coding or own[0].notation.changed(labels=(), missing=())
        notation = notation.changed(
            decimal=marks.pop() if len(marks) == 1 else None,
            order=(*rounds, *second[ROUND].levels) if name == ROUND else notation.order,
        )
        columns[name] = Column(name, Cells.joined(parts), notation, lines)
        if len(own) == 2 and _is_misread(columns[name], own):
            open_ = notation.changed(decimal=None, is_mark_firm=True, dates=None)
            data = Cells.joined(list(map(_beyond_doubt, own, parts)))
            columns[name] = Column(name, data, open_, lines)
    text = later(
        "The rows of {file} are numbered on from the rows above: its row 2 is row {line} here."
    )
    messages = [note("round-added", text, file=second.name, line=str(start + 2))]
    messages += (replace(m, rows=tuple(row + start for row in m.rows)) for m in second.messages)
    if unshared := sorted(first.columns.keys() ^ second.columns.keys()):
        messages.append(
            warning(
                "rounds-differ",
                "The column {columns} is not in every round, and is empty in the others.",
                columns=quoted(unshared),
            )
        )
    joins = (*first.joins, *(join.below(start, alike) for join in second.joins))
    return replace(first, columns=columns, lines=lines, joins=joins).saying(*messages)


def _shared_coding(own: list[Column]) -> Notation | None:
    """That of the file with the most labels, if it also fits the other's codes."""
    fullest = max((column.notation for column in own), key=lambda each: len(each.labels))
    codes = {code for code, _ in fullest.labels}
    for column in own:
        labels, missing = column.notation.labels, column.notation.missing
        if codes and not labels and not missing:  # the same answers, saved without their labels
            fits = codes.issuperset(column.levels)
        else:
            fits = set(labels) <= set(fullest.labels) and missing == fullest.missing
            fits &= (codes - {code for code, _ in labels}).isdisjoint(column.written.keys)
        if not fits:
            return None
    return fullest


def _is_misread(both: Column, own: list[Column]) -> bool:
    """Whether one file's cells would settle what 2.101 or 06/01/2024 means in the other."""
    if {column.kind for column in own} not in ({"number"}, {"date"}):
        return False
    apart = np.concatenate([column.numbers for column in own])
    is_same = np.array_equal(both.numbers, apart, equal_nan=True)
    return not is_same or any(column.is_in_doubt for column in own)


def _beyond_doubt(column: Column, cells: Cells) -> Cells:
    """Spelled so that they mean in any file what they mean in their own."""
    if column.is_in_doubt:
        return cells
    texts, values = cells.texts.copy(), np.full(len(cells.texts), np.nan)
    values[cells.index] = column.numbers
    for at in np.flatnonzero(np.isfinite(values)):
        is_date = column.kind == "date"
        texts[at] = date_text(values[at]) if is_date else beyond_doubt(texts[at], values[at])
    return Cells(cells.index, texts)


def _with_round(table: Table, taken: tuple[str, ...]) -> Table:
    if ROUND in table.columns:
        if not set(table[ROUND].levels) & set(taken):
            return table
        raise InputError(
            "round-repeated",
            "{file} has a column “{column}” with a round that is there already.",
            file=table.name,
            column=ROUND,
        )
    name = Path(table.name).stem
    if name in taken:
        name = f"{name} ({len(taken) + 1})"
    cells = Cells(np.zeros(len(table), np.int8), np.array([name, ""], object))
    return table.with_columns(Column(ROUND, cells, _MARK, table.lines))


def _cells(table: Table, name: str, as_written: bool) -> Cells:
    if name not in table.columns:
        return Cells(np.full(len(table), -1), np.array([""], object))
    column = table[name]
    if not as_written and (column.notation.labels or column.notation.missing):
        return Cells.of(np.where(column.known, column.cells, ""))
    return column.written
