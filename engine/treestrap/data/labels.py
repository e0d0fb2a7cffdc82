"""What a reader is shown for columns, answers and sections. None of it changes a result."""

import re
from collections.abc import Iterable

from treestrap.core.text import Labels, answer_words, in_english, tr
from treestrap.data.columns.column import Column
from treestrap.data.columns.meaning import NOT_ASKED, fold
from treestrap.data.columns.ticks import NONE_TICKED

RECRUITER = "recruiter:"
COMBINED_NAME = tr("multiple choice")
_SECTIONS = ""  # a heading is worded as an answer of the column that has no name
_ROUNDS = "round:"  # stands for the column of rounds, whatever it is called
_Answers = tuple[tuple[str, str], ...]
_OUR_ANSWERS: _Answers = (("no", tr("no")), ("yes", tr("yes")))
_OUR_MARKS: _Answers = ((NONE_TICKED, tr("(none)")), (NOT_ASKED, tr("(not asked)")))
_CODES = re.compile(  # as in "Age (99 if not given)"
    r" *\((?:(?:enter|code|put|noter|mettre|anote) )?(-?(?:9{2,}|9+[78]|8{2,}|7{2,}))"
    r" ?(?:if|for|si|якщо|=) ?[^()\d]*\)$",
    re.IGNORECASE,
)
# Its own name comes first.
_NAMES = {
    "en": ("english", "anglais", "inglés", "англійська"),
    "fr": ("français", "french", "francais", "francés", "французька"),
    "es": ("español", "spanish", "espanol", "espagnol", "castellano", "іспанська"),
    "uk": ("українська", "ukrainian", "ukrainien", "ucraniano", "ua"),
}


def section_words(heading: str) -> str:
    """A section's heading, which becomes its translation in a Style that has one."""
    return answer_words(_SECTIONS, heading)


def round_words(name: str) -> str:
    """A round's name, which becomes its label in a Style that has one."""
    return answer_words(_ROUNDS, name)


def language_code(language: str) -> str:
    """Such as fr, for “French (fr)”, “Français” or “fr-CA”. An unknown one keeps its name."""
    name, _, code = fold(language).removesuffix(")").partition("(")
    given = (code or name).strip().replace("_", "-").partition("-")[0]
    return next((code for code, names in _NAMES.items() if given in names), given)


def language_name(code: str) -> str:
    """As the language calls itself."""
    return _NAMES[code][0].capitalize() if code in _NAMES else code


def _without_spent_codes(label: str, column: Column) -> str:
    """A code for no answer stays in the label for as long as it counts as a number."""
    found = _CODES.search(label)
    if found and column.kind == "number" and not (column.numbers == int(found[1])).any():
        return label[: found.start()]
    return label


def computed_name(number: int | str) -> str:
    return tr("computed {0}", number)


def _our_name(column: Column) -> str:
    """A name that the user left to us is kept in English, and shown in the reader's language."""
    usual = (COMBINED_NAME, computed_name(column.name.rpartition(" ")[2]))
    return next((each for each in usual if in_english(each) == column.name), "")


def labels_of(columns: Iterable[Column], language: str = "", rounds: str | None = None) -> Labels:
    """What has no label in this language keeps the one that it has."""
    names: dict[str, str] = {"wave": tr("wave"), "tree": tr("tree")}  # which links give
    answers: dict[tuple[str, str], str] = {}
    for column in columns:
        if column.name in ("wave", "tree"):  # the user's own
            names.pop(column.name, None)
        own, other = column.notation, column.notation.translation(language_code(language))
        ours = tr("Round") if column.name == rounds == "round" else ""
        ours = ours or (_our_name(column) if column.is_derived else "")
        if label := _without_spent_codes(other.label or own.label, column) or ours:
            names[column.name] = label
            names[RECRUITER + column.name] = tr("{column} (recruiter)", column=label)
        if own.section and other.section:
            answers[_SECTIONS, own.section] = other.section
        made = _OUR_ANSWERS if column.is_derived and own.order == ("no", "yes") else ()
        if own.kind == "multiple" or NOT_ASKED in own.missing:
            made += _OUR_MARKS
        for level, words in (*made, *own.answers, *other.answers):
            answers[column.name, level] = answers[RECRUITER + column.name, level] = words
            if column.name == rounds:
                answers[_ROUNDS, level] = words
    return Labels(names, answers)
