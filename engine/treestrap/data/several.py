"""Multiple choice: cells such as "food water", "1,3" or "a;b" that hold several answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from treestrap.data.numerals import is_number

_SEPARATORS = ";|, "
_MOST_OPTIONS = 100
_MOST_LOOKED_AT = 2_000  # distinct cells


@dataclass(frozen=True)
class Listing:
    """How a column seems to list several answers in a cell."""

    separator: str
    is_certain: bool  # "North East" and 1,3 may also be one answer


def options_in(text: str, separator: str) -> list[str]:
    return [option.strip() for option in text.split(separator) if option.strip()]


def likeliest_separator(texts: Sequence[str]) -> str:
    """For a column that the user says is multiple choice."""
    everything = "".join(texts)
    return next((sign for sign in _SEPARATORS if sign in everything), " ")


def find_listing(texts: Sequence[str]) -> Listing | None:
    """`texts` are a column's distinct cells."""
    texts = [text for text in texts[:_MOST_LOOKED_AT] if text]
    everything = "".join(texts)
    found = (_listing(texts, sign) for sign in _SEPARATORS if sign in everything)
    return next(filter(None, found), None)


def _listing(texts: list[str], separator: str) -> Listing | None:
    cells = [options_in(text.casefold(), separator) for text in texts]
    options = {option for cell in cells for option in cell}
    alone = {cell[0] for cell in cells if len(cell) == 1}
    lists = [cell for cell in cells if len(cell) > 1]
    if not lists or len(options) > _MOST_OPTIONS or any(len(set(c)) < len(c) for c in lists):
        return None
    # Either the parts are also answers by themselves, or they combine freely.
    composed = [cell for cell in lists if alone.issuperset(cell)]
    combine_freely = len(cells) > 1.5 * len(options) and len(set(map(len, cells))) > 2
    if 2 * len(composed) < len(lists) and not combine_freely:
        return None
    numerals = [text for text in texts if separator in text and is_number(text)]
    if numerals and not _may_be_codes(numerals, separator, len(lists)):
        return None
    if separator in ";|":
        return Listing(separator, True)
    if len(lists) < 2 and separator == " ":
        return None
    is_rich = _has_triangle(composed) or (combine_freely and len(cells) > 2 * len(options))
    return Listing(separator, is_rich and len(numerals) < len(lists))


def _may_be_codes(numerals: list[str], separator: str, lists: int) -> bool:
    """Forms list codes in rising order, which the digits of decimals do not keep to."""
    if 2 * len(numerals) < lists:
        return True
    pairs = [options_in(text, separator) for text in numerals]
    if not all(len(pair) == 2 and "".join(pair).isdecimal() for pair in pairs):
        return False
    is_rising = all(int(first) < int(second) < _MOST_OPTIONS for first, second in pairs)
    return is_rising and len({second for _, second in pairs}) > 1


def _has_triangle(lists: list[list[str]]) -> bool:
    """Three options that all go together. The points of the compass have none."""
    partners: dict[str, set[str]] = {}
    for cell in lists:
        for first, second in combinations(cell, 2):
            partners.setdefault(first, set()).add(second)
            partners.setdefault(second, set()).add(first)
    return any(own & partners[other] for own in partners.values() for other in own)
