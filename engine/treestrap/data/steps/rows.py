"""The steps that change single rows. They follow the respondent, never the row number."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal, Self

import numpy as np
from pydantic import Field

from treestrap.core.arrays import Ints
from treestrap.core.messages import Message, note, warning
from treestrap.core.spec import Spec
from treestrap.core.text import tr
from treestrap.data.copies import copies_in
from treestrap.data.steps.base import BaseStep, RowStep
from treestrap.data.table import Table

_MOST_KEY_COLUMNS = 50


class RowKey(Spec):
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


class OnRow(RowStep):
    row: RowKey

    @property
    def reads(self) -> tuple[str, ...]:
        return tuple(dict(self.row.key))

    def applied_to(self, table: Table) -> Table:
        if all(name in table.columns for name in self.reads):
            alike = self.row.candidates(table)
            if self.row.nth < len(alike) == self.row.among:
                return self._at(table, int(alike[self.row.nth]))
        return table.saying(self._lost)

    def _at(self, table: Table, position: int) -> Table:
        raise NotImplementedError

    @property
    def _lost(self) -> Message:
        raise NotImplementedError


class Correct(OnRow):
    """Change one cell, if it still holds what it held."""

    step: Literal["correct"] = "correct"
    column: str
    was: str
    value: str

    @property
    def reads(self) -> tuple[str, ...]:
        return (self.column, *super().reads)

    @property
    def writes(self) -> tuple[str, ...]:
        return (self.column,)

    @property
    def summary(self) -> Message:
        # The cells are as private as the ID, and may be coupons.
        whose = tr("{row} from “{old}” to “{new}”", row=self.row, old=self.was, new=self.value)
        return note("step", "Correct “{column}” for {ids}", column=self.column, ids=whose)

    def _at(self, table: Table, position: int) -> Table:
        now, rows = table[self.column].key(position), filter(None, [table.lines[position]])
        if now == self.was:
            value = np.array([self.value], object)
            return table.with_columns(table[self.column].corrected(np.array([position]), value))
        if now == self.value:
            said = note(
                "stale-row-step",
                "The file now has the corrected “{column}” for {ids}, so that step can be removed.",
                rows=rows,
                column=self.column,
                ids=self.row,
            )
        else:
            said = warning(
                "stale-row-step",
                "“{column}” for {ids} is not corrected, as the file now has another value there.",
                rows=rows,
                column=self.column,
                ids=self.row,
            )
        return table.saying(said)

    @property
    def _lost(self) -> Message:
        return warning(
            "stale-row-step",
            "“{column}” for {ids} is not corrected: that row or column has gone or changed.",
            column=self.column,
            ids=self.row,
        )


class RemoveRow(OnRow):
    """Take a row out altogether, as for a form that was entered twice."""

    step: Literal["remove"] = "remove"

    @property
    def summary(self) -> Message:
        return note("step", "Remove a row with {ids}", ids=self.row)

    def _at(self, table: Table, position: int) -> Table:
        return table.moved(np.delete(np.arange(len(table)), position)) if len(table) > 1 else table

    @property
    def _lost(self) -> Message:
        return warning(
            "stale-row-step",
            "No row is removed for {ids}: that row has gone or changed.",
            ids=self.row,
        )


class MarkSeed(OnRow):
    """The person is a seed, whatever their link says. No cell changes, so no ID can be lost."""

    step: Literal["seed"] = "seed"

    @property
    def summary(self) -> Message:
        return note("step", "Mark {ids} as a seed", ids=self.row)

    def _at(self, table: Table, position: int) -> Table:
        return replace(table, seed_lines=(*table.seed_lines, int(table.lines[position])))

    @property
    def _lost(self) -> Message:
        return warning(
            "stale-row-step",
            "Nobody is marked as a seed for {ids}: that row has gone or changed.",
            ids=self.row,
        )


class LeaveOutTotals(RowStep):
    """Leave out the rows that may be totals, whatever they add up to in a newer file."""

    step: Literal["totals"] = "totals"

    @property
    def summary(self) -> Message:
        return note("step", "Leave out the rows that total the others")

    def for_template(self, identifiers: Collection[str]) -> Self:
        return self

    def applied_to(self, table: Table) -> Table:
        lines = [row for said in table.messages if said.code == "may-be-total" for row in said.rows]
        others = tuple(said for said in table.messages if said.code != "may-be-total")
        kept = table.moved(np.flatnonzero(~np.isin(table.lines, lines))) if lines else table
        return replace(kept, messages=others)


class LeaveOutCopies(RowStep):
    step: Literal["copies"] = "copies"

    @property
    def summary(self) -> Message:
        return note("step", "Leave out the rows that repeat an earlier record")

    def for_template(self, identifiers: Collection[str]) -> Self:
        return self

    def applied_to(self, table: Table) -> Table:
        return table.moved(np.delete(np.arange(len(table)), copies_in(table)))


class Confirm(BaseStep):
    """The user has seen a finding, and goes on as it describes. Other rows are asked about anew."""

    step: Literal["confirm"] = "confirm"
    code: str
    rows: tuple[int, ...] = ()

    def covers(self, message: Message) -> bool:
        return message.code == self.code and set(message.rows) <= set(self.rows)

    @property
    def summary(self) -> Message:
        return note("step", "Go on as the finding “{finding}” describes", finding=self.code)

    def for_template(self, identifiers: Collection[str]) -> None:
        return None
