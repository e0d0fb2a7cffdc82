"""A formula, worked out for all rows at once, as a new column."""

from collections.abc import Iterator
from difflib import get_close_matches

import numpy as np
import pandas as pd

from treestrap.core.messages import InputError, Message, warning
from treestrap.core.text import few, tr
from treestrap.data.columns.cells import Cells, Data
from treestrap.data.columns.column import Column
from treestrap.data.columns.dates import date_text
from treestrap.data.columns.notation import Notation
from treestrap.data.formulas.absent_rounds import without_absent_rounds
from treestrap.data.formulas.comparing import TESTS, compared
from treestrap.data.formulas.functions import ACROSS_COLUMNS, FUNCTIONS, alike
from treestrap.data.formulas.spelling import written_name
from treestrap.data.formulas.syntax import Node, parse
from treestrap.data.formulas.times import passes_midnight
from treestrap.data.formulas.values import NO_YES, Reading, Value, of_column
from treestrap.data.formulas.waiting import ABOUT_GAPS, left_open, wait_for_answers
from treestrap.data.survey import Survey

ARITHMETIC = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power}


def computed(survey: Survey, formula: str, name: str, is_condition: bool = False) -> Column:
    """It inherits what is said of the columns that it reads, and what is open about them."""
    tree, reading = parse(formula), Reading(formula, len(survey))
    with np.errstate(all="ignore"):
        value = _value(survey, reading, tree)
        if is_condition:
            value = Value("condition", reading.truth(value), tree)
        wait_for_answers(survey, reading, [value])
        kind, (data,), levels = alike(reading, [value])
    value = Value(kind, data, tree, NO_YES if kind == "condition" else levels)
    return _as_column(survey, reading, without_absent_rounds(survey, reading, value), name)


def numbers_in(survey: Survey, formula: str, node: Node) -> Column:
    """One part of a formula, as a column that is named by its text. A yes counts as 1."""
    reading = Reading(formula, len(survey))
    with np.errstate(all="ignore"):
        found = _value(survey, reading, node)
        value = Value("number", reading.amounts(found), node)
    if found.column is not None and found.column.kind == "number":
        return found.column
    name = formula[node.start : node.end]
    while survey.has(name):  # it must not stand in for a column of the survey's own
        name = f"({name})"
    return _as_column(survey, reading, value, name)


def _as_column(survey: Survey, reading: Reading, value: Value, name: str) -> Column:
    cells, notation = _stored(value)
    messages = (*reading.messages, *_cautions(survey, reading, value, name))
    return Column(
        name,
        cells,
        notation,
        survey.table.lines,
        tuple(dict.fromkeys(messages)),
        left_open(survey, reading, value),
        is_derived=True,
    )


def _value(survey: Survey, reading: Reading, node: Node) -> Value:
    if node.kind == "number":
        if not np.isfinite(float(node.word)):
            raise reading.mistake(node, tr("It should be a finite number."))
        return Value("number", np.broadcast_to(float(node.word), reading.size), node)
    if node.kind == "missing" or (node.kind == "text" and not node.word.strip()):
        return Value("missing", np.broadcast_to(np.nan, reading.size), node)
    if node.kind == "text":
        return Value("answers", np.broadcast_to(0.0, reading.size), node, (node.word.strip(),))
    if node.kind == "column":
        return _column(survey, reading, node)
    if node.kind == "function":
        _check_call(reading, node)
    values = [_value(survey, reading, part) for part in node.parts]
    if node.word not in ABOUT_GAPS:
        wait_for_answers(survey, reading, values)
    if node.kind == "function":
        return FUNCTIONS[node.word].run(reading, node, values)
    return _operated(reading, node, values)


def _column(survey: Survey, reading: Reading, node: Node) -> Value:
    try:
        column = survey.column(node.word)
    except InputError as problem:
        reason: str = problem.message.text
        # Without its brackets, mood/phq1 is one column divided by another.
        rest = reading.formula[node.start :]
        if meant := [name for name in survey.table.columns if name and rest.startswith(name)]:
            longest = max(meant, key=len)
            if len(longest) > len(node.word):
                reason = tr("Write this column's name as {name}.", name=written_name(longest))
        raise reading.mistake(node, reason) from None
    reading.wait_for([doubt for doubt in column.doubts if doubt.use == "any"])
    reading.messages += column.messages
    reading.columns[node.word] = column
    return of_column(column, node)


def _check_call(reading: Reading, node: Node) -> None:
    function = FUNCTIONS.get(node.word)
    if function is None:
        names = dict.fromkeys([*get_close_matches(node.word, FUNCTIONS), *FUNCTIONS])
        reason = tr("There is no such function. There are {names}.", names=few(names, 8))
        raise reading.mistake(node, reason)
    if not function.fewest <= len(node.parts) <= function.most:
        reason = tr("Write it as {name}({values}).", name=node.word, values=function.takes)
        raise reading.mistake(node, reason)
    if node.word in ACROSS_COLUMNS and len(node.parts) == 1:
        reason = tr("This function works across the columns of each row, so it needs two or more.")
        raise reading.mistake(node, reason)


def _operated(reading: Reading, node: Node, values: list[Value]) -> Value:
    sign = node.word
    if sign == "()":
        return values[0]
    if sign in TESTS:
        return compared(reading, node, *values)
    if sign == "not":
        return Value("condition", 1 - reading.truth(values[0]), node)
    if sign in ("and", "or"):
        # One no settles an "and", and one yes an "or", even if the other side is missing.
        first, second = map(reading.truth, values)
        decisive = float(sign == "or")
        is_settled = (first == decisive) | (second == decisive)
        return Value("condition", np.where(is_settled, decisive, first * second), node)
    numbers = [reading.amounts(value) for value in values]
    if len(numbers) == 1:
        return Value("number", ARITHMETIC[sign](0.0, numbers[0]), node)
    result = ARITHMETIC[sign](*numbers)
    if sign == "-" and passes_midnight(reading, *values):
        raise reading.mistake(node, tr("Some of these times pass midnight. Use minutes(from, to)."))
    if sign == "^":  # NumPy takes missing ^ 0 for 1
        result[np.isnan(numbers[0] + numbers[1])] = np.nan
    return reading.calculated(node, result, *numbers)


def _stored(value: Value) -> tuple[Data, Notation]:
    if value.kind in ("number", "missing"):
        return np.array(value.data), Notation(kind="number")
    if value.kind == "date":
        codes, days = pd.factorize(np.array(value.data))
        texts = [date_text(day) for day in days.tolist()]
        return Cells(codes, np.array([*texts, ""], object)), Notation(kind="date")
    codes = np.nan_to_num(value.data, nan=-1).astype(np.intp)
    notation = Notation(kind="category", order=value.levels, real=value.levels)
    return Cells(codes, np.array([*value.levels, ""], object)), notation


def _cautions(survey: Survey, reading: Reading, value: Value, name: str) -> Iterator[Message]:
    if (undefined := ~value.known & reading.undefined).any():
        yield warning(
            "formula-undefined",
            "“{column}” is missing in {count} of its rows, where its formula has no result, as "
            "when it divides by zero or takes the logarithm of zero.",
            rows=survey.lines(undefined),
            column=name,
            count=int(undefined.sum()),
        )
