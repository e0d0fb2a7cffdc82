"""A question's cells as the form's codes, however they were exported."""

import re

import numpy as np

from treestrap.data.columns.cells import Cells
from treestrap.data.columns.meaning import fold
from treestrap.data.columns.ticks import listed, required_marks
from treestrap.data.forms.form import Question
from treestrap.data.forms.headers import Place
from treestrap.data.table import Table


def coded(table: Table, place: Place, languages: tuple[str, ...]) -> Cells:
    if place.column is None:
        marks = {code: required_marks(table[name]) for code, name in place.ticks.items()}
        return listed(marks, " ")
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
    # Rows may have been pasted in from an export of the other kind.
    choices = zip(best, *readings, cells.keys, strict=True)
    texts = np.array([next(filter(None, each), "") for each in choices], object)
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
    answer = re.compile(rf"({longest_first})(?:\.*[,;]? |[,;.]|\.*$)")
    if not codes or answer.sub("", fold(text)):
        return ""
    return " ".join(codes[found] for found in answer.findall(fold(text)))
