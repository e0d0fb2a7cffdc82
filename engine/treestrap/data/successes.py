"""A table with a row for each group: how many there were, and how many had the outcome."""

from dataclasses import replace

import numpy as np

from treestrap.core.messages import error
from treestrap.core.text import in_rows
from treestrap.data.columns.column import Column
from treestrap.data.columns.notation import Notation
from treestrap.data.design import Design
from treestrap.data.links.connect import Linked
from treestrap.data.links.findings import Finding
from treestrap.data.table import Table

_NO_YES = (("0", "no"), ("1", "yes"))


def with_totals(table: Table, design: Design) -> tuple[Table, Design]:
    """Where one column counts those with the outcome and another the rest, their sum counts all."""
    parts = (design.successes, design.failures)
    if not design.failures or not table.columns.keys() >= set(parts):
        return table, design
    if design.counts:
        said = error("options-conflict", "Give the counts or the failures, and not both.")
        return table.saying(said), design
    yes, no = (table[str(name)] for name in parts)
    name = f"{yes.name} + {no.name}"
    total = Column(name, yes.numbers + no.numbers, lines=table.lines, is_derived=True)
    return table.with_columns(total), design.changed(counts=name)


def with_failures(table: Table, design: Design) -> Linked:
    """Each row counts those with the outcome, and a copy of it below counts the others."""
    if not design.successes:
        said = error("options-conflict", "Failures need the successes that stand beside them.")
        return Linked(table, [Finding(said)])
    if not design.counts and not design.failures:
        said = error("options-conflict", "Successes need the counts that they are out of.")
        return Linked(table, [Finding(said)])
    if design.counts not in table.columns or design.successes not in table.columns:
        return Linked(table, [])  # reported with the other columns of the design
    trials, successes = table[design.counts], table[design.successes]
    both = np.append(successes.numbers, trials.numbers - successes.numbers)
    rows = np.tile(np.arange(len(table)), 2)
    if len(wrong := trials.lines_of(rows[~((both >= 0) & (both % 1 == 0))])):
        said = error(
            "bad-counts",
            "“{column}” must be a whole number from 0 to “{counts}”, and is not in {lines}.",
            rows=wrong,
            column=successes.name,
            counts=trials.name,
            lines=in_rows(wrong),
        )
        return Linked(table, [Finding(said)])
    doubled, outcomes = table.moved(rows), np.repeat([1.0, 0.0], len(table))
    as_answers = Notation(**successes.notation.description, kind="category", labels=_NO_YES)
    made = (
        replace(doubled[successes.name], data=outcomes, notation=as_answers),
        replace(doubled[trials.name], data=both, notation=Notation(), is_derived=True),
    )
    columns = doubled.with_columns(*made).columns
    # The failures are now the rows of "no", and as a column they would mislead.
    kept = {name: column for name, column in columns.items() if name != design.failures}
    return Linked(replace(doubled, columns=kept), [])
