"""Guess a table's design: its links, and then the degree, date, site and seeds."""

import re
from collections.abc import Iterable
from itertools import islice

import numpy as np

from treestrap.data.columns.column import Column
from treestrap.data.design import Design
from treestrap.data.links.connect import connect
from treestrap.data.links.edge_list import words
from treestrap.data.links.guess_links import (
    guess_links,
    guess_second_file,
)
from treestrap.data.links.guess_sampling import guess_sampling
from treestrap.data.links.role_names import named_like
from treestrap.data.links.seeds import seeds_in
from treestrap.data.table import Table

# Among the columns that fit a role, these come first.
_LIKELIEST = re.compile(r"degree|network|net.?size|pns|interview|visit|enrol|^date$", re.IGNORECASE)
_NAMED_DEGREE = re.compile(r"degree|net.*size|pns", re.IGNORECASE)
_UPLOADED = re.compile(r"submi|upload|sync", re.IGNORECASE)  # which may be days later
_PLACE = re.compile(r"\b(site|sitio|сайт|city|town|district|location|ville|ciudad|місто)\b")
_HOW_MANY = re.compile(r"\b(how many|combien|cu[aá]nt[oa]s|скільки|сколько)\b")
_KNOWN = re.compile(r"\b(know|connaissez|connais|conoces?|знаєте|знаете)\b")
_SAME_SITE = 0.9  # the least share of recruits who are at their recruiter's site
_NOT_INTERVIEW = re.compile(r"birth|dob|naiss|nacim|народж|рожд")
_MOST_NARROWING = 4  # questions that follow the last one to name the network
_SEEN = frozenset({"seen", "saw", "vu", "vus", "vues", "visto", "бачили", "видели"})


def _wording(column: Column) -> str:
    """Its name and its question. A form's names are often such as q203."""
    return " ".join(words(f"{column.name} {column.notation.label}"))


def guess_design(table: Table) -> Design:
    design = guess_second_file(table) if table.links is not None else guess_links(table)
    if not design.has_links:
        return guess_sampling(table)
    taken = {*design.columns, *(c.name for c in named_like("recruiter", table.columns.values()))}
    free = [column for name, column in table.columns.items() if name not in taken]
    roles = {
        "degree": _network_questions(free),
        "date": interview_dates(free),
        "is_seed": [c for c in named_like("is_seed", free) if seeds_in(c) is not None],
        "site": [c for c in named_like("site", free) if c.has_categories]
        or _places(table, design, free),
    }
    # Network questions narrow down step by step, and the last gives the degree.
    if not any(_NAMED_DEGREE.search(column.name) for column in roles["degree"]):
        roles["degree"] += _seen_lately(roles["degree"], free)
        roles["degree"].reverse()
    best = {
        role: min(found, key=lambda column: not _LIKELIEST.search(column.name)).name
        for role, found in roles.items()
        if found
    }
    return design.changed(**best)


def _network_questions(columns: list[Column]) -> list[Column]:
    named = [column for column in named_like("degree", columns) if _may_be_degree(column)]
    asked = (c for c in columns if _HOW_MANY.search(_wording(c)) and _KNOWN.search(_wording(c)))
    return named or list(islice(filter(_may_be_degree, asked), 1))


def _places(table: Table, design: Design, columns: list[Column]) -> list[Column]:
    """Those that recruits share with their recruiters, unlike a town of birth."""
    named = [c for c in columns if _PLACE.search(_wording(c)) and c.has_categories]
    forest = connect(table, design).forest if named and table.links is None else None
    if not forest or len(forest.recruiter) != len(table):
        return []
    recruits = np.flatnonzero(forest.recruiter >= 0)

    def is_shared(column: Column) -> bool:
        same = column.codes[recruits] == column.codes[forest.recruiter[recruits]]
        return bool((same & column.known[recruits]).sum() > _SAME_SITE * len(recruits))

    return [column for column in named if len(column.levels) > 1 and is_shared(column)]


def _seen_lately(network: list[Column], columns: list[Column]) -> list[Column]:
    """As in "How many of those have you seen?", which does not name the network again."""
    if not network:
        return []
    after = columns.index(network[-1]) + 1
    following = columns[after : after + _MOST_NARROWING]
    return [c for c in following if _SEEN.intersection(_wording(c).split()) and _may_be_degree(c)]


def interview_dates(columns: Iterable[Column]) -> list[Column]:
    named = sorted(named_like("date", columns), key=lambda c: bool(_UPLOADED.search(c.name)))
    return [c for c in named if not _NOT_INTERVIEW.search(c.name.casefold()) and c.kind == "date"]


def unusable_coupons(table: Table) -> str | None:
    """In a file without links: a column of coupons, if another shows that it is a survey."""
    columns = list(table.columns.values())
    coupons = [c for c in named_like("coupon", columns) if len(c.written.texts) > len(c) / 2 > 5]
    coupons = [column for column in coupons if column.kind != "date"]
    has_degree = any(_NAMED_DEGREE.search(column.name) for column in columns)
    return coupons[0].name if coupons and (has_degree or len(coupons) > 1) else None


def _may_be_degree(column: Column) -> bool:
    """A question such as "know your status" is coded with a few small numbers."""
    if column.kind != "number":
        return False
    return bool(_LIKELIEST.search(column.name) or (column.numbers > 3).sum() > len(column) / 4)
