"""The steps that change single rows. They follow the respondent, never the row number."""

from collections.abc import Sequence
from typing import Literal, Self

import numpy as np
from pydantic import Field

from treestrap.arrays import Ints
from treestrap.data.table import Table
from treestrap.messages import InputError, Message, note, warning
from treestrap.spec import Spec

_MOST_KEY_COLUMNS = 50


class Row(Spec):
    """One row, known by its ID or, where that is not enough, by all that it holds."""

    key: tuple[tuple[str, str], ...] = Field(min_length=1)  # columns and their cells
    nth: int = Field(default=0, ge=0)  # which of the rows that hold just the same
    among: int = 1

    @classmethod
    def at(cls, table: Table, position: int, by: Sequence[str]) -> Self:
        """`by` names the columns that should tell rows apart."""
        for names in filter(None, (by, [*by, *list(table.columns)[:_MOST_KEY_COLUMNS]])):
            row = cls(key=tuple({name: table[name].key(position) for name in names}.items()))
            if len(alike := row.candidates(table)) == 1:
                break
        return row.changed(nth=int(np.searchsorted(alike, position)), among=len(alike))

    def candidates(self, table: Table) -> Ints:
        rows = np.arange(len(table))
        for name, value in self.key:
            rows = rows[table[name].holds(value)[rows]]
        return rows

    def __str__(self) -> str:
        return " ".join(self.key[0])


class Correct(Spec):
    """Change one cell, if it still holds what it held."""

    step: Literal["correct"] = "correct"
    row: Row
    column: str
    was: str
    value: str

    @property
    def columns(self) -> set[str]:
        return {self.column, *dict(self.row.key)}

    @property
    def summary(self) -> Message:
        # The cells are as private as the ID, and may be coupons.
        whose = f"{self.row} from “{self.was}” to “{self.value}”"
        return note(self.step, "Correct “{column}” for {ids}", column=self.column, ids=whose)


class RemoveRow(Spec):
    """Take a row out altogether, as for a form that was entered twice."""

    step: Literal["remove"] = "remove"
    row: Row

    @property
    def columns(self) -> set[str]:
        return set(dict(self.row.key))

    @property
    def summary(self) -> Message:
        return note(self.step, "Remove a row with {ids}", ids=self.row)


def apply_to_rows(table: Table, steps: Sequence[Correct | RemoveRow]) -> Table:
    for step in steps:
        try:
            alike = step.row.candidates(table)
            if len(alike) != step.row.among or step.row.nth >= len(alike):
                table = table.saying(_lost(step))
            elif isinstance(step, Correct):
                table = _corrected(table, step, int(alike[step.row.nth]))
            elif len(table) > 1:
                table = table.moved(np.delete(np.arange(len(table)), alike[step.row.nth]))
        except InputError:  # a column has gone
            table = table.saying(_lost(step))
    return table


def _corrected(table: Table, step: Correct, position: int) -> Table:
    now = table[step.column].key(position)
    if now == step.was:
        value = np.array([step.value], object)
        return table.with_columns(table[step.column].corrected(np.array([position]), value))
    is_done = now == step.value
    return table.saying(
        (note if is_done else warning)(
            "stale-row-step",
            "The file now has the corrected “{column}” for {ids}, so that step can be removed."
            if is_done
            else "“{column}” for {ids} is not corrected, as the file now has another value there.",
            rows=filter(None, [table.lines[position]]),
            column=step.column,
            ids=step.row,
        )
    )


def _lost(step: Correct | RemoveRow) -> Message:
    if isinstance(step, RemoveRow):
        text = "No row is removed for {ids}: that row has gone or changed."
        return warning("stale-row-step", text, ids=step.row)
    text = "“{column}” for {ids} is not corrected: that row or column has gone or changed."
    return warning("stale-row-step", text, column=step.column, ids=step.row)
