"""What a reader is shown for columns, answers and sections. None of it changes a result."""

from collections.abc import Iterable

from treestrap.core.text import Labels, answer_words, tr
from treestrap.data.columns.column import Column
from treestrap.data.columns.meaning import fold

RECRUITER = "recruiter:"
_SECTIONS = ""  # a heading is worded as an answer of the column that has no name
_ROUNDS = "round:"  # stands for the column of rounds, whatever it is called
_OUR_ANSWERS = (("no", tr("no")), ("yes", tr("yes")))
_CODES = {
    "en": ("english", "anglais", "inglés", "англійська"),
    "fr": ("french", "français", "francais", "francés", "французька"),
    "es": ("spanish", "español", "espanol", "espagnol", "castellano", "іспанська"),
    "uk": ("ukrainian", "ukrainien", "ucraniano", "українська", "ua"),
}


def section_words(heading: str) -> str:
    """A section's heading, which becomes its translation in a Style that has one."""
    return answer_words(_SECTIONS, heading)


def round_words(name: str) -> str:
    """A round's name, which becomes its label in a Style that has one."""
    return answer_words(_ROUNDS, name)


def language_code(language: str) -> str:
    """ "fr" for "French (fr)", "Français" and "fr-CA". An unknown language keeps its name."""
    name, _, code = fold(language).removesuffix(")").partition("(")
    given = (code or name).strip().replace("_", "-").partition("-")[0]
    return next((code for code, names in _CODES.items() if given in names), given)


def labels_of(columns: Iterable[Column], language: str = "", rounds: str | None = None) -> Labels:
    """What has no label in this language keeps the one that it has."""
    names: dict[str, str] = {}
    answers: dict[tuple[str, str], str] = {}
    for column in columns:
        own, other = column.notation, column.notation.translation(language_code(language))
        if label := other.label or own.label:
            names[column.name] = label
            names[RECRUITER + column.name] = tr("{column} (recruiter)", column=label)
        if own.section and other.section:
            answers[_SECTIONS, own.section] = other.section
        made = _OUR_ANSWERS if column.is_derived and own.order == ("no", "yes") else ()
        for level, words in (*made, *own.answers, *other.answers):
            answers[column.name, level] = answers[RECRUITER + column.name, level] = words
            if column.name == rounds:
                answers[_ROUNDS, level] = words
    return Labels(names, answers)
