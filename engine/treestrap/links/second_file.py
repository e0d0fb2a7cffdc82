"""Bring in the links from a file of their own."""

from dataclasses import replace

import numpy as np
import pandas as pd

from treestrap.arrays import Ints
from treestrap.data.table import Table
from treestrap.links.design import Design
from treestrap.links.findings import Findings
from treestrap.links.keys import Keys
from treestrap.messages import InputError, few, in_rows


def joined(people: Table, design: Design) -> Table:
    """The people's table, with the columns of its links table beside its own."""
    links = people.links
    assert links is not None
    if not design.id:
        raise InputError("links-incomplete", "Links need the column of the respondent's ID.")
    key = design.links_id or design.id
    ids = Keys.of([people[design.id]], np.zeros(len(people), np.intp))
    linked = Keys.of([links[key]], np.zeros(len(links), np.intp))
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

    # Someone with a link but no answers still holds their tree together.
    strangers = rows[person < 0]
    added = len(people) + np.arange(len(strangers))
    person[person < 0] = added
    table = people
    if len(added):
        table = people.moved(np.append(np.arange(len(people)), np.full(len(added), -1)))
        own = table[design.id].noted(kind="text").corrected(added, linked.texts[strangers])
        table = table.with_columns(own)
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
    findings.add(
        "warning",
        "links-without-answers",
        added,
        "In {links} but not in {file}: ID {ids} ({at}). They are in the trees, without answers.",
        at=in_rows(links.lines[strangers]),
        links=links.name,
        file=people.name,
    )
    column = design.link_columns[0] if design.has_links else ""
    if column in links.columns and Keys.of([links[column]], linked.rounds).mean_nobody().any():
        findings.add(
            "warning",
            "answers-without-links",
            source < 0,
            "Not in {links}, although it lists the seeds: ID {ids} ({lines}). Each is taken as "
            "one more seed.",
            links=links.name,
        )
    messages = (finding.message for finding in findings.found)
    return replace(table, links=None).saying(*links.messages, *messages)


def _one_row_each(links: Table, linked: Keys, design: Design) -> Ints:
    """A link that is listed twice counts once; two different links for one person are refused."""
    told = [links[name].cells for name in design.link_columns if name in links.columns]
    repeats = pd.DataFrame(dict(enumerate([linked.texts, *told]))).duplicated().to_numpy()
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
