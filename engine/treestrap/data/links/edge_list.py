"""An edge list has a row for each recruitment, so its seeds are known only as recruiters."""

import re

import numpy as np
import pandas as pd

from treestrap.core.arrays import Ints, Texts
from treestrap.data.design import Design
from treestrap.data.links.findings import Findings
from treestrap.data.table import Table

_RECRUITER = {"recruiter", "source", "from", "parent", "referrer"}
_RECRUIT = {"respondent", "recruit", "recruitee", "participant", "target", "to", "child"}
_EDGE_ENDS = {"source", "from", "target", "to"}


def words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def paired_columns(table: Table, design: Design) -> dict[str, str]:
    """Each respondent's column that has a twin for the recruiter, and that twin."""
    theirs = {"recruiter", *words(design.recruiter or "")} - {"id"}
    ours = (_RECRUIT | set(words(design.id or ""))) - {"id"}
    own, twins = {}, {}
    for name in table.columns.keys() - {design.id, design.recruiter}:
        parts = words(name)
        if theirs.intersection(parts):
            twins[tuple(part for part in parts if part not in theirs)] = name
        else:
            own[name] = tuple(part for part in parts if part not in ours)
    return {name: twins[stem] for name, stem in sorted(own.items()) if stem and stem in twins}


def shows_edge_list(table: Table, design: Design) -> bool:
    """Whether the columns alone say that the rows are recruitments, not people."""
    id, recruiter = set(words(design.id or "")), set(words(design.recruiter or ""))
    if paired_columns(table, design) or (id & _EDGE_ENDS and recruiter & _RECRUITER):
        return True
    names = [name for name in table.columns if name in (design.id, design.recruiter)]
    signs = (len(table.columns) == 2, names[0] == design.recruiter, bool(id & _RECRUIT))
    return sum(signs) >= 2


def with_seed_rows(table: Table, design: Design, recruiter: Ints, seed_ids: Texts) -> Table:
    """Add the seeds, with whatever their recruits' rows agree in saying about them."""
    assert design.id
    size = len(table)
    seeds = size + np.arange(len(seed_ids))
    grown = table.moved(np.append(np.arange(size), np.full(len(seeds), -1)))
    columns = [grown[design.id].noted(kind="text").corrected(seeds, seed_ids)]
    shared = {name: name for name in (design.site, design.round) if name and name in table.columns}
    for name, source in (shared | paired_columns(table, design)).items():
        told = table[source]
        recruits = np.flatnonzero((recruiter[:size] >= size) & told.known)
        said = pd.DataFrame({"seed": recruiter[recruits], "answer": told.codes[recruits]})
        said = said.drop_duplicates().drop_duplicates("seed", keep=False)
        cells = np.array([told.written[row] for row in recruits[said.index]], object)
        columns.append(grown[name].corrected(said["seed"].to_numpy(), cells))
    return grown.with_columns(*columns)


def audit_pairs(table: Table, design: Design, recruiter: Ints, findings: Findings) -> None:
    for name, twin in paired_columns(table, design).items():
        own, told = table[name].take(recruiter), table[twin]
        ours, theirs = (
            np.array([*map(str.casefold, c.levels), ""], object)[c.codes] for c in (own, told)
        )
        unsettled = (table.lines[recruiter] == 0) | own.known
        findings.record(
            "warning",
            "paired-columns-differ",
            (recruiter >= 0) & told.known & unsettled & (ours != theirs),
            "“{twin}” in {lines} is not what other rows say of the same recruiter. Each "
            "column is used as it is written, and a seed whose rows disagree has no “{column}”.",
            column=name,
            twin=twin,
        )
