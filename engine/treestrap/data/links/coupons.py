"""Links from the coupon that each person redeemed and the coupons that they were given."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from treestrap.core.arrays import Bools, Ints
from treestrap.core.messages import note
from treestrap.core.text import either, few, in_rows, tr
from treestrap.data.design import Design
from treestrap.data.links.findings import Edit, Finding, Findings, Fix, as_seed, first
from treestrap.data.links.keys import Keys, near_misses
from treestrap.data.links.plausible import Plausible
from treestrap.data.links.seeds import without_their_links
from treestrap.data.links.ties import Ties
from treestrap.data.table import Table

_MOST_COMPARED = 300  # unknown coupons for which a near miss is looked for
_MOST_SUGGESTED = 3  # near misses for one coupon
_MOST_REPEATS = 4  # of a real code that has only letters
_WORDS = re.compile(r"\D+")
_FILLER = re.compile(r"([089])\1+")


@dataclass(frozen=True, eq=False)
class _Issued:
    """An entry for each time that a coupon was handed out."""

    keys: Keys
    holder: Ints
    slot: Ints  # which of the issued columns
    coupon: Ints  # the first entry with the same code


def by_coupon(table: Table, design: Design, ids: Keys, declared: Bools, findings: Findings) -> Ties:
    assert design.coupon
    size, table = len(table), _without_fillers(table, design, ids, findings)
    own = Keys.of([table[design.coupon]], ids.rounds)
    issued = _issued(table, design, own)
    coupon = issued.keys.find(own)
    has_coupon = coupon >= 0
    holders = np.unique(issued.coupon * size + issued.holder) // size
    is_shared = np.append(np.bincount(holders, minlength=len(issued.holder)) > 1, False)
    contested = is_shared[coupon] & ~declared
    recruiter = np.where(contested, -1, np.append(issued.holder, -1)[coupon])

    recruiter = without_their_links(recruiter, declared, table, findings)
    plausible = Plausible(table, design, recruiter)
    unknown = ~has_coupon
    unknown[unknown] = ~_mean_none(own[unknown])
    have_codes = (has_coupon | unknown).all() and not design.is_seed
    unused = np.flatnonzero(~np.isin(issued.coupon, coupon))
    near = _near_misses(own, unknown if have_codes else unknown & ~declared, unused, issued)
    if have_codes and unknown.any():
        seeds = _seeds_with_codes(own, unknown, near, issued)
        unknown &= ~seeds
        findings.record(
            "note",
            "seed-coupons",
            seeds,
            "No seed is marked, so the people whose coupons nobody handed out ({coupons}) are "
            "taken as the seeds.",
            coupons=few(own.texts[seeds]),
        )
    unknown &= ~declared
    likely = {
        person: [code for code, holder in coupons.items() if plausible.allows(person, holder)]
        for person, coupons in near.items()
        if unknown[person]
    }
    _audit_unknown(design.coupon, own, unknown, likely, findings)
    findings.record(
        "warning",
        "coupon-issued-twice",
        np.append(
            np.flatnonzero(contested), issued.holder[np.isin(issued.coupon, coupon[contested])]
        ),
        "Issued to more than one person: coupon {coupons} ({lines}). Whoever redeemed such a "
        "coupon (ID {ids}) starts a tree of their own until you choose the recruiter.",
        _choices_of_holder(plausible, issued, coupon, contested, findings),
        coupons=few(dict.fromkeys(own.texts[contested])),
        ids=few(ids.texts[contested]),
        column="",
    )
    _audit_reuse(own, issued, coupon, recruiter, findings)
    return Ties(table, recruiter, unknown | contested)


def coupons_given(table: Table, design: Design) -> Ints:
    """How many coupons each person was handed."""
    rounds = table[design.round].codes if design.round else np.zeros(len(table), np.intp)
    issued = _issued(table, design, Keys.of([table[str(design.coupon)]], rounds))
    is_real = ~np.isin(issued.keys.texts, _fillers(table, design, rounds))
    return np.bincount(issued.holder[is_real], minlength=len(table))


def _fillers(table: Table, design: Design, rounds: Ints) -> list[str]:
    """A code such as 0000, or words such as "not issued", that many have stand for no coupon."""
    given, each = Keys.of([table[name] for name in design.issued], rounds), len(set(rounds))
    codes = Counter(filter(_FILLER.fullmatch, given.texts))
    words = Counter(filter(_WORDS.fullmatch, given.texts[~given.mean_nobody()]))
    return [
        *(code for code, count in codes.items() if count > 2 * each),
        *(word for word, count in words.items() if count > _MOST_REPEATS * each),
    ]


def _without_fillers(table: Table, design: Design, ids: Keys, findings: Findings) -> Table:
    fillers = _fillers(table, design, ids.rounds)
    if not fillers:
        return table
    said = note(
        "no-coupon",
        "The code {coupons} stands for many coupons, so it is taken to mean none.",
        coupons=few(fillers),
    )
    findings.found.append(Finding(said, bears_on_results=False))
    columns = (table[name] for name in design.link_columns)
    return table.with_columns(*(c.noted(missing=(*c.notation.missing, *fillers)) for c in columns))


def _mean_none(keys: Keys) -> Bools:
    """No coupon has a negative number, so -99 is a code for having none."""
    negative = [text[:1] == "-" and text[1:].isdecimal() for text in keys.texts]
    return np.logical_or(keys.mean_nobody(), negative)


def _issued(table: Table, design: Design, own: Keys) -> _Issued:
    keys = Keys.of([table[name] for name in design.issued], own.rounds)
    # Some forms repeat a person's own coupon among those handed out.
    real = np.flatnonzero(
        ~_mean_none(keys) & (keys.texts != np.tile(own.texts, len(design.issued)))
    )
    keys = keys[real]
    return _Issued(keys, real % len(table), real // len(table), keys.find(keys))


def _near_misses(
    own: Keys, unknown: Bools, unused: Ints, issued: _Issued
) -> dict[int, dict[str, int]]:
    """For each person, the unused coupons one keystroke from theirs, and who holds each."""
    near, by_round = {}, {}
    for person in np.flatnonzero(unknown)[:_MOST_COMPARED].tolist():
        round = own.rounds[person]
        if round not in by_round:
            entries = unused[issued.keys.rounds[unused] == round]
            holders = dict(zip(issued.keys.texts[entries], issued.holder[entries], strict=True))
            by_round[round] = holders, pd.Index(list(holders), dtype=object)
        holders, codes = by_round[round]
        close = near_misses(own.texts[person], codes)
        near[person] = {code: int(holders[code]) for code in close if holders[code] != person}
    return near


def _seeds_with_codes(
    own: Keys, unknown: Bools, near: dict[int, dict[str, int]], issued: _Issued
) -> Bools:
    """Where every seed has a code of their own, tell those codes from mistyped coupons."""
    shapes = Counter(map(_shape, own.texts[unknown]))
    usual = set(map(_shape, issued.keys.texts[:2000]))
    close = [person for person, coupons in near.items() if coupons]
    seeds = unknown.copy()
    for person in close:
        shape = _shape(own.texts[person])
        is_like_the_others = 2 * shapes[shape] > unknown.sum()
        # Codes in one series are all close to each other, so there closeness shows nothing.
        seeds[person] = is_like_the_others and (shape not in usual or 2 * len(close) > len(near))
    # Among S1, S2 and S3, a code made like those handed out is a slip, however far from them.
    makes = set(map(_make, usual))
    like_a_coupon = np.array([_make(_shape(code)) in makes for code in own.texts[unknown]], bool)
    if 2 * like_a_coupon.sum() < unknown.sum():
        seeds[unknown] &= ~like_a_coupon
    return seeds if seeds.any() else unknown.copy()


def _shape(code: str) -> str:
    return re.sub(r"[^\W\d]", "A", re.sub(r"\d", "9", code))


def _make(shape: str) -> str:
    """A shape of any length: A-999 and AA-9 are made alike."""
    return re.sub(r"(.)\1+", r"\1", shape)


def _audit_unknown(
    column: str,
    own: Keys,
    unknown: Bools,
    near: dict[int, list[str]],
    findings: Findings,
) -> None:
    fixes: list[Fix] = []
    hints = {}
    for person in first(unknown):
        typed, likely = own.texts[person], near.get(person, [])
        if 0 < len(likely) <= _MOST_SUGGESTED:
            hint = tr("{coupon} (perhaps the unused {others})", coupon=typed, others=either(likely))
            hints[hint] = typed
            fixes += (
                findings.fix(
                    "Row {line}: change the coupon to {coupons}",
                    person,
                    Edit(person, column, coupon),
                    coupons=coupon,
                )
                for coupon in likely
            )
        fixes.append(findings.fix("Row {line}: mark ID {ids} as a seed", person, as_seed(person)))
    others = [typed for typed in dict.fromkeys(own.texts[unknown]) if typed not in hints.values()]
    findings.record(
        "warning",
        "coupon-never-issued",
        unknown,
        "Redeemed but never issued: coupon {coupons}. Whoever brought such a coupon (ID {ids}; "
        "{lines}) starts a tree of their own, but does not count as a seed.",
        fixes,
        coupons=few([*hints, *others]),
    )


def _choices_of_holder(
    plausible: Plausible, issued: _Issued, coupon: Ints, contested: Bools, findings: Findings
) -> Iterator[Fix]:
    for code in dict.fromkeys(coupon[first(contested)].tolist()):
        entries = np.flatnonzero(issued.coupon == code)
        for holder in np.unique(issued.holder[entries])[:5].tolist():
            redeemers = np.flatnonzero(contested & (coupon == code)).tolist()
            if not all(plausible.allows(person, holder) for person in redeemers):
                continue
            others = entries[issued.holder[entries] != holder]
            columns = plausible.design.issued
            yield findings.fix(
                "The coupon {coupons} came from {ids}: clear it in {lines}",
                holder,
                *(Edit(int(issued.holder[entry]), columns[issued.slot[entry]]) for entry in others),
                coupons=issued.keys.texts[code],
                lines=in_rows(findings.lines[np.unique(issued.holder[others])]),
            )


def _audit_reuse(
    own: Keys, issued: _Issued, coupon: Ints, recruiter: Ints, findings: Findings
) -> None:
    twice = pd.Index(coupon).duplicated(keep=False) & (recruiter >= 0)
    findings.record(
        "warning",
        "coupon-redeemed-twice",
        twice,
        "Redeemed more than once: coupon {coupons}, by ID {ids} ({lines}). All stay recruits of "
        "the person who was issued the coupon.",
        coupons=few(dict.fromkeys(own.texts[twice])),
    )
    spare = pd.Index(issued.coupon).duplicated(keep=False) & ~np.isin(issued.coupon, coupon)
    findings.record(
        "note",
        "unused-coupon-issued-twice",
        np.unique(issued.holder[spare]),
        "Issued more than once but never redeemed: coupon {coupons} ({lines}). No link changes.",
        bears_on_results=False,
        column="",
        coupons=few(dict.fromkeys(issued.keys.texts[spare])),
    )
    recruits = np.bincount(recruiter[recruiter >= 0], minlength=len(recruiter))
    findings.record(
        "warning",
        "more-recruits-than-coupons",
        recruits > np.bincount(issued.holder, minlength=len(recruiter)),
        "ID {ids} recruited more people than they had coupons ({lines}). All the links are kept.",
        bears_on_results=False,
        column="",
    )
