"""What a column's distinct texts mean: numbers, dates, categories or nothing."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from treestrap.core.arrays import Bools, Floats, Ints, Texts
from treestrap.data.columns.answer_words import BELOW_DETECTION, ORDINARY, bare
from treestrap.data.columns.cells import as_key, trimmed
from treestrap.data.columns.dates import from_day_numbers, is_date, read_dates
from treestrap.data.columns.notation import Kind, Notation
from treestrap.data.columns.numerals import Mark, Numerals, is_number, read_number, read_numbers
from treestrap.data.columns.several import Listing, find_listing, likeliest_listing

MOST_LEVELS = 500
NOT_ASKED = "(not asked)"  # stands in a cell that the form skipped; scripts name it in any language
_BLANKS = ["NA", "N/A", "NaN", "#N/A", "NULL", "<NA>", "#NULL!", ".", ""]
# What spreadsheets and Survey Solutions write where they have no value. Nobody answers so.
MACHINE_BLANKS = frozenset(
    [
        *("#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#SPILL!", "#CALC!", "#ERROR!"),
        *("#VALEUR!", "#NOM?", "#NOMBRE!", "#¡REF!", "#¡VALOR!", "#¡DIV/0!", "#¿NOMBRE?"),
        *("#VALOR!", "#N/D", "#NV", "#WERT!", "#BEZUG!", "#ЗНАЧ!", "#ССЫЛКА!", "#ДЕЛ/0!", "#Н/Д"),
        *("##N/A##", "-999999999"),
    ]
)
BLANKS = frozenset(form for b in _BLANKS for form in (b, b.lower(), b.upper(), b.capitalize()))
_LARGEST_BAND = 20  # beside numbers up to this, "5+" and "<1" name categories
_GLANCE = 300  # texts looked at before a whole column is tried as numbers or dates


@dataclass(frozen=True, eq=False)
class Bounds:
    """The least and the most that each text can mean. They differ for such as <40."""

    least: Floats
    most: Floats
    is_open: Bools  # the user has put no value for it


@dataclass(frozen=True, eq=False)
class Meaning:
    """Every array has an entry for each distinct text."""

    kind: Kind
    texts: Texts  # without stray spaces; "" where there is no answer
    numbers: Floats
    doubt: str = ""  # a number or date that can be read in two ways
    units: frozenset[str] = frozenset()
    words: Bools | None = None  # those that alone keep the column from being numbers
    limits: "Bounds | None" = None
    listing: Listing | None = None
    footnoted: tuple[str, ...] = ()
    percentages: tuple[str, ...] = ()
    machine_blanks: Bools | None = None

    @cached_property
    def strays(self) -> Bools:
        """The words among numbers or dates."""
        is_measured = self.kind in ("number", "date")
        strays: Bools = is_measured & np.isnan(self.numbers) & (self.texts != "")
        return strays


def fold(text: str) -> str:
    """The form in which two spellings of one answer agree."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".") or text


def natural_order(text: str) -> list[str]:
    """A sort key that puts 9 before 10."""
    return [part.zfill(30) if part.isdigit() else part for part in re.split(r"(\d+)", fold(text))]


def interpret(written: Texts, counts: Ints, notation: Notation) -> Meaning:
    texts = np.array(list(map(trimmed, written)), object)
    texts[counts == 0] = ""
    replaced = _replacements(notation)
    kept = {*notation.real, *(old for old, _ in notation.replaced)}
    machine_blanks = np.zeros(len(texts), bool)
    if blanks := (BLANKS | MACHINE_BLANKS).intersection(texts) - kept - {""}:
        for blank in blanks:
            is_blank = texts == blank
            machine_blanks |= is_blank & (blank in MACHINE_BLANKS)
            texts[is_blank] = ""
    before = texts
    if replaced:
        texts = np.array([replaced.get(fold(as_key(text)), text) for text in texts], object)
    meaning = _interpreted(texts, counts, notation)
    if replaced and meaning.listing and meaning.kind == "multiple":
        relisted = _in_each_list(meaning.texts, meaning.listing, replaced)
        # A cell that was replaced whole is not replaced again.
        meaning = replace(meaning, texts=np.where(texts == before, relisted, meaning.texts))
    if replaced and meaning.kind == "number":
        meaning = _keeping_limits(meaning, before, notation)
    return replace(meaning, machine_blanks=machine_blanks if machine_blanks.any() else None)


