"""Turn a table's link columns into a forest, with one row for each person."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from treestrap.arrays import Ints, Texts
from treestrap.data.column import Column
from treestrap.data.table import Table
from treestrap.links.design import Design
from treestrap.links.forest import Forest, LoopError, grow
from treestrap.messages import InputError, Message, few, warning

SEED_MARKS = ["", "0", "-1", "-", "seed", "na", "none"]


@dataclass(frozen=True)
class Linked:
    table: Table
    forest: Forest
    messages: tuple[Message, ...]


def connect(table: Table, design: Design) -> Linked:
    if not design.id or not design.recruiter:
        raise InputError("links-incomplete", "Links need an ID column and a recruiter column.")
    ids, named = _keys(table[design.id]), _keys(table[design.recruiter])
    _refuse_duplicates(ids, table.lines)
    recruiter = pd.Index(ids).get_indexer(pd.Index(named))
    marked = (named == ids) | (recruiter < 0) & pd.Index(named).str.lower().isin(SEED_MARKS)
    recruiter[marked] = -1
    absent = np.flatnonzero((recruiter < 0) & ~marked)
    codes, first = pd.factorize(named[absent])[0], absent[~pd.Index(named[absent]).duplicated()]

    messages = []
    siblings = None
    if len(absent) and not marked.any():
        # An edge list: the recruiters who have no row are the seeds.
        recruiter[absent] = len(ids) + codes
        recruiter = np.append(recruiter, np.full(len(first), -1))
        table = _with_seed_rows(table, design.id, design.recruiter, first)
        ids = np.append(ids, named[first])
    elif len(absent):
        siblings = np.arange(len(ids))
        siblings[absent] = first[codes]
        messages.append(
            warning(
                "unknown-recruiter",
                "No row has the ID of the recruiter {ids}. Their recruits form their own tree.",
                rows=table.lines[absent],
                ids=few(named[first]),
            )
        )
    try:
        return Linked(table, grow(ids, recruiter, siblings), tuple(messages))
    except LoopError as loop:
        raise InputError(
            "loop",
            "{ids} recruit one another in a circle (rows {lines}). Correct one of their links.",
            rows=table.lines[loop.people],
            ids=few(ids[loop.people]),
            lines=few(table.lines[loop.people]),
        ) from None


def _keys(column: Column) -> Texts:
    # Statistics programs write 1.0 for 1 in a column that has blanks.
    return np.array([cell.strip().removesuffix(".0") for cell in column.cells], object)


def _refuse_duplicates(ids: Texts, lines: Ints) -> None:
    twice = pd.Index(ids).duplicated(keep=False)
    if twice.any():
        raise InputError(
            "duplicate-id",
            "The ID {ids} is on more than one row (rows {lines}). Each person needs their own.",
            rows=lines[twice],
            ids=few(pd.unique(ids[twice])),
            lines=few(lines[twice]),
        )


def _with_seed_rows(table: Table, id_name: str, recruiter_name: str, recruits: Ints) -> Table:
    """Add a row for each seed, filled in from what one recruit's row says of the recruiter."""
    own = np.append(np.arange(len(table)), np.full(len(recruits), -1))
    told = np.append(np.full(len(table), -1), recruits)
    lines = np.append(table.lines, np.zeros_like(recruits))
    columns = {name: column.moved(own, lines) for name, column in table.columns.items()}
    pairs = {id_name: recruiter_name}
    for name in table.columns:
        pairs.setdefault(re.sub("^recruiter", "respondent", name), name)
    for name, source in pairs.items():
        if name != source and name in columns:
            columns[name] = columns[name].corrected(
                np.flatnonzero(told >= 0), table[source].cells[recruits]
            )
    return replace(table, columns=columns, lines=np.append(table.lines, np.zeros_like(recruits)))
