"""Multiple choice: cells such as "food water", "1,3" or "a;b" that hold several answers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from treestrap.data.columns.answer_words import QUALIFIERS, bare, is_no, is_yes
from treestrap.data.columns.numerals import is_number

_CERTAIN = (";#", ";", "|", "┋", "、", "；")
LETTERS = ""  # no separator, as in ABD
_SEPARATORS = (*_CERTAIN, "\n", ",", "،", "，", "+", "/", " ", LETTERS)
_CONJUNCTIONS = (" and ", " & ", " et ", " y ", " e ", " und ", " і ", " та ", " и ")
_OTHER = (77, 88, 96, 97, 98, 99)  # codes that forms give to a last option
_MOST_OPTIONS = 100
_MOST_LOOKED_AT = 2_000  # distinct cells
_FEW_ROWS = 60  # too few to show all the ways in which answers combine
_QUOTED = re.compile(r""""([^"]*)"|'([^']*)'""")
_ARRAY = re.compile(r"""\[\s*(["'].*["'])?\s*\]""")  # as SharePoint and databases write a list


@dataclass(frozen=True)
class Listing:
    """How a column seems to list several answers in a cell."""

    separator: str
    is_certain: bool  # "North East" and 1,3 may also be one answer
    by_capitals: bool = False  # each answer begins with one, as in "Food Clean water"
    conjunction: str = ""  # separates them too, as in "food, cash and water"

    def options_in(self, text: str) -> list[str]:
        if self.separator == LETTERS:
            return list(text)
        if _ARRAY.fullmatch(text):
            return ["".join(found) for found in _QUOTED.findall(text)]
        if self.conjunction:
            text = text.replace(self.conjunction, self.separator)
        options: list[str] = []
        for part in filter(str.strip, text.split(self.separator)):
            goes_on = self.by_capitals and not part.strip()[0].isupper()
            if options and (goes_on or options[-1].count("(") > options[-1].count(")")):
                options[-1] += self.separator + part
            else:
                options.append(part)
        return [option.strip() for option in options]


def options_in(text: str, separator: str) -> list[str]:
    return [option.strip() for option in text.split(separator) if option.strip()]


def likeliest_listing(texts: Sequence[str]) -> Listing:
    """For a column that the user says is multiple choice."""
    texts = [text for text in texts if text]
    way = next(_ways(texts))
    are_words = any(sign.islower() for sign in "".join(texts))  # each cell then has one answer
    return Listing(";", True) if way.separator == LETTERS and are_words else way


def find_listing(texts: Sequence[str], rows: int) -> Listing | None:
    """`texts` are the distinct cells of so many rows."""
    texts = [text for text in texts[:_MOST_LOOKED_AT] if text]
    if texts and all(map(_ARRAY.fullmatch, texts)):
        return Listing(",", True)
    by_signs = (_listing(texts, way, rows) for way in _ways(texts))
    return _in_prose(texts) or next(filter(None, by_signs), None)


def _in_prose(texts: list[str]) -> Listing | None:
    """One answer may hold an "and", so three answers must each be joined with the others."""
    everything = "".join(texts)
    for word in (word for word in _CONJUNCTIONS if word in everything):
        way = Listing(",", False, conjunction=word)
        cells = {text: list(map(str.casefold, way.options_in(text))) for text in texts}
        alone = {cell[0] for cell in cells.values() if len(cell) == 1}
        joined = [cell for text, cell in cells.items() if word in text and alone.issuperset(cell)]
        if len(joined) > 1 and has_triangle(joined):
            return way
    return None


def _ways(texts: list[str]) -> Iterator[Listing]:
    """Those in which the cells could be split."""
    everything = "".join(texts)
    for sign in (sign for sign in _SEPARATORS if sign in everything):
        if sign in (",", " ") and _begin_with_capitals(texts, sign):
            yield Listing(sign, True, by_capitals=True)
        yield Listing(sign, True)


def _begin_with_capitals(texts: list[str], separator: str) -> bool:
    """Labels do, and may hold the separator. "Food, water" beside "Water" was typed by hand."""
    if not all(text[0].isupper() for text in texts):
        return False
    parts = [part for text in texts for part in options_in(text, separator)]
    capitals = [part.casefold() for part in parts if part[0].isupper()]
    is_typed = separator == "," and not set(capitals).isdisjoint(parts)
    return len(texts) < len(capitals) < len(parts) and not is_typed


