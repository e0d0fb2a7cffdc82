"""Multiple choice that is written as a set of 0/1 columns, one for each answer."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.core.messages import InputError, note
from treestrap.core.text import column_words
from treestrap.data.columns.answer_words import is_no, is_yes
from treestrap.data.columns.cells import Cells
from treestrap.data.columns.column import Column
from treestrap.data.columns.meaning import fold
from treestrap.data.columns.notation import Notation

NONE_TICKED = "(none)"
_SEPARATOR = "; "
# The question and the answer, as REDCap, KoboToolbox, SurveyMonkey and others head such columns.
_HEADINGS = tuple(
    re.compile(pattern)
    for pattern in (
        r"(.+) \(choice='?(.+?)'?\)",
        r"(.+?)___(.+)",
        r"(.+?) ?\[(.+)\]",
        r"(.+)/(.+)",
        r"(.+)[_.](.+)",
    )
)


def marks_of(column: Column, answer: str = "") -> Floats | None:
    """1 where the answer is ticked and 0 where it is not. None if the column holds other things."""
    if not column.has_categories or len(column.levels) > 2:
        return None
    marks = []
    for level in column.levels:
        if is_yes(level) or fold(level) in ("checked", "selected", "x", fold(answer)):
            marks.append(1.0)
        elif is_no(level) or fold(level) in ("unchecked", "not selected"):
            marks.append(0.0)
        else:
            return None
    return np.take([*marks, np.nan], column.codes)


def required_marks(column: Column, answer: str = "") -> Floats:
    if (marks := marks_of(column, answer)) is None:
        raise InputError(
            "bad-tick",
            "“{column}” is to be one answer of a multiple choice, but holds something other than "
            "0 and 1, or yes and no. Declare such values missing first.",
            column=column.name,
        )
    return marks


def listed(marks: Mapping[str, Floats], separator: str) -> Cells:
    """Each row's ticked answers in one cell."""
    table = np.array(list(marks.values()))
    chosen = np.full(table.shape[1], "", object)
    for answer, own in marks.items():
        chosen[own == 1] += answer + separator
    chosen[(table == 0).all(axis=0)] = NONE_TICKED
    return Cells.of(np.array([text.removesuffix(separator) for text in chosen], object))


def _split(name: str) -> tuple[str, str] | None:
    found = next(filter(None, (heading.fullmatch(name) for heading in _HEADINGS)), None)
    return (found[1], found[2]) if found else None


def question_of(names: Sequence[str]) -> tuple[str, list[str]]:
    """What the columns' names share, and what tells them apart."""
    parts = list(filter(None, map(_split, names)))
    if len(parts) == len(names) and len({question for question, _ in parts}) == 1:
        return parts[0][0], [answer for _, answer in parts]
    shared = takewhile(lambda signs: len(set(signs)) == 1, zip(*names, strict=False))
    start = re.sub(r"[^\W_]+$", "", "".join(signs[0] for signs in shared))
    return start.rstrip("/_.:- "), [name.removeprefix(start) or name for name in names]


def ticks_named(question: str, columns: Iterable[Column]) -> list[Column]:
    """The columns that are headed as this question's answers, if they can all be ticks."""
    own = [each for each in columns if (_split(each.name) or "  ")[0] == question]
    # The text that goes with "other" stands among them.
    ticks = [each for each in own if marks_of(each, question_of([each.name])[1][0]) is not None]
    return ticks if len(ticks) >= max(len(own) - 1, 2) else []


def tick_sets(columns: Mapping[str, Column]) -> dict[str, list[Column]]:
    """The questions that seem to have only their 0/1 columns."""
    alike: dict[str, list[Column]] = {}
    for name, column in columns.items():
        if parts := _split(name):
            alike.setdefault(parts[0], []).append(column)
    found = {question: ticks_named(question, own) for question, own in alike.items()}
    return {question: own for question, own in found.items() if own and question not in columns}


def combined(name: str, ticks: Sequence[Column]) -> Column:
    answers = [each.replace(";", ",") for each in question_of([t.name for t in ticks])[1]]
    if len(set(map(fold, answers))) < len(answers):
        answers = [tick.name.replace(";", ",") for tick in ticks]
    marks = {a: required_marks(tick, a) for a, tick in zip(answers, ticks, strict=True)}
    table = np.array(list(marks.values()))
    is_empty = np.isnan(table)
    # Some programs leave an answer that is not ticked empty. Beside zeros, an empty cell is a gap.
    has_gap = is_empty.any(axis=0) & ~is_empty.all(axis=0) & (table == 0).any()
    cells = listed({a: np.where(has_gap, np.nan, own) for a, own in marks.items()}, _SEPARATOR)
    labels = (tick.notation.label for tick in ticks)
    notation = Notation(
        kind="multiple",
        separator=_SEPARATOR,
        labels=tuple((answer, answer) for answer in answers),
        real=tuple(answers),
        answers=tuple(pair for pair in zip(answers, labels, strict=True) if pair[1]),
        section=ticks[0].notation.section,
    )
    doubts = tuple(doubt for tick in ticks for doubt in tick.doubts if doubt.use == "any")
    made = Column(name, cells, notation, ticks[0].lines, inherited=doubts, is_derived=True)
    if not has_gap.any():
        return made
    said = note(
        "tick-gaps",
        "“{column}” is missing in {count} of its rows, where only some of its 0/1 columns are "
        "filled in.",
        rows=made.lines_of(has_gap),
        column=column_words(name),
        count=int(has_gap.sum()),
    )
    return made.remarked(said)
