"""Find coupons by what they do: the codes in one column were handed out in others."""

from collections import Counter

import numpy as np

from treestrap.data.columns.column import Column
from treestrap.data.design import Design
from treestrap.data.links.forest import climb
from treestrap.data.links.keys import Keys

_GLANCE = 100  # rows in which a column of codes must hardly repeat itself
_MOST_SHARING = 6  # a value in more columns than this is a measurement, not a coupon
_MOST_TRIED = 8
_FEWEST_LINKS = 7


def coupons_by_value(ids: list[Column], columns: list[Column]) -> Design | None:
    """Each value is looked up once, so the time is in proportion to the table's size."""
    likely = ((column, _codes(column)) for column in columns if _hardly_repeats(column))
    codes = {column: set(own) for column, own in likely if len(set(own)) >= 0.97 * len(own)}
    holders: dict[str, list[Column]] = {}
    for column, own in codes.items():
        for code in own:
            holders.setdefault(code, []).append(column)
    overlaps: dict[Column, Counter[Column]] = {column: Counter() for column in codes}
    for sharing in holders.values():
        if 1 < len(sharing) <= _MOST_SHARING:
            for column in sharing:
                overlaps[column].update(other for other in sharing if other is not column)
    likeliest = sorted(codes, key=lambda column: -overlaps[column].total())
    for redeemed in likeliest[:_MOST_TRIED]:
        # Nobody is given a coupon that another was given, so these columns share no code.
        issued: list[Column] = []
        for column, shared in overlaps[redeemed].most_common():
            is_apart = all(len(codes[column] & codes[o]) <= len(codes[o]) / 50 for o in issued)
            if is_apart and shared >= len(codes[column]) / 20 and not _is_copy(redeemed, column):
                issued.append(column)
        if issued and _form_trees(redeemed, issued):
            id = next((c for c in ids if c not in issued and c is not redeemed), redeemed)
            names = tuple(column.name for column in columns if column in issued)
            return Design(id=id.name, coupon=redeemed.name, issued=names)
    return None


def _hardly_repeats(column: Column) -> bool:
    if not column.is_written:
        first = column.numbers[:_GLANCE]
        first = first[first > 0]
        return not (first % 1).any() and len(np.unique(first)) >= 0.9 * len(first)
    cells = column.written
    told = [key for key in map(column.key, range(min(len(cells), _GLANCE))) if key]
    keys = Keys(np.array(told, object), np.zeros(len(told), np.intp))
    codes = keys.texts[~keys.mean_nobody()].tolist()
    are_measured = any(code.replace(".", "", 1).isdecimal() and "." in code for code in codes[:9])
    return len(set(codes)) >= 0.9 * len(codes) and not are_measured


def _codes(column: Column) -> list[str]:
    keys = column.written.keys
    is_code = ~Keys(keys, np.zeros(len(keys), np.intp)).mean_nobody()
    index = column.written.index
    return list(keys[index[is_code[index]]])


def _is_copy(column: Column, other: Column) -> bool:
    ours, theirs = (each.written.keys[each.written.index] for each in (column, other))
    return bool(((ours == theirs) & (ours != "")).mean() > 0.2)


def _form_trees(redeemed: Column, issued: list[Column]) -> bool:
    """Most people were recruited, some recruited several, and nearly all descend from a seed."""
    size = len(redeemed)
    rounds = np.zeros(size, np.intp)
    own = Keys.of([redeemed], rounds)
    entry = Keys.of(issued, rounds).find(own)
    linked = (entry >= 0) & ~own.mean_nobody()
    if linked.sum() < max(0.6 * size, _FEWEST_LINKS):
        return False
    recruiter = np.where(linked, entry % size, -1)
    top, _ = climb(recruiter)
    # One column of yesterday's readings beside today's makes a chain, but never a fork.
    has_forks = np.bincount(recruiter[linked]).max() > 1
    return bool(has_forks and (~linked[top]).mean() > 0.95)
