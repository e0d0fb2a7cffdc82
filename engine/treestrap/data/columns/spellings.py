"""Categories that may be one answer written in two ways, as Y and Yes."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import product

import numpy as np

from treestrap.data.columns.answer_words import (
    FEMALE,
    MALE,
    NEGATIVE,
    NO,
    POSITIVE,
    SAME_MEANINGS,
    YES,
    bare,
    is_no,
    is_yes,
)
from treestrap.data.columns.values import Values

_MOST_ABBREVIATED = 8  # answers; among more, a short one is a code of its own
_TIMES_COMMONER = 8  # a name, than its misspelling
_LONG_WORD = re.compile(r"[^\W\d_]{6,}")
_BETWEEN_LETTERS = re.compile(r"(?<=[^\W\d])[-_'’` ]+(?=[^\W\d])")
_RANGE = re.compile(r"(?<=\d) ?[-–—] ?(?=\d)")
_CYRILLIC = re.compile("[а-яієї]")
_LOOK_ALIKE = str.maketrans("abcehikmoptxyʼ", "авсенікмортху'")  # typed on the other keyboard
_LATIN_ACCENT = re.compile("(?<=[a-z])[\u0300-\u036f]+")


def other_spellings(column: Values, answers: list[str], labels: set[str]) -> dict[str, str]:
    """Each answer that seems to be another, and that other. A label is always its own answer."""
    if labels.issuperset(answers):
        return {}
    counts = np.bincount(column.codes[column.known], minlength=len(column.levels))
    uses = dict(zip(column.levels, counts.tolist(), strict=True))
    are_few = len(answers) <= _MOST_ABBREVIATED
    meanings = {answer: _plain(answer) for answer in answers}
    if are_few and _is_short_question(answers):
        known = _known_meanings(answers)
        alike = {meanings[answer]: meaning for answer, meaning in known.items()}
        meanings = {a: known.get(a) or alike.get(plain, plain) for a, plain in meanings.items()}
    if are_few:
        meanings |= {alike: meanings[word] for alike, word in _slips(answers, uses).items()}
        meanings |= {letter: meanings[word] for letter, word in _initials(answers).items()}
    meanings |= {slip: meanings[name] for slip, name in _misspelt(answers, uses).items()}
    groups: dict[str, list[str]] = {}
    for answer, meaning in meanings.items():
        groups.setdefault(meaning, []).append(answer)
    found: dict[str, str] = {}
    for group in groups.values():
        usual = max(
            group, key=lambda a: (a in labels, len(a) > 1, _meaning(a) is not None, uses[a], a)
        )
        found |= {answer: usual for answer in group if answer not in {usual, *labels}}
    return found


def _plain(text: str) -> str:
    """Without accents, or hyphens and spaces within. A+ and A- stay apart, as do 1-2 and 12."""
    letters = _LATIN_ACCENT.sub("", unicodedata.normalize("NFD", text.casefold()))
    if _CYRILLIC.search(letters):
        letters = letters.translate(_LOOK_ALIKE)
    letters = letters.replace("ı", "i")  # Turkish capitals lose the difference
    return _RANGE.sub("-", _BETWEEN_LETTERS.sub("", letters))


def _meaning(answer: str) -> int | None:
    is_numeral = bare(answer).isdecimal() and not (is_yes(answer) or is_no(answer))
    found = (at for at, words in enumerate(SAME_MEANINGS) if bare(answer) in words)
    return None if is_numeral else next(found, None)


def _is_short_question(answers: list[str]) -> bool:
    """Among countries, NO, NE and NU are no three ways of saying no."""
    return 2 * sum(_meaning(answer) is not None for answer in answers) > len(answers)


def _known_meanings(answers: list[str]) -> dict[str, str]:
    # Beside a 2, the code 1 need not be a yes.
    # As when one round has positive and negative, and the next yes and no.
    are_two_pairs = {_meaning(answer) for answer in answers} >= set(range(4))
    has_other_codes = any(answer.isdecimal() and answer not in "01" for answer in answers)
    return {
        answer: f"meaning {meaning % 2 if are_two_pairs else meaning}"
        for answer in answers
        if (meaning := _meaning(answer)) is not None
        and not (answer.isdecimal() and has_other_codes)
    }


def _slips(answers: list[str], uses: dict[str, int]) -> dict[str, str]:
    """Beside a yes and a no, or the two sexes: their typing errors, signs and usual codes."""

    def usual(words: frozenset[str]) -> str | None:
        own = (answer for answer in answers if len(answer) > 1 and bare(answer) in words)
        return max(own, key=uses.__getitem__, default=None)

    yes, no, male, female = map(usual, (YES | POSITIVE, NO | NEGATIVE, MALE, FEMALE))
    folded = {answer.casefold(): answer for answer in answers}
    if male and female and "f" in folded and "m" in folded:
        return {folded["m"]: male, folded["f"]: female}
    if not yes or not no:
        return {}
    signs = {"+": yes, "+ve": yes, "-ve": no, "x": yes, "✓": yes}
    if "+" in folded:
        signs["-"] = no
    if "2" in folded and "0" not in folded:
        signs |= {"1": yes, "2": no}
    found = {folded[sign]: word for sign, word in signs.items() if sign in folded}
    for answer, word in product(answers, (yes, no)):
        letters, known = bare(answer), bare(word)
        is_close = SequenceMatcher(None, letters, known).ratio() > 0.85
        if _meaning(answer) is None and (is_close or sorted(letters) == sorted(known)):
            found[answer] = word
    return found


def _misspelt(answers: list[str], uses: dict[str, int]) -> dict[str, str]:
    """A rare answer that is a common one with a letter lost, doubled, or out of turn.

    Another letter in the same place is no sign: Gambia is not Zambia.
    """
    slips = {
        slip: name
        for name in answers
        if uses[name] >= _TIMES_COMMONER
        for slip in _slips_of(name.casefold())
    }
    return {
        answer: name
        for answer in answers
        if (name := slips.get(answer.casefold())) and uses[name] >= _TIMES_COMMONER * uses[answer]
    }


def _slips_of(name: str) -> Iterator[str]:
    for word in _LONG_WORD.finditer(name):
        for at in range(word.start() + 1, word.end() - 1):  # its ends often tell words apart
            before, letter, after = name[:at], name[at], name[at + 1 :]
            yield before + after
            yield before + 2 * letter + after
            if letter != after[0]:
                yield before + after[0] + letter + after[1:]


def _initials(answers: list[str]) -> dict[str, str]:
    """Single letters, if each begins just one of the words. Blood groups A, B and AB are not."""
    letters = [answer for answer in answers if len(answer) == 1 and answer.isalpha()]
    found = {}
    for letter in letters:
        begun = [a for a in answers if len(a) > 1 and bare(a).startswith(bare(letter))]
        if len(begun) != 1 or not begun[0].isalpha() or (len(begun[0]) < 4 and begun[0].isupper()):
            return {}
        found[letter] = begun[0]
    return found
