"""What a column cannot show by itself, and the columns beside it do."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from treestrap.data.columns.column import Column
from treestrap.data.columns.meaning import fold, missing_numbers
from treestrap.data.columns.ticks import listed, marks_of
from treestrap.data.table import Table

# What tells one item from the others of its question, as in q5_1, q5b or "Trust [police]".
_LAST_PART = re.compile(r"(?<=.)([\W_]+[^\W_]+\W*|(?<=\d)[a-z])$")
_CODE_DOUBTS = ("missing-codes", "no-answer")
_seen: WeakKeyDictionary[Table, Table] = WeakKeyDictionary()


def side_by_side(table: Table) -> Table:
    """The same table each time, so that its columns are interpreted once."""
    if table not in _seen:
        codes, ticks = _Codes(table.columns.values()), _headed_as_ticks(table)
        columns = (_by_its_ticks(c, ticks.get(c.name, {})) for c in table.columns.values())
        _seen[table] = table.with_columns(*(replace(c, neighbours=codes) for c in columns))
    return _seen[table]


class _Codes:
    """No column is read until one of them has values that could be codes."""

    def __init__(self, columns: Iterable[Column]) -> None:
        self.columns = list(columns)

    def codes_of_any(self, name: str) -> set[float]:
        """Those that at least two other columns have."""
        return {code for code, names in self._holders.items() if len(names - {name}) > 1}

    def codes_of_sisters(self, name: str) -> set[float]:
        """Those of other items of the same question."""
        return {
            code
            for code, names in self._holders.items()
            if any(_question(other) == _question(name) for other in names - {name})
        }

    @cached_property
    def _holders(self) -> dict[float, set[str]]:
        found: dict[float, set[str]] = {}
        for column in self.columns:
            doubted = [v for d in column.doubts if d.code in _CODE_DOUBTS for v in d.values]
            notation = column.notation.changed(missing=(*column.notation.missing, *doubted))
            for code in missing_numbers(notation, "."):
                found.setdefault(code, set()).add(column.name)
        return found


def _question(name: str) -> str:
    return _LAST_PART.sub("", name)


def _headed_as_ticks(table: Table) -> dict[str, dict[str, Column]]:
    """For a column such as needs, those such as needs/food by their answers."""
    found: dict[str, dict[str, Column]] = {}
    for name, column in table.columns.items():
        for sign in re.finditer("[/_]", name):
            if name[: sign.start()] in table.columns:
                found.setdefault(name[: sign.start()], {})[name[sign.end() :]] = column
    return found


def _by_its_ticks(column: Column, ticks: dict[str, Column]) -> Column:
    """Only its 0/1 columns tell where one answer ends in "Clean water Access to HIV care"."""
    if len(ticks) < 2 or column.notation.kind or not column.is_written:
        return column
    found = {answer: marks_of(tick) for answer, tick in ticks.items()}
    marks = {a: own for a, own in found.items() if own is not None and (own == 1).any()}
    cells, chosen = column.written, np.sum([own == 1 for own in marks.values()], axis=0)
    if np.max(chosen) < 2 or ((chosen > 0) != column.known).any():
        return column
    for answer, own in marks.items():
        if not all(fold(answer) in fold(t) for t in cells.texts[np.unique(cells.index[own == 1])]):
            return column
    if set(column.options) == set(marks):
        return column
    marks = {a.replace(";", ","): np.where(column.known, m, np.nan) for a, m in marks.items()}
    labels = tuple((answer, answer) for answer in marks)
    made = replace(column, data=listed(marks, "; "))
    return made.noted(kind="multiple", separator="; ", labels=labels)
