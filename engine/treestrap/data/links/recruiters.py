"""Links from a column that names each person's recruiter: a respondent table or an edge list."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from treestrap.core.arrays import Bools
from treestrap.core.text import few, in_rows, later
from treestrap.data.design import Design
from treestrap.data.links.edge_list import paired_columns, shows_edge_list, with_seed_rows
from treestrap.data.links.findings import MOST_EDITS, Edit, Findings, Fix, as_seed, first
from treestrap.data.links.keys import Keys, near_misses
from treestrap.data.links.plausible import Plausible
from treestrap.data.links.seeds import without_their_links
from treestrap.data.links.ties import Ties
from treestrap.data.table import Table


def by_recruiter(table: Table, design: Design, ids: Keys, seeds: Bools, findings: Findings) -> Ties:
    assert design.recruiter
    named = Keys.of([table[design.recruiter]], ids.rounds)
    everyone = np.arange(len(table))
    recruiter = without_their_links(ids.find(named), seeds, table, findings)
    plausible = Plausible(table, design, recruiter)
    absent = (recruiter < 0) & ~seeds
    absent[absent] = ~named[absent].mean_nobody()
    selves = recruiter == everyone
    recruiter[selves] = -1
    is_edge_list = shows_edge_list(table, design)
    # Marking one person says nothing of how the file marks its seeds.
    marked = (recruiter < 0) & ~absent & (~seeds | bool(design.is_seed))
    if is_edge_list and _zero_is_a_person(table, design, named, marked, absent):
        absent, marked = absent | marked, np.zeros_like(marked)
    slips = selves & (2 * selves.sum() <= marked.sum())
    findings.record(
        "warning",
        "own-recruiter",
        slips,
        "Named as their own recruiter, which is not how the seeds are marked: ID {ids} ({lines}). "
        "Each starts a tree, but does not count as a seed.",
        _fixes(plausible, ids, named, slips, findings),
    )
    if not absent.any():
        return Ties(table, recruiter, slips)

    groups, unknown = pd.factorize(named[absent].index(str.casefold))
    examples = everyone[absent][np.unique(groups, return_index=True)[1]]
    names = few(named.texts[examples])
    if marked.any() or (seeds.any() and not is_edge_list):
        siblings = everyone.copy()
        siblings[absent] = examples[groups]
        findings.record(
            "warning",
            "unknown-recruiter",
            absent,
            "Named as a recruiter, but without a row: {ids} (in {lines}). The recruits of each "
            "stay together in a tree of their own, but do not count as seeds.",
            _fixes(plausible, ids, named, absent, findings),
            ids=names,
        )
        return Ties(table, recruiter, absent | slips, siblings)
    if len(set(named.texts[examples])) == 1 and not is_edge_list:
        findings.record(
            "warning",
            "seed-marker",
            absent,
            "No row has the ID {ids} and no seed is marked, so {ids} is taken to mark the seeds "
            "({lines}).",
            ids=names,
            column=design.recruiter,
        )
        return Ties(table, recruiter, slips)
    text = later(
        "The file is read as a list of links, whose seeds are the recruiters with no row: {ids}."
    )
    if is_edge_list:
        findings.record("note", "edge-list", absent, text, bears_on_results=False, ids=names)
    else:
        # It may be a respondent table with its own mark for seeds, and a mistyped recruiter.
        commonest = named.texts[examples[np.bincount(groups).argmax()]]
        people = np.flatnonzero(named.texts == commonest)
        fix = findings.fix(
            "{ids} is no person, but marks the seeds in {lines}",
            0,
            *map(as_seed, people.tolist()),
            ids=commonest,
            lines=in_rows(table.lines[people]),
        )
        fixes = [fix] if len(people) <= MOST_EDITS else []
        findings.record("warning", "edge-list", absent, text, fixes, ids=names)
    recruiter[absent] = len(table) + groups
    recruiter = np.append(recruiter, np.full(len(unknown), -1))
    table = with_seed_rows(table, design, recruiter, named.texts[examples])
    return Ties(table, recruiter, np.zeros(len(table), bool))


def _zero_is_a_person(
    table: Table, design: Design, named: Keys, marked: Bools, absent: Bools
) -> bool:
    """Programs number people from 0. Such a seed has others beside it, or has answers."""
    if not marked.any() or (named.texts[marked] != "0").any():
        return False
    pairs = paired_columns(table, design)
    return bool(absent.any()) or any(table[name].known[marked].all() for name in pairs.values())


def _fixes(
    plausible: Plausible, ids: Keys, named: Keys, absent: Bools, findings: Findings
) -> Iterator[Fix]:
    column = plausible.design.recruiter
    for person in first(absent):
        others = np.flatnonzero(
            (ids.rounds == ids.rounds[person]) & (ids.texts != ids.texts[person])
        )
        candidates = pd.Index(ids.texts[others], dtype=object)
        near = near_misses(named.texts[person], candidates)
        # Among short IDs, many are one keystroke away, and none is a likelier guess.
        if len(near) <= 2:
            for id in near:
                if plausible.allows(person, int(others[candidates == id][0])):
                    yield findings.fix(
                        "Row {line}: change the recruiter to {ids}",
                        person,
                        Edit(person, column, id),
                        ids=id,
                    )
        yield findings.fix("Row {line}: mark ID {ids} as a seed", person, as_seed(person))
