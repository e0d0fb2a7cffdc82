"""Turn a table's link columns into a forest, with one row for each person."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from treestrap.core.arrays import Bools, Ints, patterns
from treestrap.core.messages import InputError, error, note
from treestrap.core.text import few, tr
from treestrap.data.columns.column import Column
from treestrap.data.columns.meaning import BLANKS
from treestrap.data.design import Design
from treestrap.data.links.coupons import by_coupon
from treestrap.data.links.edge_list import audit_pairs
from treestrap.data.links.findings import MOST_EDITS, Edit, Finding, Findings, Fix, as_seed, first
from treestrap.data.links.forest import Forest, LoopError, grow
from treestrap.data.links.keys import Keys, starts_anew
from treestrap.data.links.recruiters import by_recruiter
from treestrap.data.links.seeds import declared_seeds
from treestrap.data.links.ties import Ties
from treestrap.data.table import Table

_MOST_LOOPS_NAMED = 20
_ROUNDED = re.compile(r"\d([.,]\d+)?[eE]\+\d\d")


@dataclass(frozen=True, eq=False)
class Linked:
    table: Table
    findings: list[Finding]
    forest: Forest | None = None  # None if an error is among the findings
    unlinked: Bools | None = None


def rounds_of(table: Table, design: Design) -> Ints:
    """Within each, an ID or a coupon is one person's. Sites count if each numbers its own."""
    rounds = table[design.round].codes if design.round else np.zeros(len(table), np.intp)
    if design.id and design.site and design.site in table.columns:
        sites = patterns([rounds, table[design.site].codes])[0]
        return sites if starts_anew(table[design.id], rounds, sites) else rounds
    return rounds


def connect(table: Table, design: Design) -> Linked:
    if problem := _incomplete(design):
        return Linked(table, [Finding(error("links-incomplete", "{said}", said=problem))])
    assert design.id
    ids = Keys.of([table[design.id]], rounds_of(table, design))
    findings = Findings(ids.texts, table.lines, design.id)
    _audit_ids(table, design, ids, findings)
    for name in design.key_columns:
        _audit_rounding(table[name], findings)
    if findings.has_error:
        return Linked(table, findings.found)

    findings.column = design.link_columns[0]
    try:
        seeds = declared_seeds(table, design)
    except InputError as unfit:
        return Linked(table, [*findings.found, Finding(unfit.message)])
    ties = (by_recruiter if design.recruiter else by_coupon)(table, design, ids, seeds, findings)
    if design.is_seed:
        ties = _with_unlinked_non_seeds(ties, seeds, findings)
    if len(ties.table) > len(table):
        table = ties.table
        ids = Keys.of([table[design.id]], rounds_of(table, design))
        findings = replace(findings, ids=ids.texts, lines=table.lines)
    try:
        forest = grow(ids.texts, ties.recruiter, ties.siblings)
    except LoopError as found:
        for loop in found.loops[:_MOST_LOOPS_NAMED]:
            edits = map(as_seed, first(np.isin(np.arange(len(table)), loop)))
            fixes = [
                findings.fix("Row {line}: mark ID {ids} as a seed", e.person, e) for e in edits
            ]
            findings.record(
                "error",
                "loop",
                np.array(loop),
                "{ids} recruit one another in a circle ({lines}). Correct one of their links.",
                fixes,
            )
        return Linked(table, findings.found)
    _audit_bare_rows(table, design, forest, findings)
    if design.recruiter:
        audit_pairs(table, design, ties.recruiter, findings)
    return Linked(table, findings.found, forest, ties.unlinked)


def _with_unlinked_non_seeds(ties: Ties, seeds: Bools, findings: Findings) -> Ties:
    lost = np.zeros(len(ties.table), bool)
    lost[: len(seeds)] = ((ties.recruiter < 0) & ~ties.unlinked)[: len(seeds)] & ~seeds
    fixes = (
        findings.fix("Row {line}: mark ID {ids} as a seed", p, as_seed(p)) for p in first(lost)
    )
    findings.record(
        "warning",
        "no-recruiter",
        np.flatnonzero(lost),
        "Not marked as a seed, but without a recruiter: ID {ids} ({lines}). Each starts a tree, "
        "but does not count as a seed.",
        fixes,
    )
    return replace(ties, unlinked=ties.unlinked | lost)


