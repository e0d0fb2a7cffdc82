"""Guess the columns' roles. Names only suggest: the values must really form links."""

import re
from collections.abc import Iterable
from itertools import islice, product

import numpy as np

from treestrap.core.arrays import Ints, patterns
from treestrap.data.columns.column import Column
from treestrap.data.design import Design
from treestrap.data.links.connect import connect
from treestrap.data.links.edge_list import words
from treestrap.data.links.guess_coupons import coupons_by_value
from treestrap.data.links.guess_sampling import guess_sampling
from treestrap.data.links.keys import Keys, starts_anew
from treestrap.data.links.seeds import seeds_in
from treestrap.data.table import Table

_NAMES = {
    "id": r"\b(id|pid|uid|rid|ser|serial|respondent|participant|recruit|recruitee|subject|target"
    r"|to|child|code|номер|код|ід)\b",
    "recruiter": r"recruiter|recruited|reclut|recrut|рекрут|вербув|rec id|referrer|inviter"
    r"|(referred|invited) by|^(parent|source|from)( id| code)?$",
    "coupon": r"coup|voucher|cup[oó]|купон|issued|redeemed",
    "degree": r"degree|network|net ?size|\b(deg|pns|know|known)\b"
    r"|grado|réseau|мереж|сет[ьи]|ступінь",
    "date": r"date|interview|fecha|дата|^today$",
    "site": r"(^| )(site|sitio|сайт)( name| id)?$",
    "round": r"^(survey )?(round|year|ronda|année|раунд|рік|год)$",
    "is_seed": r"\b(seed|graine|semilla|semente)\b",
}
# Among the columns that fit a role, these come first.
_LIKELIEST = re.compile(r"degree|network|net.?size|pns|interview|visit|enrol|^date$", re.IGNORECASE)
_NAMED_DEGREE = re.compile(r"degree|net.*size|pns", re.IGNORECASE)
_UPLOADED = re.compile(r"submi|upload|sync", re.IGNORECASE)  # which may be days later
_PLACE = re.compile(r"\b(site|sitio|сайт|city|town|district|location|ville|ciudad|місто)\b")
_HOW_MANY = re.compile(r"\b(how many|combien|cu[aá]nt[oa]s|скільки|сколько)\b")
_KNOWN = re.compile(r"\b(know|connaissez|connais|conoces?|знаєте|знаете)\b")
_SAME_SITE = 0.9  # the least share of recruits who are at their recruiter's site
_NOT_INTERVIEW = re.compile(r"birth|dob|naiss|nacim|народж|рожд")
_MEASURED = re.compile(r"-?\d+[.,]\d{4,}")
_MOST_TRIED = 8  # columns for each role
_MOST_NARROWING = 4  # questions that follow the last one to name the network
_SEEN = frozenset({"seen", "saw", "vu", "vus", "vues", "visto", "бачили", "видели"})
_GLANCE = 50
_ENOUGH_ROWS = 5_000
_MOST_UNNAMED_ROWS = 20_000


def _named(role: str, columns: Iterable[Column]) -> list[Column]:
    return [c for c in columns if re.search(_NAMES[role], " ".join(words(c.name)))]


def _wording(column: Column) -> str:
    """Its name and its question. A form's names are often such as q203."""
    return " ".join(words(f"{column.name} {column.notation.label}"))


def guess_id(table: Table) -> str | None:
    named = (column for column in table.columns.values() if "id" in words(column.name))
    rounds = np.zeros(len(table), np.intp)
    return next((column.name for column in named if _is_identifier(column, rounds)), None)


def guess_design(table: Table) -> Design:
    design = _with_second_file(table) if table.links is not None else guess_links(table)
    if not design.has_links:
        return guess_sampling(table)
    taken = {*design.columns, *(c.name for c in _named("recruiter", table.columns.values()))}
    free = [column for name, column in table.columns.items() if name not in taken]
    roles = {
        "degree": _network_questions(free),
        "date": interview_dates(free),
        "is_seed": [c for c in _named("is_seed", free) if seeds_in(c) is not None],
        "site": [c for c in _named("site", free) if c.has_categories]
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
    named = [column for column in _named("degree", columns) if _may_be_degree(column)]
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
    named = sorted(_named("date", columns), key=lambda c: bool(_UPLOADED.search(c.name)))
    return [c for c in named if not _NOT_INTERVIEW.search(c.name.casefold()) and c.kind == "date"]


def unusable_coupons(table: Table) -> str | None:
    """In a file without links: a column of coupons, if another shows that it is a survey."""
    columns = list(table.columns.values())
    coupons = [c for c in _named("coupon", columns) if len(c.written.texts) > len(c) / 2 > 5]
    coupons = [column for column in coupons if column.kind != "date"]
    has_degree = any(_NAMED_DEGREE.search(column.name) for column in columns)
    return coupons[0].name if coupons and (has_degree or len(coupons) > 1) else None


def _may_be_degree(column: Column) -> bool:
    """A question such as "know your status" is coded with a few small numbers."""
    if column.kind != "number":
        return False
    return bool(_LIKELIEST.search(column.name) or (column.numbers > 3).sum() > len(column) / 4)


def guess_links(table: Table) -> Design:
    """In a table of very many rows, only columns whose names suggest links are tried."""
    columns = list(table.columns.values())
    recruiters, coupons = _named("recruiter", columns), _named("coupon", columns)
    if not any(words(column.name)[:1] in (["target"], ["to"]) for column in columns):
        recruiters = [c for c in recruiters if words(c.name)[0] not in ("source", "from")]
    try_unnamed = 10 <= len(table) <= _MOST_UNNAMED_ROWS and len(columns) > 1
    if not (recruiters or len(coupons) > 1 or try_unnamed):
        return Design()
    named = _named("id", columns)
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
    if design and within is not None and _named("round", [within]):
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
    groups, everyone = _named("round", columns) + _named("site", columns), np.zeros(len(ids), int)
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
    top = np.where(linked, recruiter, everyone)
    for _ in range(size.bit_length()):
        top = top[top]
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


def _with_second_file(table: Table) -> Design:
    assert table.links is not None
    design = guess_links(table.links)
    if not design.id:
        return design
    linked = _keys(table.links[design.id])
    columns = list(table.columns.values())
    id = max(
        _named("id", columns)[:_MOST_TRIED] + columns[:3],
        key=lambda column: (_keys(column).find(linked) >= 0).sum(),
    )
    return design.changed(id=id.name, links_id=None if design.id == id.name else design.id)
