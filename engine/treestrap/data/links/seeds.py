"""The seeds that a column or the user declares."""

import numpy as np

from treestrap.core.arrays import Bools, Ints
from treestrap.core.messages import InputError
from treestrap.core.text import quoted
from treestrap.data.columns.answer_words import bare, is_no, is_yes
from treestrap.data.columns.column import Column
from treestrap.data.design import Design
from treestrap.data.links.findings import Findings
from treestrap.data.table import Table

_SEED = frozenset(map(bare, ("seed", "x", "graine", "semilla", "semente", "зерно")))
_RECRUIT = frozenset(
    map(bare, ("recruit", "recruited", "non-seed", "not a seed", "peer", "recrue"))
)


def seeds_in(column: Column) -> Bools | None:
    """None unless it is a yes-or-no column. A blank is a no."""
    if column.levels == ("1", "2") and (column.codes == 0).mean() < 0.5:
        return np.asarray(column.codes == 0)  # 1 for yes and 2 for no
    marks = [is_yes(level) or bare(level) in _SEED for level in column.levels]
    others = [level for level, is_mark in zip(column.levels, marks, strict=True) if not is_mark]
    if not any(marks) or not all(is_no(level) or bare(level) in _RECRUIT for level in others):
        return None
    return np.take([*marks, False], column.codes)


def declared_seeds(table: Table, design: Design) -> Bools:
    seeds = np.isin(table.lines, table.seed_lines)
    if not design.is_seed:
        return seeds
    marked = seeds_in(table[design.is_seed])
    if marked is None:
        raise InputError(
            "not-yes-or-no",
            "“{column}” must say yes for the seeds and no for the others, but has {levels}.",
            column=design.is_seed,
            levels=quoted(table[design.is_seed].levels),
        )
    return seeds | marked


def without_their_links(recruiter: Ints, seeds: Bools, table: Table, findings: Findings) -> Ints:
    """A declared seed has no recruiter, whatever their link says."""
    is_linked = (recruiter >= 0) & (recruiter != np.arange(len(recruiter)))
    findings.record(
        "warning",
        "seed-with-recruiter",
        seeds & is_linked & ~np.isin(table.lines, table.seed_lines),
        "Marked as a seed, but also linked to a recruiter: ID {ids} ({lines}). Each counts as a "
        "seed.",
    )
    return np.where(seeds, -1, recruiter)
