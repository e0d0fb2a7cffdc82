"""What matched in a join, what did not on either side, and which keys repeat."""

from collections.abc import Iterator

import pandas as pd

from treestrap.core.arrays import Ints, Texts
from treestrap.core.messages import Message, note, warning
from treestrap.core.text import few, in_rows, later, tr
from treestrap.data.joins.matching import Match
from treestrap.data.table import Joined

_MOST_LISTED = 20
_TAKEN = {
    "first": later("{file} has rows that differ for {ids} ({lines}). The first of each is taken."),
    "last": later("{file} has rows that differ for {ids} ({lines}). The last of each is taken."),
    "none": later("{file} has rows that differ for {ids} ({lines}). None of them is taken."),
}


def summary(join: Joined, match: Match) -> Message:
    """Every result that uses one of the file's columns repeats it."""
    template = later("{file} is joined to {count} of the {total} rows.")
    if not match.is_wanted.all():
        template = later(
            "{file} is joined to {count} of the {total} rows. Rows of it that match nobody: "
            "{unused}."
        )
    return note(
        "joined",
        template,
        file=join.table.name,
        count=int((match.rows >= 0).sum()),
        total=len(match.rows),
        unused=int((~match.is_wanted).sum()),
    )


def findings(join: Joined, match: Match, lines: Ints, is_id: bool) -> Iterator[Message]:
    """`lines` are those of the data's rows. `is_id` says that a key should be one person's."""
    if not match.is_found.all():
        yield note(
            "join-not-found",
            "{file} has nothing for {lines} of the data, so its columns are empty there: {ids}.",
            rows=lines[~match.is_found],
            file=join.table.name,
            lines=in_rows(lines[~match.is_found]),
            ids=_listed(match.own_keys[~match.is_found]),
        )
    if match.is_respelled.any():
        yield note(
            "join-respelled",
            "{file} has {ids} with other spaces, hyphens or letters that look the same. These are "
            "joined all the same.",
            rows=lines[match.is_respelled],
            file=join.table.name,
            ids=_listed(match.own_keys[match.is_respelled]),
        )
    yield from _shared(join, match, lines, is_id)
    unused = later("In {file} but not in the data, and so left out: {ids} ({lines}).")
    copies = later("{file} has the same row more than once for {ids} ({lines}). It is taken once.")
    for code, template, chosen in (
        ("join-unused", unused, ~match.is_wanted),
        ("join-copies", copies, match.is_repeated & ~match.is_conflicting),
        ("join-repeats", _TAKEN[join.repeats or "none"], match.is_conflicting),
    ):
        if chosen.any():
            yield note(
                code,
                template,
                file=join.table.name,
                ids=_listed(match.their_keys[chosen]),
                lines=in_rows(join.table.lines[chosen]),
            )


def _shared(join: Joined, match: Match, lines: Ints, is_id: bool) -> Iterator[Message]:
    """Many people share a site's row. Where few share a row, it is probably one person's."""
    is_joined = match.rows >= 0
    is_shared = is_joined & pd.Index(match.rows).duplicated(keep=False)
    if 2 * is_shared.sum() > is_joined.sum() and not is_id:
        yield note(
            "join-list",
            "{file} is used as a list: each of its rows goes to everyone who has its key.",
            file=join.table.name,
        )
    elif is_shared.any():
        yield warning(
            "join-shared-key",
            "The data have the same key more than once: {ids} ({lines}). Each of these rows gets "
            "the same values from {file}.",
            rows=lines[is_shared],
            file=join.table.name,
            ids=_listed(match.own_keys[is_shared]),
            lines=in_rows(lines[is_shared]),
        )


def _listed(keys: Texts) -> str:
    return few((key or tr("(no key)") for key in dict.fromkeys(keys)), _MOST_LISTED)
