"""What could come next in a formula that is being typed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from treestrap.data.columns.column import Column
from treestrap.data.formulas.functions import FUNCTIONS
from treestrap.data.formulas.spelling import written_name, written_text
from treestrap.data.formulas.syntax import BARE_NAME
from treestrap.data.survey import RECRUITER, Survey

_MOST = 200
_NAME = rf"\[(?:[^\]]|\]\])+\]|{BARE_NAME}"
# Closed texts and names are passed over, so that a quote within one opens nothing.
_PIECE = re.compile(r'"[^"]*"|\[[^\]]*\]|(?P<open>"[^"]*$|\[[^\]]*$|\b[^\W\d][\w/]*$)')
_BEFORE_ANSWER = re.compile(rf"(?:({_NAME})\s*(?:=|<>|!=)|(?i:chose)\s*\(\s*({_NAME})\s*,)\s*$")
_JOINERS = ("and", "or", "not", "yes", "no")


@dataclass(frozen=True)
class Completion:
    start: int  # a choice replaces what was typed from here on
    choices: list[str]


def answers_of(column: Column) -> list[str]:
    """Those that can be picked from a list."""
    return list(column.options or (column.levels if column.kind == "category" else ()))


def completion(survey: Survey, typed: str, functions: Iterable[str] = FUNCTIONS) -> Completion:
    """`typed` is the formula up to the cursor."""
    pieces = list(_PIECE.finditer(typed))
    word = (pieces[-1]["open"] if pieces else None) or ""
    start = len(typed) - len(word)
    if not word or word.startswith('"'):
        answers = _matching(word[1:], _answers_after(survey, typed[:start]))
        return Completion(start, [written_text(answer) for answer in answers])
    if word.lower() in _JOINERS:
        return Completion(start, [])
    stem = word.removeprefix("[")
    names = [n for n in survey.names if stem.startswith("recr") or not n.startswith(RECRUITER)]
    choices = [written_name(name) for name in _matching(stem, names)]
    choices += [f"{name}(" for name in functions if name.startswith(word.lower())]
    labels = survey.labels.columns
    by_label = (name for name in names if stem.casefold() in labels.get(name, "").casefold())
    choices = list(dict.fromkeys([*choices, *map(written_name, by_label)]))
    return Completion(start, [] if word in choices else choices)


def _answers_after(survey: Survey, before: str) -> list[str]:
    found = _BEFORE_ANSWER.search(before[-500:])
    if not found:
        return []
    name = found[1] or found[2]
    if name.startswith("["):
        name = name[1:-1].replace("]]", "]")
    return answers_of(survey.column(name)) if survey.has(name) else []


def _matching(typed: str, names: list[str]) -> list[str]:
    """Those that begin so come first."""
    typed = typed.casefold()
    found = [name for name in names if typed in name.casefold()]
    return sorted(found, key=lambda name: not name.casefold().startswith(typed))[:_MOST]
