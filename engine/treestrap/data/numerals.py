"""Numbers as people in any country write them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from treestrap.arrays import Floats, Texts

Mark = Literal[".", ","]

_SPACE = "[ '’]"
_SIGN = r"[%$€£₴₹¥₽]"
_UNIT = rf"{_SIGN}|kg|lbs?|[ckm]m|min|years|yrs|кг|см|грн"
_DRESSED = re.compile(rf"([-+(]?) ?({_SIGN}?) ?(-?[\d.,].{{0,60}}?) ?({_UNIT}|)(\)?)")
_SPACED = re.compile(rf"\d{{1,3}}({_SPACE}\d{{3}})+([.,]\d+)?")
_PLAIN_SIGNS = str.maketrans("−–٫٬", "--. ")
_ALL_ONES = str.maketrans("23456789", "11111111")
_DOUBTFUL = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
_WITH_MARK: dict[Mark, re.Pattern[str]] = {
    ".": re.compile(r"-?(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d*)?([eE][-+]?\d+)?"),
    ",": re.compile(r"-?(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?([eE][-+]?\d+)?"),
}


@dataclass(frozen=True)
class Numerals:
    values: Floats  # NaN where a text is no number
    doubt: str = ""  # a text such as 1,234, if nothing says which of its two meanings is meant
    units: frozenset[str] = frozenset()


def number_text(value: float) -> str:
    return "" if np.isnan(value) else f"{value:z.15g}"


def beyond_doubt(text: str, value: float) -> str:
    """The text, or another for its value if it has two meanings."""
    if not _DOUBTFUL.fullmatch(_bare(text)[0]):
        return text
    return number_text(value) + "0" * bool(_DOUBTFUL.fullmatch(number_text(value)))


def _bare(text: str) -> tuple[str, str]:
    """A number without its unit, spaces and brackets; and that unit."""
    # NFKC makes plain spaces of the no-break ones, and plain digits of the wide ones.
    found = _DRESSED.fullmatch(unicodedata.normalize("NFKC", text).translate(_PLAIN_SIGNS))
    if not found or (found[1] == "(") != bool(found[5]):
        return "", ""
    digits = re.sub(_SPACE, "", found[3]) if _SPACED.fullmatch(found[3]) else found[3]
    return "-" * (found[1] in ("-", "(")) + digits, found[2] or found[4]


def _marks(bare: str) -> list[Mark]:
    """The decimal marks under which the text is a number."""
    if not any(map(str.isdigit, bare)):
        return []
    return [mark for mark, form in _WITH_MARK.items() if form.fullmatch(bare)]


def is_number(text: str) -> bool:
    return bool(_marks(_bare(text.strip())[0]))


def usual_mark(texts: Iterable[str], otherwise: Mark | None) -> Mark | None:
    """The decimal mark of a file with these cells, or None if they leave it open."""
    # Texts of the same shape say the same.
    shapes = {text.translate(_ALL_ONES) for text in texts if "," in text or "." in text}
    marked = [_bare(shape.strip())[0] for shape in shapes]
    shown = {marks[0] for marks in map(_marks, marked) if len(marks) == 1}
    if len(shown) == 1:
        return shown.pop()
    return None if shown or any("," in t and _DOUBTFUL.fullmatch(t) for t in marked) else otherwise


def read_numbers(texts: Texts, usual: Mark | None, is_firm: bool = False) -> Numerals:
    """Most texts have one meaning. For 1,234 the column's other texts decide, then the file's.

    If `is_firm`, the usual mark alone decides.
    """
    values = np.array(pd.to_numeric(texts, errors="coerce"), float)
    values[np.isinf(values)] = np.nan
    plain = np.isfinite(values) if usual == "." else np.zeros(len(texts), bool)
    shown: Counter[Mark] = Counter()
    if pointed := int(np.count_nonzero(values[plain] % 1)):
        shown["."] = pointed
    doubtful, units = {}, set()
    for at in np.flatnonzero(~plain & (texts != "")).tolist():
        if texts[at].isdecimal() and texts[at].isascii():
            continue
        bare, unit = _bare(texts[at])
        marks = _marks(bare)
        if len(marks) == 2 and _DOUBTFUL.fullmatch(bare):
            doubtful[at] = bare
        elif marks:
            values[at] = _value(bare, marks[0])
            shown.update(marks if len(marks) == 1 else ())
        if marks and unit:
            units.add(unit)
    mark = usual
    if not is_firm and shown.keys() - {usual}:
        # One slip must not make all the other values a thousand times smaller.
        is_clear = len(shown) == 1 and 10 * shown.total() >= len(doubtful)
        mark = next(iter(shown)) if is_clear else None
    for at, bare in doubtful.items():
        values[at] = _value(bare, mark or ".")
    values[np.isinf(values)] = np.nan
    doubt = texts[next(iter(doubtful))] if doubtful and not mark else ""
    return Numerals(values, doubt, frozenset(units))


def read_number(text: str, usual: Mark | None = ".") -> float:
    return float(read_numbers(np.array([text.strip()], object), usual).values[0])


def _value(bare: str, mark: Mark) -> float:
    return float(bare.replace("," if mark == "." else ".", "").replace(",", "."))