def _listing(texts: list[str], way: Listing, rows: int) -> Listing | None:
    separator = way.separator
    if separator == LETTERS and not _are_letter_lists(texts):
        return None
    cells = [list(map(str.casefold, way.options_in(text))) for text in texts]
    options = {option for cell in cells for option in cell}
    alone = {cell[0] for cell in cells if len(cell) == 1}
    lists = [cell for cell in cells if len(cell) > 1]
    if not lists or len(options) > _MOST_OPTIONS or any(len(set(c)) < len(c) for c in lists):
        return None
    # Either the parts are also answers by themselves, or they combine freely.
    composed = [cell for cell in lists if alone.issuperset(cell)]
    combine_freely = len(cells) > 1.5 * len(options) and len(set(map(len, cells))) > 2
    is_sparse = 2 * len(composed) < len(lists) and not combine_freely
    is_hinted = rows <= _FEW_ROWS and _recur_as_answers(cells, alone, separator)
    if separator == "," and not way.by_capitals and _has_clause(texts):
        is_hinted = False
    if is_sparse and not is_hinted and not _hints_at_lists(lists, alone, separator):
        return None
    numerals = [text for text in texts if separator in text and is_number(text)]
    if numerals and not _may_be_codes(numerals, separator, len(lists), alone):
        return None
    if separator in _CERTAIN:
        return Listing(separator, not is_sparse or has_triangle(lists))
    if separator == "/" and any(re.search(r"\d/\d", text) for text in texts):
        return None  # dates and fractions
    if separator == LETTERS:
        return Listing(separator, False)
    is_rich = has_triangle(composed) or (combine_freely and len(cells) > 2 * len(options))
    return replace(way, is_certain=is_rich and len(numerals) < len(lists))


def _hints_at_lists(lists: list[list[str]], alone: set[str], separator: str) -> bool:
    """In a small file, few options are ever chosen by themselves."""
    pairs = [cell for cell in lists if len(cell) == 2]
    has_shared_option = any(alone.intersection(cell) for cell in lists)
    return has_shared_option and (separator in _CERTAIN or has_triangle(pairs))


def _has_clause(texts: list[str]) -> bool:
    """As "Married, spouse absent" has: it goes on in small letters, with words of its own."""
    parts = [options_in(text, ",") for text in texts if text[0].isupper()]
    firsts = {cell[0].casefold() for cell in parts}
    small = {part for cell in parts for part in cell[1:] if part[0].islower()}
    return bool(small) and firsts.isdisjoint(small)


def _recur_as_answers(cells: list[list[str]], alone: set[str], separator: str) -> bool:
    """Whether an answer also stands within other cells, and those are no phrases or names."""
    lists = [cell for cell in cells if len(cell) > 1]
    within = {option for cell in lists for option in cell}
    uses = Counter(option for cell in cells for option in cell)
    if alone.isdisjoint(within):
        return False
    is_recurring = sum(uses[option] > 1 for option in within) > 1
    if "".join(within).isdecimal():
        return is_recurring or separator != ","
    if separator == " " and "_" in "".join(uses):  # names that have no spaces of their own
        return True
    if not is_recurring and not (separator in ",\n" and len(cells) > 2):
        return False
    if separator != " ":
        return not any(is_yes(cell[0]) or is_no(cell[0]) for cell in lists)  # "Yes, often"
    # A word of a phrase keeps its place, as "school" does in "high school" and "primary school".
    leading = {option for cell in lists for option in cell[:-1]}
    following = {option for cell in lists for option in cell[1:]}
    return bool(leading & following) and QUALIFIERS.isdisjoint(map(bare, within))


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


def has_triangle(lists: list[list[str]]) -> bool:
    """Three options that all go together. The points of the compass have none."""
    partners: dict[str, set[str]] = {}
    for cell in lists:
        for first, second in combinations(cell, 2):
            partners.setdefault(first, set()).add(second)
            partners.setdefault(second, set()).add(first)
    return any(own & partners[other] for own in partners.values() for other in own)
