"""Put the files of several survey rounds one below another."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from treestrap.data.cells import Cells
from treestrap.data.column import Column
from treestrap.data.meaning import Notation
from treestrap.data.table import Table
from treestrap.messages import InputError, note, quoted, warning

ROUND = "round"
_MARK = Notation(kind="category", label="The file that the row came from")


def stacked(first: Table, second: Table) -> Table:
    """Columns are matched by name, and the column ROUND names each row's file."""
    if not first.columns.keys() & second.columns.keys():
        text = "{file} has none of the columns of {first}."
        raise InputError("rounds-differ", text, file=second.name, first=first.name)
    first = _with_round(first, ())
    rounds = first[ROUND].levels
    second = _with_round(second, rounds)
    start = int(first.lines[-1])
    lines = np.append(first.lines, second.lines + start)
    columns = {}
    for name in first.columns | second.columns:
        own = [table[name] for table in (first, second) if name in table.columns]
        data = Cells.joined([_cells(table, name) for table in (first, second)])
        marks = {column.notation.decimal for column in own}
        notation = own[0].notation.changed(
            decimal=marks.pop() if len(marks) == 1 else None,
            labels=(),
            missing=(),
            order=(*rounds, *second[ROUND].levels) if name == ROUND else own[0].notation.order,
        )
        columns[name] = Column(name, data, notation, lines)
    text = "The rows of {file} are numbered on from the rows above: its row 2 is row {line} here."
    messages = [note("round-added", text, file=second.name, line=str(start + 2))]
    messages += (replace(m, rows=tuple(row + start for row in m.rows)) for m in second.messages)
    if unshared := sorted(first.columns.keys() ^ second.columns.keys()):
        text = "The column {columns} is not in every round, and is empty in the others."
        messages.append(warning("rounds-differ", text, columns=quoted(unshared)))
    return replace(first, columns=columns, lines=lines).saying(*messages)


def _with_round(table: Table, taken: tuple[str, ...]) -> Table:
    if ROUND in table.columns:
        if not set(table[ROUND].levels) & set(taken):
            return table
        text = "{file} has a column “{column}” with a round that is there already."
        raise InputError("round-repeated", text, file=table.name, column=ROUND)
    name = Path(table.name).stem
    name = f"{name} ({len(taken) + 1})" if name in taken else name
    cells = Cells(np.zeros(len(table), np.int8), np.array([name, ""], object))
    return table.with_columns(Column(ROUND, cells, _MARK, table.lines))


def _cells(table: Table, name: str) -> Cells:
    """Each file has its own labels and missing codes, so they are applied before the join."""
    if name not in table.columns:
        return Cells(np.full(len(table), -1), np.array([""], object))
    column = table[name]
    if column.notation.labels or column.notation.missing:
        return Cells.of(np.where(column.known, column.cells, ""))
    return column.written
