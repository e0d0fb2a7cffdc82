"""A question's cells as the form's codes, however they were exported."""

import re

import numpy as np

from treestrap.core.messages import InputError
from treestrap.data.columns.cells import Cells
from treestrap.data.columns.meaning import BLANKS, fold
from treestrap.data.forms.form import Question
from treestrap.data.forms.headers import Place
from treestrap.data.table import Table

NONE_TICKED = "(none)"
_TICKED, _UNTICKED = ("1", "true", "checked"), ("0", "false", "unchecked")


def coded(table: Table, place: Place, languages: tuple[str, ...]) -> Cells:
    if place.column is None:
        return _from_ticks(table, place)
    cells, question = table[place.column].written, place.question
    if not question.answers:
        return cells
    as_codes = {fold(code): code for code in question.answers}
    as_labels = [_codes_by_label(question, language) for language in languages]
    # The way that explains the most cells wins. If two do, the headers show which was meant.
    ways = [*as_labels, as_codes] if place.is_by_label else [as_codes, *as_labels]
    readings = [[_code(text, way, question) for text in cells.keys] for way in ways]
    counts = cells.counts()
    best = max(readings, key=lambda codes: counts[np.array(codes) != ""].sum())
    texts = np.array([code or text for code, text in zip(best, cells.keys, strict=True)], object)
    return Cells.of(texts[cells.index])


def _codes_by_label(question: Question, language: str) -> dict[str, str]:
    """Without a label that two answers share, since nothing tells which was given."""
    labels = [fold(each.get(language) or code) for code, each in question.answers.items()]
    pairs = zip(labels, question.answers, strict=True)
    return {label: code for label, code in pairs if labels.count(label) == 1}


def _code(text: str, codes: dict[str, str], question: Question) -> str:
    """Empty if the text is none of the answers."""
    if question.kind != "several" or not text:
        return codes.get(fold(text), "")
    # Labels have spaces within them as well as between them, so the longest is tried first.
    longest_first = "|".join(map(re.escape, sorted(codes, key=len, reverse=True)))
    answer = re.compile(rf"({longest_first})\.*(?: |$)")
    if not codes or answer.sub("", fold(text)):
        return ""
    return " ".join(codes[found] for found in answer.findall(fold(text)))


def _from_ticks(table: Table, place: Place) -> Cells:
    chosen = np.full(len(table), "", object)
    is_whole = np.ones(len(table), bool)
    for code, name in place.ticks.items():
        cells = table[name].written
        texts = np.array(["" if key in BLANKS else fold(key) for key in cells.keys])[cells.index]
        if not np.isin(texts, [*_TICKED, *_UNTICKED, ""]).all():
            raise InputError(
                "form-bad-tick",
                "The form makes “{column}” one answer of a multiple choice, but it holds "
                "something other than 0 and 1.",
                column=name,
            )
        chosen[np.isin(texts, _TICKED)] += f"{code} "
        is_whole &= texts != ""
    chosen[is_whole & (chosen == "")] = NONE_TICKED
    return Cells.of(np.array([text.strip() for text in chosen], object))