def _incomplete(design: Design) -> str:
    if design.recruiter and (design.coupon or design.issued):
        return tr("Give either a recruiter column or coupon columns, not both.")
    if not design.id:
        return tr("Links need the column of the respondent's ID.")
    if not design.recruiter and not (design.coupon and design.issued):
        return tr("Coupon links need both the coupon redeemed and the coupons issued.")
    # A person's own coupon may well serve as their ID.
    if design.id == design.recruiter or len(set(design.link_columns)) < len(design.link_columns):
        return tr("One column cannot hold both ends of a link.")
    return ""


def repeated_ids(table: Table, design: Design) -> list[Finding]:
    """Without links the rows can still be analysed, although someone may count twice."""
    assert design.id
    ids = Keys.of([table[design.id]], rounds_of(table, design))
    findings = Findings(ids.texts, table.lines, design.id)
    twice = ids.index().duplicated(keep=False) & table[design.id].known
    findings.record(
        "warning",
        "duplicate-id",
        twice,
        "The same ID is on more than one row: {ids} ({lines}). The rows of one person belong "
        "together as a cluster, unless one was entered twice.",
        _removals(table, twice, findings),
    )
    return findings.found


def _audit_ids(table: Table, design: Design, ids: Keys, findings: Findings) -> None:
    blank = np.array([text in BLANKS for text in ids.texts], bool)
    if blank.sum() == 1 and (id := ids.texts[blank][0]):
        # NA may be someone's initials, unless it is how this file writes a seed's recruiter.
        links = Keys.of([table[design.link_columns[0]]], ids.rounds)
        blank &= not (links.mean_nobody() & (links.texts != id)).any()
    fixes = (findings.fix("Remove row {line}", person, Edit(person)) for person in first(blank))
    findings.record(
        "error",
        "no-id",
        blank,
        "There is no ID in {lines}. Give each person one, or remove the row.",
        fixes,
    )
    if design.round:
        no_round = ~table[design.round].known & (table.lines > 0)
        findings.record(
            "error",
            "no-round",
            no_round,
            "There is no round in {lines}, so their links cannot be followed. Fill it in.",
            column=design.round,
        )
    twice = ids.index().duplicated(keep=False) & ~blank
    findings.record(
        "error",
        "duplicate-id",
        twice,
        "The same ID is on more than one row: {ids} ({lines}). Each person needs their own: "
        "correct the ID, or remove a row that was entered twice.",
        _removals(table, twice, findings),
    )


def _audit_rounding(column: Column, findings: Findings) -> None:
    cells = column.written
    rounded = np.array(["+" in key and bool(_ROUNDED.fullmatch(key)) for key in cells.keys])
    findings.record(
        "warning",
        "code-rounded",
        rounded[cells.index],
        "A spreadsheet has rounded long codes in “{column}” to such as {coupons} ({lines}), so "
        "different codes may look the same. Export the column again as text.",
        column=column.name,
        coupons=few(cells.keys[rounded][:1]),
    )


def _audit_bare_rows(table: Table, design: Design, forest: Forest, findings: Findings) -> None:
    """A sheet may be numbered in advance for people who never came."""
    others = table.columns.keys() - {*design.key_columns, design.round}
    bare = (forest.tree_sizes[forest.tree] == 1) & (table.lines > 0) & bool(others)
    for name in others:
        if bare.any():
            bare = bare & ~table[name].known
    edits = tuple(map(Edit, np.flatnonzero(bare).tolist()))
    removal = Fix(note("fix", "Remove these rows"), edits)
    findings.record(
        "warning",
        "no-answers",
        bare,
        "There is neither an answer nor a link for ID {ids} ({lines}). Each counts as a seed.",
        [removal] if len(edits) <= MOST_EDITS else [],
        column=design.id,
    )


def _removals(table: Table, twice: Bools, findings: Findings) -> Iterator[Fix]:
    """Of two rows that are alike in every cell, only the later is offered."""
    people = first(twice)
    rows = {tuple(c.cell(person) for c in table.columns.values()): person for person in people}
    for person in rows.values():
        yield findings.fix("Remove row {line}", person, Edit(person))
