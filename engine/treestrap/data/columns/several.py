"""Multiple choice: cells such as "food water", "1,3" or "a;b" that hold several answers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from treestrap.data.columns.numerals import is_number

_CERTAIN = (";#", ";", "|", "┋", "、", "；")
LETTERS = ""  # no separator, as in ABD
_SEPARATORS = (*_CERTAIN, "\n", ",", "،", "，", " + ", "/", " ", LETTERS)
_OTHER = (77, 88, 96, 97, 98, 99)  # codes that forms give to a last option
_MOST_OPTIONS = 100
_MOST_LOOKED_AT = 2_000  # distinct cells


@dataclass(frozen=True)
class Listing:
    """How a column seems to list several answers in a cell."""

    separator: str
    is_certain: bool  # "North East" and 1,3 may also be one answer


def options_in(text: str, separator: str) -> list[str]:
    parts = list(text) if separator == LETTERS else text.split(separator)
    return [option.strip() for option in parts if option.strip()]


def likeliest_separator(texts: Sequence[str]) -> str:
    """For a column that the user says is multiple choice."""
    everything = "".join(texts)
    return next(sign for sign in _SEPARATORS if sign in everything)


def find_listing(texts: Sequence[str]) -> Listing | None:
    """`texts` are a column's distinct cells."""
    texts = [text for text in texts[:_MOST_LOOKED_AT] if text]
    everything = "".join(texts)
    found = (_listing(texts, sign) for sign in _SEPARATORS if sign in everything)
    return next(filter(None, found), None)


def _listing(texts: list[str], separator: str) -> Listing | None:
    if separator == LETTERS and not _are_letter_lists(texts):
        return None
    cells = [options_in(text.casefold(), separator) for text in texts]
    options = {option for cell in cells for option in cell}
    alone = {cell[0] for cell in cells if len(cell) == 1}
    lists = [cell for cell in cells if len(cell) > 1]
    if not lists or len(options) > _MOST_OPTIONS or any(len(set(c)) < len(c) for c in lists):
        return None
    # Either the parts are also answers by themselves, or they combine freely.
    composed = [cell for cell in lists if alone.issuperset(cell)]
    combine_freely = len(cells) > 1.5 * len(options) and len(set(map(len, cells))) > 2
    is_sparse = 2 * len(composed) < len(lists) and not combine_freely
    if is_sparse and not _hints_at_lists(lists, alone, separator):
        return None
    numerals = [text for text in texts if separator in text and is_number(text)]
    if numerals and not _may_be_codes(numerals, separator, len(lists), alone):
        return None
    if separator in _CERTAIN:
        return Listing(separator, not is_sparse or _has_triangle(lists))
    if separator == "/" and any(re.search(r"\d/\d", text) for text in texts):
        return None  # dates and fractions
    if separator == LETTERS:
        return Listing(separator, False)
    is_rich = _has_triangle(composed) or (combine_freely and len(cells) > 2 * len(options))
    return Listing(separator, is_rich and len(numerals) < len(lists))


def _hints_at_lists(lists: list[list[str]], alone: set[str], separator: str) -> bool:
    """In a small file, few options are ever chosen by themselves."""
    pairs = [cell for cell in lists if len(cell) == 2]
    has_shared_option = any(alone.intersection(cell) for cell in lists)
    return has_shared_option and (separator in _CERTAIN or _has_triangle(pairs))


def _are_letter_lists(texts: list[str]) -> bool:
    """As MICS and DHS write them: capitals in the order of the alphabet."""
    if not all(re.fullmatch("[A-Z]+", text) and list(text) == sorted(text) for text in texts):
        return False
    return sum(len(text) > 1 for text in texts) > 2


def _may_be_codes(numerals: list[str], separator: str, lists: int, alone: set[str]) -> bool:
    """Forms list codes in rising order, which the digits of decimals do not keep to."""
    if 2 * len(numerals) < lists:
        return True
    pairs = [options_in(text, separator) for text in numerals]
    if not all(len(pair) == 2 and "".join(pair).isdecimal() for pair in pairs):
        return False
    is_rising = all(int(first) < int(second) < _MOST_OPTIONS for first, second in pairs)
    seconds = {int(second) for _, second in pairs}
    highest = max((int(text) for text in alone if text.isdecimal()), default=_MOST_OPTIONS)
    are_options = all(second <= highest + 3 or second in _OTHER for second in seconds)
    return is_rising and are_options and seconds != {5}


def _has_triangle(lists: list[list[str]]) -> bool:
    """Three options that all go together. The points of the compass have none."""
    partners: dict[str, set[str]] = {}
    for cell in lists:
        for first, second in combinations(cell, 2):
            partners.setdefault(first, set()).add(second)
            partners.setdefault(second, set()).add(first)
    return any(own & partners[other] for own in partners.values() for other in own)
