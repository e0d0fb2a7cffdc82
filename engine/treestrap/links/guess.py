"""Guess which columns hold the links, from their names and values."""

import re
from itertools import permutations

import pandas as pd

from treestrap.data.table import Table
from treestrap.links.design import Design

_ID = re.compile(r"id|respondent|participant|recruit$|target", re.IGNORECASE)
_RECRUITER = re.compile(r"recruiter|parent|referr|source", re.IGNORECASE)
_DEGREE = re.compile(r"degree|network", re.IGNORECASE)


def guess_design(table: Table) -> Design:
    best, design = 0.0, Design()
    for person, recruiter in permutations(table.columns.values(), 2):
        if not _RECRUITER.search(recruiter.name) or not pd.Index(person.cells).is_unique:
            continue
        found = float(pd.Index(recruiter.cells).isin(person.cells).mean())
        score = found and found + bool(_ID.search(person.name))
        if score > best:
            best, design = score, Design(id=person.name, recruiter=recruiter.name)
    if design.has_links:
        return design.changed(degree=next(filter(_DEGREE.search, table.columns), None))
    return design
