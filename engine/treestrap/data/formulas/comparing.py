"""Comparisons of numbers, dates and answers."""

import operator
import re
from contextlib import suppress

import numpy as np

from treestrap.core.arrays import Bools, Floats
from treestrap.core.messages import InputError
from treestrap.core.text import few, tr
from treestrap.data.columns.column import Column
from treestrap.data.columns.meaning import fold
from treestrap.data.columns.numerals import is_number, read_number
from treestrap.data.formulas.syntax import Node
from treestrap.data.formulas.values import (
    NO_YES,
    Reading,
    Value,
    condition,
    in_the_same_words,
    is_unsettled,
)

_BAND = re.compile(r"\d ?(-|–|to|à|a) ?\d|\d ?\+|[<>≤≥] ?\d")
TESTS = {
    "=": operator.eq, "<>": operator.ne,
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip


def compared(reading: Reading, node: Node, left: Value, right: Value) -> Value:
    for side in (left, right):
        if side.kind == "missing":
            raise reading.mistake(node, tr("To find missing values, write missing(column)."))
        if side.column is not None and side.column.kind == "multiple":
            reason = tr('This column is multiple choice, so write chose(column, "answer").')
            raise reading.mistake(side.node, reason)
    if "date" in (left.kind, right.kind):
        return _of_dates(node, reading.dates(left), reading.dates(right))
    if node.word in ("=", "<>") and (same := _same_answer(reading, left, right)) is not None:
        return condition(node, same if node.word == "=" else ~same, left.known & right.known)
    return _of_numbers(reading, node, left, right)


def _of_dates(node: Node, first: Floats, second: Floats) -> Value:
    known = ~np.isnan(first + second)
    if not (first[known] % 1).any() or not (second[known] % 1).any():
        first, second = np.floor(first), np.floor(second)  # a day holds all its times
    return condition(node, TESTS[node.word](first, second), known)


def _of_numbers(reading: Reading, node: Node, left: Value, right: Value) -> Value:
    test, sides = TESTS[node.word], (left, right)
    first, second = reading.numbers(left), reading.numbers(right)
    columns = [side.column for side in sides if side.column is not None]
    if banded := [side for side in sides if side.column is not None and _has_bands(side.column)]:
        reason = tr("Its numbers are only codes for bands. Compare it with its answers.")
        raise reading.mistake(banded[0].node, reason)
    holds, is_open = test(first, second), np.zeros(reading.size, bool)
    if any(column.limits for column in columns):
        # <40 is below 1,000, but may or may not be below 30.
        (least, most), (low, high) = _limits(left, first), _limits(right, second)
        is_open = test(least, high) != test(most, low)
        if node.word in ("=", "<>"):
            is_open = (least <= high) & (low <= most) & ((least < most) | (low < high))
        holds = np.where(is_open, holds, test(least, high))
    known = ~np.isnan(first + second)
    for column in columns:
        for doubt in column.doubts:
            matters = doubt.use == "amounts"
            if doubt.code == "limit-values":
                matters = bool((is_open & known & column.holding(doubt.values)).any())
            if matters:
                reading.wait_for([doubt])
    return condition(node, holds, known)


def _limits(value: Value, numbers: Floats) -> tuple[Floats, Floats]:
    limits = None if value.column is None else value.column.limits
    return limits or (numbers, numbers)


def _same_answer(reading: Reading, left: Value, right: Value) -> Bools | None:
    """None where the two are to be compared as numbers."""
    if left.node.kind in ("text", "number"):
        left, right = right, left
    if right.text is not None:
        return _has_answer(reading, left, right)
    if right.node.kind == "number" and left.kind == "answers" and left.column is not None:
        return _has_code(reading, left, right)
    kinds = {left.kind, right.kind}
    if kinds != {"answers"}:
        return None
    places: dict[str, float] = {}
    first, second = (
        side.by_level([places.setdefault(fold(level), len(places)) for level in side.levels])
        for side in in_the_same_words([left, right])
    )
    return np.equal(first, second)


def _has_code(reading: Reading, value: Value, number: Value) -> Bools | None:
    """A category is found by its code, whatever words stand beside the codes."""
    column = value.column
    assert column is not None
    if np.isnan(column.numbers).all():
        return None
    reading.wait_for([doubt for doubt in column.doubts if doubt.code == "numerals-as-labels"])
    is_it = np.equal(column.numbers, number.data)
    codes = [read_number(code) for code, _ in column.notation.labels if is_number(code)]
    if codes and not is_it.any() and float(number.node.word) not in codes:
        reason = tr("The answers here are {levels}.", levels=few(column.levels))
        raise reading.mistake(number.node, reason)
    return is_it


def _has_bands(column: Column) -> bool:
    """Labels such as 15-19 and 35+, whose codes are no ages."""
    labels = column.notation.labels
    bands = [label for _, label in labels if _BAND.search(label)]
    is_open = column.kind == "category" and not column.notation.numbers_from
    return is_open and 2 * len(bands) >= max(len(labels), 3)


def _has_answer(reading: Reading, value: Value, answer: Value) -> Bools:
    text, column = str(answer.text), value.column
    if text in NO_YES and value.kind == "answers":
        text = in_the_same_words([value, answer])[1].levels[0]
    if column is None:
        value = reading.answers(value)
        if fold(text) not in map(fold, value.levels):
            reason = tr("The answers here are {levels}.", levels=few(value.levels))
            raise reading.mistake(answer.node, reason)
        return np.equal(value.by_level([fold(each) == fold(text) for each in value.levels]), 1)
    try:
        return np.isin(column.codes, column.codes_with(text))
    except InputError as problem:
        # An answer that nobody gave is a slip of the pen, unless the column provides for it.
        notation = column.notation
        provided = {*notation.order, *(name for pair in notation.labels for name in pair)}
        if set(map(fold, column.levels)) <= set(NO_YES):
            provided |= set(NO_YES)
        if fold(text) in set(map(fold, provided)) - set(map(fold, notation.missing)):
            return np.zeros(reading.size, bool)
        may_be_ids = column.kind == "text" or column.notation.is_personal
        reason = tr("No row has that value.") if may_be_ids else problem.message.text
        raise reading.mistake(answer.node, reason) from None


def chose(reading: Reading, node: Node, values: list[Value]) -> Value:
    value, answer = values
    column = value.column
    if column is None or answer.text is None:
        raise reading.mistake(node, tr('Write it as chose(column, "answer").'))
    if not column.options:
        if any(doubt.code == "several-answers" for doubt in column.doubts):
            return Value("condition", np.full(reading.size, np.nan), node)
        # Otherwise only those who chose nothing else would count.
        word = fold(answer.text)
        within = re.compile(rf"(?<!\w){re.escape(word)}(?!\w)")
        is_listed = any(fold(each) != word and within.search(fold(each)) for each in column.levels)
        if is_listed and not is_unsettled(value):
            reason = tr("This column is not read as multiple choice. Change its type first.")
            raise reading.mistake(value.node, reason)
    return condition(node, _has_answer(reading, value, answer), value.known)


def place(reading: Reading, node: Node, values: list[Value]) -> Value:
    """1 for the first answer listed, 2 for the second, and so on."""
    value, *answers = values
    column = value.column
    if column is None or column.kind != "category" or any(each.text is None for each in answers):
        raise reading.mistake(node, tr('Write it as place(column, "lowest", …, "highest").'))
    places = np.full(len(column.levels), np.nan)
    for number, answer in enumerate(answers, 1):
        with suppress(InputError):  # a step of the scale that nobody chose
            places[column.code_of(str(answer.text))] = number
    # So a slip of the pen shows too, wherever it would matter.
    if np.isnan(places).any() and not is_unsettled(value):
        unlisted = column.levels[int(np.isnan(places).argmax())]
        raise reading.mistake(node, tr("The answer “{answer}” is not listed.", answer=unlisted))
    return Value("number", value.by_level(places.tolist()), node)
