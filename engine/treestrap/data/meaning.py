"""What a column's distinct texts mean: numbers, dates, categories or nothing."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from treestrap.arrays import Bools, Floats, Ints, Texts
from treestrap.data.cells import as_key, trimmed
from treestrap.data.dates import DateOrder, from_day_numbers, is_date, read_dates
from treestrap.data.numerals import Mark, Numerals, is_number, read_number, read_numbers
from treestrap.spec import Spec

Kind = Literal["number", "category", "date", "text"]

MOST_LEVELS = 500
_BLANKS = ["NA", "N/A", "NaN", "#N/A", "NULL", "<NA>", "#NULL!", ".", ""]
BLANKS = frozenset(form for b in _BLANKS for form in (b, b.lower(), b.upper(), b.capitalize()))
_GLANCE = 300  # texts looked at before a whole column is tried as numbers or dates


class Notation(Spec):
    """What the file or the user says about a column, beyond its cells."""

    label: str = ""
    kind: Kind | None = None  # None leaves it to the cells
    decimal: Mark | None = "."  # None where the file does not show it
    is_mark_firm: bool = False  # the cells cannot overrule it, as when the user chose it
    dates: DateOrder | None = None
    labels: tuple[tuple[str, str], ...] = ()  # a value as written, and its category
    missing: tuple[str, ...] = ()
    has_no_codes: bool = False  # the user says that 99 and the like are real values
    order: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Meaning:
    """Every array has an entry for each distinct text."""

    kind: Kind
    texts: Texts  # without stray spaces; "" where there is no answer
    numbers: Floats
    doubt: str = ""  # a number or date that can be read in two ways
    units: frozenset[str] = frozenset()
    words: Bools | None = None  # those that alone keep the column from being numbers

    @property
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
    texts = np.array(["" if (t := trimmed(text)) in BLANKS else t for text in written], object)
    texts[counts == 0] = ""
    kind = notation.kind
    glance = [text for text in texts[:: len(texts) // _GLANCE + 1] if text]
    numerals = Numerals(np.full(len(texts), np.nan))
    if kind == "number" or (kind != "text" and any(map(is_number, glance))):
        numerals = read_numbers(texts, notation.decimal, notation.is_mark_firm)
    numbers = numerals.values
    if notation.missing:
        absent = _declared_missing(texts, numbers, notation)
        texts[absent], numbers[absent] = "", np.nan
    is_one_scale = len(numerals.units) <= 1 and not _are_codes(texts, numbers)
    if kind == "number" or (not kind and is_one_scale and _mostly(numbers, texts, counts)):
        return Meaning("number", texts, numbers, numerals.doubt, numerals.units)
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
        words = _odd_words(numbers, texts, counts) if few and is_one_scale else None
    numbers = numbers if is_one_scale else np.full(len(texts), np.nan)
    return Meaning(kind, texts, numbers, words=words)


def _odd_words(numbers: Floats, texts: Texts, counts: Ints) -> Bools | None:
    """Such as "refused" among scores. One with a digit, as "3 or more", is plainly an answer."""
    words: Bools = np.isnan(numbers) & (texts != "")
    is_odd = 0 < 2 * counts[words].sum() < counts[np.isfinite(numbers)].sum()
    return words if is_odd and not re.search(r"\d", "".join(texts[words])) else None


def _declared_missing(texts: Texts, numbers: Floats, notation: Notation) -> Bools:
    words = set(map(fold, notation.missing))
    codes = [*notation.missing, *(code for code, name in notation.labels if fold(name) in words)]
    absent = np.isin(numbers, [read_number(code, notation.decimal) for code in codes])
    words = set(map(fold, codes))
    others = np.flatnonzero(np.isnan(numbers))
    absent[others] = [fold(text) in words for text in texts[others]]
    return absent


def _mostly(values: Floats, texts: Texts, counts: Ints) -> bool:
    """Whether the texts with no value are slips, rather than answers such as "3 or more"."""
    read = np.isfinite(values)
    good, bad = counts[read].sum(), counts[~read & (texts != "")].sum()
    is_varied = read.sum() > min(10, good / 2)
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
