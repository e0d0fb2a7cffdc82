"""A form's questions, whichever program it was written for."""

import re
from dataclasses import dataclass
from html import unescape
from typing import Literal

from treestrap.core.messages import InputError
from treestrap.core.text import quoted
from treestrap.data.columns.meaning import fold
from treestrap.data.labels import language_code

QuestionKind = Literal["one", "several", "number", "date", "device", "other"]
Labels = dict[str, str]  # by language; "" where the form names none
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>|\*\*|__(?=\w)|(?<=\w)__|^#+ ")


def readable(label: str) -> str:
    """Without the HTML and Markdown with which forms are styled, and with "…" for ${name}."""
    return " ".join(re.sub(r"\$\{[^}]*\}", "…", unescape(_MARKUP.sub("", label))).split())


@dataclass(frozen=True)
class Question:
    name: str
    kind: QuestionKind
    labels: Labels
    answers: dict[str, Labels]  # by code, in the form's order
    conditions: tuple[str, ...] = ()  # it is asked where all hold: its own and its groups'
    groups: tuple["Question", ...] = ()  # outermost first

    def answer_labels(self, language: str) -> dict[str, str]:
        """Each code's label. Two answers with one label stay apart."""
        labels = {
            code: readable(each.get(language, "")) or code for code, each in self.answers.items()
        }
        folded = list(map(fold, labels.values()))
        return {
            code: label if folded.count(fold(label)) == 1 else f"{label} ({code})"
            for code, label in labels.items()
        }


@dataclass(frozen=True)
class Form:
    name: str  # of its file
    questions: tuple[Question, ...]
    languages: tuple[str, ...] = ("",)  # the default comes first

    def language(self, wanted: str | None) -> str:
        """The language "French (fr)" is also found as "French" and as "fr"."""
        if wanted is None:
            return self.languages[0]
        for language in self.languages:
            if fold(wanted) in (fold(language), fold(language.partition("(")[0])):
                return language
        for language in self.languages:
            if language_code(wanted) == language_code(language):
                return language
        raise InputError(
            "no-such-language",
            "{file} has no labels in “{language}”. Its languages are {languages}.",
            file=self.name,
            language=wanted,
            languages=quoted(self.languages, 12),
        )
