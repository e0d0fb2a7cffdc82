"""Guess the columns of the links. Names only suggest: the values must really form links."""

import re
from itertools import islice, product

import numpy as np

from treestrap.core.arrays import Ints, patterns
from treestrap.data.columns.column import Column
from treestrap.data.design import Design
from treestrap.data.links.edge_list import words
from treestrap.data.links.forest import climb
from treestrap.data.links.guess_coupons import coupons_by_value
from treestrap.data.links.keys import Keys, starts_anew
from treestrap.data.links.role_names import named_like
from treestrap.data.table import Table

_MEASURED = re.compile(r"-?\d+[.,]\d{4,}")
_MOST_TRIED = 8  # columns for each role
_GLANCE = 50
_ENOUGH_ROWS = 5_000
_MOST_UNNAMED_ROWS = 20_000


def guess_id(table: Table) -> str | None:
    named = (column for column in table.columns.values() if "id" in words(column.name))
    rounds = np.zeros(len(table), np.intp)
    return next((column.name for column in named if _is_identifier(column, rounds)), None)


def guess_links(table: Table) -> Design:
    """In a table of very many rows, only columns whose names suggest links are tried."""
    columns = list(table.columns.values())
    recruiters, coupons = named_like("recruiter", columns), named_like("coupon", columns)
    if not any(words(column.name)[:1] in (["target"], ["to"]) for column in columns):
        recruiters = [c for c in recruiters if words(c.name)[0] not in ("source", "from")]
    try_unnamed = 10 <= len(table) <= _MOST_UNNAMED_ROWS and len(columns) > 1
    if not (recruiters or len(coupons) > 1 or try_unnamed):
        return Design()
    named = named_like("id", columns)
    likely = list(dict.fromkeys(named[:_MOST_TRIED] + columns[:3] + coupons[:1]))
    within = _numbering(likely[0], columns)
    rounds = np.zeros(len(table), np.intp) if within is None else within.codes
    # A time of submission may be unique this week, and not the next.
    ids = [column for column in likely if _is_identifier(column, rounds) and column.kind != "date"]
    # recruiter_age, beside age, tells of the recruiter but is no link.
    identifying = {*named, *ids}
    answers = {"recruiter " + " ".join(words(c.name)) for c in columns if c not in identifying}
    recruiters = [c for c in recruiters if " ".join(words(c.name)) not in answers]
    design = _best_recruiter(ids, recruiters[:_MOST_TRIED], rounds, is_named=True)
    design = design or _best_coupons(ids, coupons[: 3 * _MOST_TRIED])
    if try_unnamed and not design:
        design = coupons_by_value(ids, columns) or _best_recruiter(
            ids, _holding_ids(ids, columns), rounds, is_named=False
        )
    if design and within is not None and named_like("round", [within]):
        return design.changed(round=within.name)
    return design or Design()


def _holding_ids(ids: list[Column], columns: list[Column]) -> list[Column]:
    """The columns whose values are many, and nearly all some person's ID."""
    known = {key for column in ids for key in column.written.keys}

    def fits(column: Column) -> bool:
        if len(column.written.texts) < len(column) / 6:
            return False
        keys = column.written.keys[:_GLANCE]
        return sum(key in known for key in keys) >= 0.8 * len(keys)

    return list(islice(filter(fits, columns), 2 * _MOST_TRIED)) if known else []


def _numbering(ids: Column, columns: list[Column]) -> Column | None:
    """The round or the site, if the IDs start anew in each."""
    groups, everyone = (
        named_like("round", columns) + named_like("site", columns),
        np.zeros(len(ids), int),
    )
    return next((group for group in groups if starts_anew(ids, everyone, group.codes)), None)


def _keys(column: Column) -> Keys:
    return Keys.of([column], np.zeros(len(column), np.intp))


def _is_identifier(column: Column, rounds: Ints) -> bool:
    """A few duplicates must not hide the links, since the audit is there to find them."""
    rows = range(min(len(column), 200))
    if any(_MEASURED.fullmatch(column.cell(row)) for row in rows):
        return False
    if 2 * len({(column.cell(row), rounds[row]) for row in rows}) < len(rows):
        return False
    return len(patterns([column.written.index, rounds])[1]) >= 0.8 * len(column)


def _best_recruiter(
    ids: list[Column], recruiters: list[Column], rounds: Ints, is_named: bool
) -> Design | None:
    best, design = 0.0, None
    for id, column in product(ids, recruiters):
        own, named = Keys.of([id], rounds), Keys.of([column], rounds)
        if id is not column and (score := _link_score(own, named, is_named)) > best:
            best, design = score, Design(id=id.name, recruiter=column.name)
    return design


def _link_score(ids: Keys, named: Keys, is_named: bool) -> float:
    """How much the two look like a forest. Small numbers, as ages, match IDs by chance."""
    size, everyone = len(ids.texts), np.arange(len(ids.texts))
    recruiter = ids.find(named)
    recruiter[recruiter == everyone] = -1
    linked = recruiter >= 0
    told = ~named.mean_nobody() | linked
    recruiters = len(np.unique(recruiter[linked]))
    if not linked.any() or linked.sum() < (0.2 if is_named else 0.9) * told.sum():
        return 0
    if recruiters < linked.sum() / (8 if is_named else 3.5):
        return 0
    top, _ = climb(recruiter)
    reach_a_seed = float((~linked[top]).mean())
    if is_named:
        return float(linked.mean()) + reach_a_seed if reach_a_seed > 0.2 else 0
    # With no name to go by, ask for marked seeds, no loop, and recruiters listed first.
    in_order = (recruiter < everyone)[linked].mean() > 0.95
    spread = np.ptp(recruiter[linked]) > 0.4 * size and linked.mean() > 0.6
    is_forest = reach_a_seed == 1 and in_order and spread and not told.all()
    return float(linked.mean()) if is_forest else 0


def _best_coupons(ids: list[Column], coupons: list[Column]) -> Design | None:
    """The coupon redeemed is the column whose codes turn up most in the others."""
    coupons = [c for c in coupons if not c.known.any() or len(c.written.texts) > c.known.sum() / 3]
    coupons = [column for column in coupons if column.kind != "date"]
    if not ids or len(coupons) < 2:
        return None
    codes = {column: set(column.written.keys) for column in coupons}
    best, design = 0.0, None
    for own in dict.fromkeys([*coupons, ids[0]]):
        if design and own not in coupons:  # the ID may be the coupon, but may also match by chance
            break
        issued = [column for column in coupons if column is not own]
        redeemed = _keys(own)[np.arange(0, len(own), len(own) // _ENOUGH_ROWS + 1)]
        told = redeemed.texts[~redeemed.mean_nobody()]
        found = sum(any(code in codes[column] for column in issued) for code in told)
        # With one issued column both ways match, but only the redeemed one is blank for seeds.
        score = found / len(redeemed.texts) + found / max(1, len(told)) / 10
        if found > 0.3 * len(redeemed.texts) and score > best:
            id = next((column for column in ids if column not in coupons), own)
            names = tuple(column.name for column in issued)
            best, design = score, Design(id=id.name, coupon=own.name, issued=names)
    return design


def guess_second_file(table: Table) -> Design:
    assert table.links is not None
    design = guess_links(table.links)
    if not design.id:
        return design
    linked = _keys(table.links[design.id])
    columns = list(table.columns.values())
    id = max(
        named_like("id", columns)[:_MOST_TRIED] + columns[:3],
        key=lambda column: (_keys(column).find(linked) >= 0).sum(),
    )
    return design.changed(id=id.name, links_id=None if design.id == id.name else design.id)
