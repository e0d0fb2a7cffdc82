"""Rows that were sent or pasted twice."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from treestrap.core.arrays import Ints
from treestrap.core.messages import Message, warning
from treestrap.core.text import in_rows
from treestrap.data.columns.cells import are_blank
from treestrap.data.columns.column import Column
from treestrap.data.table import Table

# A phone gives each filled form one of these, and the server adds a new number and time.
_OF_A_FORM = re.compile(r"_uuid|(meta[-/:_])?instanceid", re.IGNORECASE)
_OF_A_ROW = re.compile(
    r"(.*[\W_])?id|key|uuid|responseid|timestamp|horodateur|marca temporal|позначка часу",
    re.IGNORECASE,
)


def copies_in(table: Table) -> Ints:
    """The later of each. Where many rows share an ID, it is no row's own."""
    for name, column in table.columns.items():
        if not _OF_A_FORM.fullmatch(name) and not _OF_A_ROW.fullmatch(name):
            continue
        later, first = _repeats(column)
        if not 0 < len(later) <= max(1, len(table) / 10):
            continue
        cells = (each.written.index for each in table.columns.values())
        is_copy = len(table.columns) > 2 and all((own[later] == own[first]).all() for own in cells)
        if is_copy or _OF_A_FORM.fullmatch(name):
            return later
    return np.array([], np.intp)


def _repeats(column: Column) -> tuple[Ints, Ints]:
    """The rows whose value has come before, and the rows in which it first came."""
    keys = column.written.index if column.is_written else column.numbers
    codes = pd.factorize(keys, use_na_sentinel=False)[0]
    first = np.unique(codes, return_index=True)[1][codes]
    later = np.flatnonzero(first < np.arange(len(column)))
    if len(later):
        later = later[~are_blank(column.written)[later]]
    return later, first[later]


def repeated_rows(table: Table) -> Iterator[Message]:
    if len(rows := table.lines[copies_in(table)]):
        yield warning(
            "repeated-rows",
            "The same record comes again in {lines}, with the same ID. Unless that is left out, it "
            "counts twice.",
            rows=rows,
            lines=in_rows(rows),
        )
