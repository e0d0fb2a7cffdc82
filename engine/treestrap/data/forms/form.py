"""A form's questions, whichever program it was written for."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from html import unescape
from itertools import pairwise
from typing import Literal

from treestrap.core.messages import InputError
from treestrap.core.text import quoted
from treestrap.data.columns.meaning import fold
from treestrap.data.labels import language_code

QuestionKind = Literal["one", "several", "number", "date", "device", "other"]
Labels = dict[str, str]  # by language; "" where the form names none
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>|\*\*|__(?=\w)|(?<=\w)__|^#+ ")
_NUMBER = re.compile(
    r"^(?:(?:section|module|part|partie|secci[oó]n|розділ) \w{1,3} ?[.:–-]"
    r"|[a-z]{0,3}\d{1,4}[a-z]?(?:\.\d+)*[.)]) +(?=\S)",
    re.IGNORECASE,
)
_STYLED_AFTER_QUESTION = re.compile(r"(?<=\?) *<(?:i|em|span|small|font)\b.*$")
_HOW_TO_ASK = re.compile(
    r" *[(\[](?:(?:select|tick|check|mark) (?:all|one)|(?:do not )?read\b|multiple (?:answers|resp)"
    r"|plusieurs rép|(?:ne pas )?lire|cochez|marque|(?:no )?leer)[^()\[\]]*[)\]]$",
    re.IGNORECASE,
)


def readable(label: str) -> str:
    """Without the HTML and Markdown with which forms are styled, and with "…" for ${name}."""
    return " ".join(re.sub(r"\$\{[^}]*\}", "…", unescape(_MARKUP.sub("", label))).split())


def for_readers(label: str) -> str:
    """A question or a heading, without its number and the instructions to the interviewer."""
    plain = readable(_STYLED_AFTER_QUESTION.sub("", label))
    return _HOW_TO_ASK.sub("", _NUMBER.sub("", plain))


@dataclass(frozen=True)
class Question:
    name: str
    kind: QuestionKind
    labels: Labels
    answers: dict[str, Labels]  # by code, in the form's order
    conditions: tuple[str, ...] = ()  # it is asked where all hold: its own and its groups'
    groups: tuple["Question", ...] = ()  # outermost first
    exceptions: tuple[str, ...] = ()  # numbers that it allows beside their range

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

    def section_of(self, question: Question) -> Question | None:
        """Its outermost group, but for one that only wraps the interview, as after consent."""
        inner = [group for group in question.groups if group.name not in self._wrappers]
        return next(iter(inner), None)

    @cached_property
    def _wrappers(self) -> set[str]:
        """The groups in whose own groups most of the form lies."""
        held = Counter(group.name for each in self.questions for group in each.groups[:-1])
        within = {pair for each in self.questions for pair in pairwise(g.name for g in each.groups)}
        parts = Counter(outer for outer, _ in within)
        return {name for name in held if 2 * held[name] > len(self.questions) and parts[name] > 1}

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
