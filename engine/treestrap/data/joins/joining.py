"""Put another file's columns beside the data's own. No row is ever added or removed."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import numpy as np

from treestrap.core.messages import InputError, note
from treestrap.core.text import quoted
from treestrap.data.joins.matching import keys_of, matched
from treestrap.data.joins.report import findings, summary
from treestrap.data.table import Joined, Repeats, Table, find_name, missing_column

_MOST_TRIED = 5  # of the joined file's columns, as its key
_GLANCE = 2_000  # distinct cells of each column


def with_join(
    table: Table, other: Table, own_key: str, their_key: str, repeats: Repeats | None = None
) -> Table:
    if not find_name(own_key, table.columns) and find_name(their_key, table.columns):
        own_key, their_key = their_key, own_key  # written the other way round
    own_key, their_key = _present(own_key, table), _present(their_key, other)
    names = _new_names(table, other, their_key)
    join = Joined(other, own_key, their_key, repeats, names, int(table.lines.max()))
    match = matched(table[own_key], join)
    if not match.is_found.any():
        raise InputError(
            "join-matches-nobody",
            "No key in “{key}” of {other} is in “{column}” of {file}.",
            key=their_key,
            other=other.name,
            column=own_key,
            file=table.name,
        )
    added = (
        replace(other[old].moved(match.rows, table.lines), name=new) for old, new in names.items()
    )
    # A row of totals matches nobody, and is reported as such.
    read = [replace(m, rows=()).at(other.name) for m in other.messages if m.code != "may-be-total"]
    if renamed := [new for old, new in names.items() if old != new]:
        read.append(
            note(
                "join-renamed",
                "{file} has columns whose names were taken. They are added as {columns}.",
                file=other.name,
                columns=quoted(renamed),
            )
        )
    return replace(table.with_columns(*added), joins=(*table.joins, join)).saying(*read)


def _present(name: str, table: Table) -> str:
    if found := find_name(name, table.columns):
        return found
    raise missing_column(name, table.name, table.columns)


def _new_names(table: Table, other: Table, key: str) -> dict[str, str]:
    """A column of the data is never overwritten, nor hidden by one of nearly the same name."""
    names: dict[str, str] = {}
    for old in other.columns:
        new = old
        while find_name(new, table.all_names) or new in names.values():
            new = f"{new} ({Path(other.name).stem})"
        if old != key:
            names[old] = new
    return names


def rejoined(read: Table, table: Table, ids: Collection[str]) -> Table:
    """The joins as they are after the user's corrections, with what there is to say of them.

    `table` is `read` with columns renamed and rows corrected, so the columns keep their order.
    `ids` are the columns that hold IDs or coupon codes.
    """
    names = dict(zip(read.columns, table.columns, strict=False))
    for join in read.joins:
        try:
            table = _rejoined(read, table, join, names, ids)
        except InputError as problem:
            table = table.saying(problem.message)
    return table


def _rejoined(
    read: Table, table: Table, join: Joined, names: dict[str, str], ids: Collection[str]
) -> Table:
    # Rows of other rounds, and people whom only a file of links names, have no part in it.
    rows = np.flatnonzero((table.lines >= join.first_line) & (table.lines <= join.last_line))
    lines = table.lines[rows]
    origins = np.searchsorted(read.lines, lines)
    before = matched(read[join.own_key].moved(origins, lines), join)
    match = matched(table[names[join.own_key]].moved(rows, lines), join)
    moved = np.flatnonzero(match.rows != before.rows)
    said = summary(join, match)
    for old, new in join.names.items():
        column = table[names[new]]
        # A cell that the user has corrected stays so.
        stale = [at for at in moved if column.key(rows[at]) == read[new].key(origins[at])]
        if stale:
            cells = join.table[old].written.take(match.rows[stale])
            column = column.corrected(rows[stale], cells.texts[cells.index])
        column = replace(column, unmatched=(*column.unmatched, lines[match.rows < 0]))
        table = table.with_columns(column.remarked(said))
    return table.saying(said, *findings(join, match, lines, names[join.own_key] in ids))


def likely_keys(table: Table, other: Table) -> tuple[str, str]:
    """The two columns that share the most values. Numbers match by chance, so names count too."""
    best, pair = 0.0, (next(iter(table.columns)), next(iter(other.columns)))
    for theirs in list(other.columns.values())[:_MOST_TRIED]:
        keys = set(keys_of(theirs).texts) - {""}
        for own in table.columns.values():
            score = len(keys.intersection(own.written.keys[:_GLANCE])) / len(other)
            if find_name(own.name, [theirs.name]):
                score *= 2
            if score > best:
                best, pair = score, (own.name, theirs.name)
    return pair
