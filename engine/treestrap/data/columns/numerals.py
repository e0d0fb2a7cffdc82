"""Numbers as people in any country write them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from treestrap.core.arrays import Floats, Ints, Texts

Mark = Literal[".", ","]

_SPACE = "[ '’]"
_SIGN = r"[%$€£₴₹¥₽]"
_UNIT = rf"{_SIGN}|kg|lbs?|[ckm]m|min|years|yrs|кг|см|грн"
_DRESSED = re.compile(rf"([-+(]?) ?({_SIGN}?) ?(-?[\d.,].{{0,60}}?) ?({_UNIT}|)(\)?)")
_SPACED = re.compile(rf"\d{{1,3}}({_SPACE}\d{{3}})+([.,]\d+)?")
_PLAIN_SIGNS = str.maketrans("−–٫٬", "--. ")
_ALL_ONES = str.maketrans("23456789", "11111111")
_PLAIN_COMMA = re.compile(r"-?[0-9]+,([0-9]{1,2}|[0-9]{4,})")  # which pandas does not read
_DOUBTFUL = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
# How a value relates to the number written, where a laboratory gives only a limit.
BELOW, AT_MOST, AT_LEAST, ABOVE = -2, -1, 1, 2
_SIDES = {"<": BELOW, "≤": AT_MOST, "<=": AT_MOST, "≥": AT_LEAST, ">=": AT_LEAST, ">": ABOVE}
_LIMIT = re.compile(r"(<=|>=|[<≤≥>])\s*(.+?)\s*(?:[^\W\d]+(?:/[^\W\d]+)?)?|(\d+) ?\+")
_BEFORE_LIMIT = re.compile(r"^[^\d<>≤≥]*(?=[<>≤≥])|\s*\([^\d]*\)$|\)$")  # as in "Detected (<40)"
_LESS_THAN = re.compile(r"^(less than|moins de|menos de|menor (a|de|que)|менше|меньше) ", re.I)
_FOOTNOTE = re.compile(r"(?!10[⁰¹²³⁴-⁹])(.*\d%?) ?[⁰¹²³⁴-⁹ᵃᵇᶜᵈ*†‡]+")  # 10³ is a power
_SMALL_DIGITS = re.compile("[⁰¹²³⁴-⁹₀-₉①-⑳]")
_CUT_SHORT = re.compile(r"-?[1-9]\d{0,2}[.,]\d\d")
_WITH_MARK: dict[Mark, re.Pattern[str]] = {
    ".": re.compile(r"-?(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d*)?([eE][-+]?\d+)?"),
    ",": re.compile(r"-?(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?([eE][-+]?\d+)?"),
}


@dataclass(frozen=True)
class Numerals:
    values: Floats  # NaN where a text is no number
    doubt: str = ""  # a text such as 1,234, if nothing says which of its two meanings is meant
    units: frozenset[str] = frozenset()
    sides: Ints | None = None  # BELOW and so on, or 0 for a value that is exact
    footnoted: tuple[str, ...] = ()  # texts whose footnote marks were passed over
    percentages: tuple[str, ...] = ()  # texts such as 85% that were read as 0.85


def number_text(value: float) -> str:
    return "" if np.isnan(value) else f"{value:z.15g}"


def beyond_doubt(text: str, value: float) -> str:
    """The text, or another for its value if it has two meanings."""
    if not _DOUBTFUL.fullmatch(_bare(text)[0]):
        return text
    plain = number_text(value)
    return plain + "0" if _DOUBTFUL.fullmatch(plain) else plain


def _bare(text: str) -> tuple[str, str]:
    """A number without its unit, spaces and brackets; and that unit."""
    if _SMALL_DIGITS.search(text):
        return "", ""
    # NFKC makes plain spaces of the no-break ones, and plain digits of the wide ones.
    found = _DRESSED.fullmatch(unicodedata.normalize("NFKC", text).translate(_PLAIN_SIGNS))
    if not found or (found[1] == "(") != bool(found[5]):
        return "", ""
    digits = re.sub(_SPACE, "", found[3]) if _SPACED.fullmatch(found[3]) else found[3]
    sign = "-" if found[1] in ("-", "(") else ""
    return sign + digits, found[2] or found[4]


def _marks(bare: str) -> list[Mark]:
    """The decimal marks under which the text is a number."""
    if not any(map(str.isdigit, bare)):
        return []
    return [mark for mark, form in _WITH_MARK.items() if form.fullmatch(bare)]


def is_number(text: str) -> bool:
    return bool(_marks(_bare(text.strip())[0]))


def _is_enough(showing: int, doubtful: int) -> bool:
    """One slip must not make all the other values a thousand times smaller."""
    return not doubtful or (showing > 1 and 10 * showing >= doubtful)


def usual_mark(texts: Iterable[str], otherwise: Mark | None) -> Mark | None:
    """The decimal mark of a file with these cells, or None if they leave it open."""
    # Texts of the same shape say the same.
    shapes = Counter(text.translate(_ALL_ONES) for text in texts if "," in text or "." in text)
    shown: Counter[Mark] = Counter()
    doubtful: Counter[str] = Counter()
    for shape, count in shapes.items():
        bare = _bare(shape.strip())[0]
        if len(marks := _marks(bare)) == 1:
            shown[marks[0]] += count
        elif _DOUBTFUL.fullmatch(bare):
            doubtful[bare[-4]] += count
    if not shown:
        return None if doubtful[","] else otherwise
    if len(shown) > 1:
        return None
    (mark,) = shown
    if otherwise:  # against the file's own habit, a mark holds only for the columns that show it
        return mark if mark == otherwise or not doubtful else None
    return mark if _is_enough(shown[mark], doubtful.total()) else None


def read_numbers(texts: Texts, usual: Mark | None, is_firm: bool = False) -> Numerals:
    """Most texts have one meaning. For 1,234 the column's other texts decide, then the file's.

    If `is_firm`, the usual mark alone decides.
    """
    values = np.array(pd.to_numeric(texts, errors="coerce"), float)
    values[np.isinf(values)] = np.nan
    plain = np.isfinite(values) if usual == "." else np.zeros(len(texts), bool)
    showing: dict[Mark, list[int]] = {".": np.flatnonzero(plain & (values % 1 > 0)).tolist()}
    showing[","] = []
    doubtful, footnoted, sides = {}, [], np.zeros(len(texts), np.intp)
    units: dict[str, list[int]] = {}
    for at in np.flatnonzero(~plain & (texts != "")).tolist():
        text = texts[at]
        if text.isdecimal() and text.isascii():
            continue
        if _PLAIN_COMMA.fullmatch(text):
            values[at] = _value(text, ",")
            showing[","].append(at)
            continue
        side, numeral = _without_signs(text)
        bare, unit = _bare(numeral)
        if not (marks := _marks(bare)):
            continue
        if len(marks) == 2 and _DOUBTFUL.fullmatch(bare):
            doubtful[at] = bare
        else:
            values[at] = _value(bare, marks[0])
        if len(marks) == 1:
            showing[marks[0]].append(at)
        if unit:
            units.setdefault(unit, []).append(at)
        if numeral != text and not side:
            footnoted.append(text)
        sides[at] = side
    mark = usual if is_firm else _column_mark(showing, len(doubtful), usual)
    for at, bare in doubtful.items():
        values[at] = _value(bare, mark or ".")
    if is_firm and mark and doubtful:  # 1,25 among thousands may have lost a digit
        against = showing["," if mark == "." else "."]
        values[[at for at in against if _CUT_SHORT.fullmatch(_bare(texts[at])[0])]] = np.nan
    values[np.isinf(values)] = np.nan
    for unit in sorted(units, key=lambda unit: len(units[unit]))[:-1]:
        values[units[unit]] = np.nan  # pounds among kilograms
    percentages = _rescale_percentages(values, units.get("%", []))
    is_money = (
        not is_firm and _marks_thousands(doubtful, mark) and not units.keys().isdisjoint("$€£₴")
    )
    doubt = texts[next(iter(doubtful))] if doubtful and (not mark or is_money) else ""
    return Numerals(
        values,
        doubt or ("" if is_firm else _point_for_thousands(texts[plain], values[plain])),
        frozenset() if percentages else frozenset(units),
        sides if sides.any() else None,
        tuple(footnoted),
        tuple(texts[percentages]),
    )


def _marks_thousands(doubtful: dict[int, str], mark: Mark | None) -> bool:
    """Whether the decimal mark stands where no amount of money has it, before three digits."""
    return any(bare[-4] == mark and bare.endswith("0") for bare in doubtful.values())


def _point_for_thousands(texts: Texts, values: Floats) -> str:
    """A text such as 1.200, if it stands beside 850 or 2500 and no number has other decimals."""
    if not len(values) or values.max() < 100:
        return ""
    dotted = [text for text in texts[:2000] if "." in text]
    has_hundreds = any(len(text) >= 3 and text.isdecimal() for text in texts[:2000])
    if not has_hundreds or not all(map(_DOUBTFUL.fullmatch, dotted)):
        return ""
    return next((text for text in dotted if text.endswith("0")), "")


def has_unit(text: str) -> bool:
    return bool(_bare(text)[1])


def _without_signs(text: str) -> tuple[int, str]:
    """The side of a limit such as <40 or 65+, and the number without that or a footnote mark."""
    limit = _LESS_THAN.sub("<", text).replace("＜", "<").replace("＞", ">")
    if found := _LIMIT.fullmatch(_BEFORE_LIMIT.sub("", limit)):
        return (AT_LEAST, found[3]) if found[3] else (_SIDES[found[1]], found[2])
    found = _FOOTNOTE.fullmatch(text)
    return 0, found[1] if found else text


def _column_mark(showing: dict[Mark, list[int]], doubtful: int, usual: Mark | None) -> Mark | None:
    shown = [mark for mark, places in showing.items() if places]
    if shown in ([], [usual]):
        return usual
    return shown[0] if len(shown) == 1 and _is_enough(len(showing[shown[0]]), doubtful) else None


def _rescale_percentages(values: Floats, percentages: list[int]) -> list[int]:
    """A spreadsheet holds 85% as 0.85, unless it was typed as text. Returns those rescaled."""
    if not percentages:
        return []
    others = np.delete(values, percentages)
    others = others[np.isfinite(others)]
    if not (others % 1).any() or abs(others).max() >= 2:
        return []
    # Among shares, 0.5% may be on either scale, so it is left for the user to give a value.
    if (values[percentages] >= 2).any():
        values[percentages] /= 100
    else:
        values[percentages] = np.nan
    return [at for at in percentages if np.isfinite(values[at])]


def likelier_mark(texts: Texts, otherwise: Mark) -> Mark:
    """To recommend, for a column in which texts such as 1,200 have two meanings."""
    bare = [_bare(text)[0] for text in texts[:1000]]
    doubtful = list(filter(_DOUBTFUL.fullmatch, bare))
    are_round = 2 * sum(text.endswith("0") for text in doubtful) > len(doubtful)
    has_hundreds = any(len(text) >= 3 and text.isdecimal() for text in bare)
    # A file with semicolons has them to leave the comma for decimals.
    has_commas = otherwise == "," or 10 * sum(_marks(t) == [","] for t in bare) >= len(doubtful)
    if doubtful and doubtful[0][-4] == "," and has_commas and not has_hundreds:
        return ","
    if doubtful and (are_round or has_hundreds):  # so the sign sets thousands apart
        return "." if doubtful[0][-4] == "," else ","
    return otherwise


def read_number(text: str, usual: Mark | None = ".") -> float:
    return float(read_numbers(np.array([text.strip()], object), usual).values[0])


def _value(bare: str, mark: Mark) -> float:
    return float(bare.replace("," if mark == "." else ".", "").replace(",", "."))