def codes_by_name(notation: Notation) -> dict[str, str]:
    """A labelled answer's code, by the fold of that code or of its label in any language."""
    codes = {label: code for code, label in notation.labels}
    others = (pair for each in notation.translations for pair in each.answers)
    named = {fold(words): codes[label] for label, words in others if label in codes}
    named |= {fold(label): code for code, label in notation.labels}
    return named | {fold(code): code for code, _ in notation.labels}


def _replacements(notation: Notation) -> dict[str, str]:
    """The cells hold codes, where the user may name labels."""
    codes = codes_by_name(notation)
    return {
        fold(codes.get(fold(old), old)): codes.get(fold(new), new) for old, new in notation.replaced
    }


def _in_each_list(texts: Texts, listing: Listing, replaced: dict[str, str]) -> Texts:
    """An answer is also replaced where it was chosen with others."""

    def relisted(text: str) -> str:
        options = listing.options_in(text)
        new = [replaced.get(fold(option), option) for option in options]
        return listing.separator.join(dict.fromkeys(new)) if new != options else text

    return np.array([text if text == NOT_ASKED else relisted(text) for text in texts], object)


def _interpreted(texts: Texts, counts: Ints, notation: Notation) -> Meaning:
    kind = notation.kind
    glance = [text for text in texts[:: len(texts) // _GLANCE + 1] if text]
    numerals = Numerals(np.full(len(texts), np.nan))
    if kind == "number" or (kind != "text" and any(map(is_number, glance))):
        numerals = read_numbers(texts, notation.decimal, notation.is_mark_firm)
    numbers = numerals.values
    if notation.missing:
        absent = _declared_missing(texts, numerals, notation)
        texts[absent], numbers[absent] = "", np.nan
    rows = int(counts[texts != ""].sum())
    listing = find_listing(list(texts[:5000]), rows) if kind in (None, "multiple") else None
    if kind == "multiple" and notation.separator:
        listing = Listing(notation.separator, True)
    has_decimal_commas = notation.is_mark_firm and notation.decimal == ","
    if listing and not kind and has_decimal_commas and not np.isnan(numbers[texts != ""]).any():
        listing = None
    if kind == "multiple" or (listing and listing.is_certain):
        listing = listing or likeliest_listing(list(texts))
        if listing.separator == "\n":  # a category's name has no line breaks
            texts = np.array(["; ".join(text.splitlines()) for text in texts], object)
            listing = Listing(";", True)
        return Meaning("multiple", texts, np.full(len(texts), np.nan), listing=listing)
    if numerals.sides is not None and kind != "number":
        exact = numbers[(numerals.sides == 0) & np.isfinite(numbers)]
        are_few = not (exact % 1).any() and (exact <= _LARGEST_BAND).all() and len(exact) <= 10
        if kind or are_few:
            bands = np.where(numerals.sides == 0, numbers, np.nan)
            # A band that is too rare to make categories is still a limit, and no stray word.
            if kind or not _mostly(bands, texts, counts):
                numbers = bands
    is_one_scale = len(numerals.units) <= 1 and not _are_codes(texts, numbers)
    if kind == "number" or (not kind and is_one_scale and _mostly(numbers, texts, counts)):
        limits = _limits(numerals)
        if limits:  # as near to the limit as it can be, so that it sorts to the right side
            numbers = np.clip(numbers, limits.least, limits.most)
        return Meaning(
            "number",
            texts,
            numbers,
            numerals.doubt,
            numerals.units,
            limits=limits,
            listing=listing,
            footnoted=numerals.footnoted,
            percentages=numerals.percentages,
        )
    if kind == "date" or (not kind and any(map(is_date, glance))):
        days, doubt = read_dates(texts, notation.dates)
        if kind:
            days = np.where(np.isnan(days), from_day_numbers(numbers), days)
        if kind or _mostly(days, texts, counts):
            return Meaning("date", texts, days, doubt)
    words = None
    if not kind:
        few = len(texts) < 10 * MOST_LEVELS and len(set(map(fold, texts)) - {""}) <= MOST_LEVELS
        kind = "category" if few else "text"
        words = _odd_words(numbers, texts, counts) if is_one_scale else None
    if not is_one_scale:
        numbers = np.full(len(texts), np.nan)
    return Meaning(kind, texts, numbers, words=words, listing=listing)


def _limits(numerals: Numerals) -> Bounds | None:
    sides, values = numerals.sides, numerals.values
    if sides is None or not (is_open := (sides != 0) & np.isfinite(values)).any():
        return None
    nearest = np.where(abs(sides) == 2, np.nextafter(values, np.copysign(np.inf, sides)), values)
    least = np.where(is_open & (sides < 0), -np.inf, nearest)
    return Bounds(least, np.where(is_open & (sides > 0), np.inf, nearest), is_open)


def _keeping_limits(meaning: Meaning, before: Texts, notation: Notation) -> Meaning:
    """Whatever the user puts for >1000 in a mean, it is still above 1000 in a comparison."""
    written = _limits(read_numbers(before, notation.decimal, notation.is_mark_firm))
    if not written:
        return meaning
    is_limit = written.is_open & np.isfinite(meaning.numbers)
    least, most = (
        np.where(is_limit, end, meaning.numbers) for end in (written.least, written.most)
    )
    is_open = meaning.limits.is_open if meaning.limits else np.zeros(len(before), bool)
    return replace(meaning, limits=Bounds(least, most, is_open))


def _odd_words(numbers: Floats, texts: Texts, counts: Ints) -> Bools | None:
    """Such as "refused" among scores. One with a digit, as "3 or more", is plainly an answer."""
    words: Bools = np.isnan(numbers) & (texts != "")
    is_odd = 0 < 2 * counts[words].sum() < counts[np.isfinite(numbers)].sum()
    return words if is_odd and not re.search(r"\d", "".join(texts[words])) else None


def missing_numbers(notation: Notation, decimal: Mark | None) -> list[float]:
    """The declared codes as numbers, and the codes of declared labels."""
    codes = (code for code in _missing_codes(notation) if is_number(code))
    return [read_number(code, decimal) for code in codes]


def _missing_codes(notation: Notation) -> list[str]:
    words = set(map(fold, notation.missing))
    named = [code for name, code in codes_by_name(notation).items() if name in words]
    # Several codes may share one label.
    return [*notation.missing, *named, *(c for c, name in notation.labels if fold(name) in words)]


def _declared_missing(texts: Texts, numerals: Numerals, notation: Notation) -> Bools:
    is_exact = np.isfinite(numerals.values)
    if numerals.sides is not None:  # the code 99 does not take in <99
        is_exact &= numerals.sides == 0
    absent = is_exact & np.isin(numerals.values, missing_numbers(notation, notation.decimal))
    words, others = set(map(fold, _missing_codes(notation))), np.flatnonzero(~is_exact)
    absent[others] = [fold(text) in words for text in texts[others]]
    return absent


def _mostly(values: Floats, texts: Texts, counts: Ints) -> bool:
    """Whether the texts with no value are slips, rather than answers such as "3 or more"."""
    read = np.isfinite(values)
    good, bad = counts[read].sum(), counts[~read & (texts != "")].sum()
    is_varied = read.sum() > min(10, good / 2)
    others = texts[~read & (texts != "")]
    if read.any() and all(bare(text) in BELOW_DETECTION - ORDINARY for text in others):
        return True
    # Most viral loads are "not detected", and the others are still measurements.
    if read.sum() > 10 and (~read).sum() <= 6 and not re.search(r"\d", "".join(texts[~read])):
        return True
    return bool(bad == 0 or (good > 2 * bad and (bad == 1 or good > 50 * bad or is_varied)))


def _are_codes(texts: Texts, numbers: Floats) -> bool:
    """Whether reading the texts as numbers would confuse two of them, as 0012 with 12."""
    shared = pd.Index(numbers).duplicated(keep=False) & np.isfinite(numbers)
    return any(
        text.isdecimal() and (len(text) > 15 or (len(text) > 3 and text[0] == "0"))
        for text in texts[shared]
    )


def category_names(meaning: Meaning, counts: Ints, notation: Notation) -> Texts:
    """Each text's category: its label, or else the commonest spelling of the same answer."""
    if meaning.kind == "text":
        return meaning.texts
    keys = [fold(as_key(text)) for text in meaning.texts]
    uses: Counter[tuple[str, str]] = Counter()
    for key, text, count in zip(keys, meaning.texts, counts.tolist(), strict=True):
        uses[key, " ".join(text.split())] += count
    names = dict(sorted(uses, key=lambda pair: (uses[pair], pair)))
    names |= {fold(name): name for name in notation.order if fold(name) in names}
    labels = {fold(code): name for code, name in notation.labels}
    return np.array([key and labels.get(key, names[key]) for key in keys], object)
