"""Columns as far as they can be used while points about them are still to be settled."""

import numpy as np

from treestrap.core.arrays import Bools
from treestrap.core.messages import Message, note
from treestrap.core.text import column_words, quoted
from treestrap.data.columns.column import Column


def undisputed(column: Column) -> Bools:
    """Who has a value that no open point is about. Nobody, if one is about the whole column."""
    usable = column.known.copy()
    for doubt in column.doubts:
        if doubt.use == "slope":
            continue
        if doubt.answers[0] not in ("missing", "real", "replace"):
            return np.zeros(len(column), bool)
        usable &= ~column.holding(doubt.values)
    return usable


def left_out(columns: list[Column]) -> list[Message]:
    disputed = [c for c in columns if (undisputed(c) != c.known).any()]
    said = note(
        "disputed-left-out",
        "Values that are still to be settled are left out of {columns}.",
        columns=quoted(column_words(column.name) for column in disputed),
    )
    return [said] if disputed else []
