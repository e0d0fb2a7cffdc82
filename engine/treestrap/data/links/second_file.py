"""Bring in the links from a file of their own."""

from dataclasses import replace

import numpy as np
import pandas as pd

from treestrap.core.arrays import Bools, Ints
from treestrap.core.messages import InputError
from treestrap.core.text import few, in_rows, quoted
from treestrap.data.columns.column import Column
from treestrap.data.design import Design
from treestrap.data.links.findings import Findings
from treestrap.data.links.keys import Keys
from treestrap.data.table import Table


def with_second_file(people: Table, design: Design) -> Table:
    """The people's table, with the columns of its links table beside its own."""
    links = people.links
    assert links is not None
    if not design.id:
        raise InputError("links-incomplete", "Links need the column of the respondent's ID.")
    key = design.links_id or design.id
    own_rounds, their_rounds = _rounds(people, links, design)
    ids, linked = Keys.of([people[design.id]], own_rounds), Keys.of([links[key]], their_rounds)
    rows = _one_row_each(links, linked, design)
    person = ids.find(linked[rows])
    if (person < 0).all():
        raise InputError(
            "links-match-nobody",
            "No ID in “{key}” of {links} is in “{column}” of {file}.",
            key=key,
            links=links.name,
            column=design.id,
            file=people.name,
        )

    if design.round and design.round in people.columns:
        _check_rounds(people[design.round], ids, person, links.name)

    # Someone with a link but no answers still holds their tree together.
    strangers = rows[person < 0]
    added = len(people) + np.arange(len(strangers))
    person[person < 0] = added
    table = people
    if len(added):
        table = people.moved(np.append(np.arange(len(people)), np.full(len(added), -1)))
        own = table[design.id].noted(kind="text").corrected(added, linked.texts[strangers])
        table = table.with_columns(own)
        if design.round and design.round in links.columns.keys() & people.columns.keys():
            rounds = links[design.round].cells[strangers]
            table = table.with_columns(table[design.round].corrected(added, rounds))
    source = np.full(len(table), -1)
    source[person] = rows
    table = table.with_columns(
        *(
            column.moved(source, table.lines)
            for name, column in links.columns.items()
            if name != key and (name not in people.columns or name in design.link_columns)
        )
    )

    findings = Findings(np.append(ids.texts, linked.texts[strangers]), table.lines)
    findings.record(
        "warning",
        "links-without-answers",
        added,
        "In {links} but not in {file}: ID {ids} ({at}). They are in the trees, without answers.",
        at=in_rows(links.lines[strangers]),
        links=links.name,
        file=people.name,
    )
    _audit_unlisted(links, design, ids, linked.rounds, source < 0, findings)
    messages = (finding.message for finding in findings.found)
    return replace(table, links=None).saying(*links.messages, *messages)


def _audit_unlisted(
    links: Table, design: Design, ids: Keys, rounds: Ints, unlisted: Bools, findings: Findings
) -> None:
    """People with answers, but no row in the file of links."""
    column = design.link_columns[0] if design.has_links else ""
    if column in links.columns and Keys.of([links[column]], rounds).mean_nobody().any():
        findings.record(
            "warning",
            "answers-without-links",
            unlisted,
            "Not in {links}, although it lists the seeds: ID {ids} ({lines}). Each is taken as "
            "one more seed.",
            links=links.name,
        )
    elif column in links.columns and design.recruiter:
        is_named = Keys.of([links[column]], rounds).find(ids) >= 0
        alone = np.flatnonzero(unlisted[: len(ids.texts)] & ~is_named)
        findings.record(
            "note",
            "answers-without-links",
            alone,
            "In no link of {links}: ID {ids} ({lines}). Each is taken as a seed with no recruits.",
            links=links.name,
        )


def _rounds(people: Table, links: Table, design: Design) -> tuple[Ints, Ints]:
    """Each row's round in the two files, numbered alike; all 0 unless both files give it."""
    if not (design.round and design.round in people.columns and design.round in links.columns):
        return np.zeros(len(people), np.intp), np.zeros(len(links), np.intp)
    own, theirs = people[design.round], links[design.round]
    return own.codes, np.array([*map(own.code_of, theirs.levels), -1])[theirs.codes]


def _check_rounds(rounds: Column, ids: Keys, person: Ints, file: str) -> None:
    """Otherwise a round that reuses the IDs, or is not in the file, would be all seeds."""
    is_later = rounds.codes[ids.find(ids)] != rounds.codes
    unlinked = np.setdiff1d(rounds.codes, rounds.codes[person[person >= 0]])
    codes = np.union1d(unlinked, rounds.codes[is_later & (ids.texts != "")])
    if names := [rounds.levels[code] for code in codes if code >= 0]:
        raise InputError(
            "links-lack-round",
            "{links} does not give the links of the round {rounds}. It needs every round's links, "
            "and a column “{column}” if the rounds use the same IDs.",
            links=file,
            rounds=quoted(names),
            column=rounds.name,
        )


def _one_row_each(links: Table, linked: Keys, design: Design) -> Ints:
    """A link that is listed twice counts once; two different links for one person are refused."""
    told = [links[name].cells for name in design.link_columns if name in links.columns]
    repeats = (
        pd.DataFrame(dict(enumerate([linked.texts, linked.rounds, *told]))).duplicated().to_numpy()
    )
    rows = np.flatnonzero(~repeats & (linked.texts != ""))
    twice = rows[linked[rows].index().duplicated(keep=False)]
    if len(twice):
        raise InputError(
            "duplicate-link",
            "{links} gives more than one recruiter for ID {ids} ({lines}). Keep one link for each.",
            ids=few(dict.fromkeys(linked.texts[twice])),
            lines=in_rows(links.lines[twice]),
            links=links.name,
        )
    return rows
