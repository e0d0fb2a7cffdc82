"""Formulas written from choices, for those who will not type one."""

from collections.abc import Collection, Sequence

import numpy as np

from treestrap.core.messages import InputError
from treestrap.core.text import numeral
from treestrap.data.columns.answer_words import is_no, is_no_answer, is_yes
from treestrap.data.columns.column import Column
from treestrap.data.columns.meaning import fold
from treestrap.data.columns.numerals import number_text
from treestrap.data.columns.ordered_answers import scale_order
from treestrap.data.formulas.durations import minutes_in
from treestrap.data.formulas.spelling import written_name, written_text


def rule(column: Column, test: str, value: str) -> str:
    """`test` is a sign of comparison, "missing" or "answered"."""
    name = written_name(column.name)
    if test in ("missing", "answered"):
        return f"missing({name})" if test == "missing" else f"not missing({name})"
    if not (value := value.strip()):
        raise InputError("no-value", "Give a value for “{column}”.", column=column.name)
    if column.options:
        chosen = f"chose({name}, {written_text(value)})"
        return chosen if test == "=" else f"not {chosen}"
    is_amount = column.kind == "number" or (column.kind != "date" and test not in ("=", "<>"))
    if is_amount and np.isfinite(minutes_in(value)):
        return f"{name} {test} {value}"
    if is_amount and not value.startswith(("<", ">")) and np.isfinite(column.number_of(value)):
        return f"{name} {test} {number_text(column.number_of(value))}"
    return f"{name} {test} {written_text(value)}"


def call(function: str, *names: str) -> str:
    return f"{function}({', '.join(map(written_name, names))})"


def categories(rules: Sequence[tuple[str, str]], otherwise: str) -> str:
    """Each rule is a condition and its category. The first that holds decides."""
    if not all(name.strip() for _, name in rules):
        raise InputError("no-name", "Give each category a name.")
    formula = written_text(otherwise.strip()) if otherwise.strip() else "missing"
    for condition, name in reversed(rules):
        formula = f"if({condition}, {written_text(name.strip())}, {formula})"
    return formula


def score(
    items: Sequence[Column],
    turned: Collection[str] = (),
    ends: tuple[float, float] = (np.nan, np.nan),
    may_miss: int = 0,
    is_mean: bool = False,
) -> str:
    """`turned` items count backwards between the scale's `ends`.

    Someone who misses no more than `may_miss` items gets the mean of their others for each.
    """
    if len(items) < 2:
        raise InputError("few-items", "Tick two or more items.")
    scale = scale_of(items)
    terms = []
    for item in items:
        name = written_name(item.name)
        if _is_worded(item):
            name = f"place({name}, {', '.join(map(written_text, scale))})"
            if item.name in turned:
                name = f"{len(scale) + 1} - {name}"
        elif item.name in turned:
            _check_ends(item, *ends)
            name = f"{number_text(sum(ends))} - {name}"
        terms.append(name)
    listed = ", ".join(terms)
    if not may_miss:
        return f"mean({listed})" if is_mean else f"sum({listed})"
    mean = f"mean_answered({listed})"
    value = mean if is_mean else f"{mean} * {len(items)}"
    answered = call("count", *(item.name for item in items))
    return f"if({answered} >= {max(len(items) - may_miss, 1)}, {value}, missing)"


def _is_worded(item: Column) -> bool:
    """Whether its answers are a scale in words alone. Yes and no count as 1 and 0."""
    if item.kind != "category" or np.isfinite(item.numbers).any():
        return False
    return not all(is_yes(each) or is_no(each) or is_no_answer(each) for each in item.levels)


def scale_of(items: Sequence[Column]) -> list[str]:
    """The answers, from low to high, of those items that have no numbers."""
    worded = [item for item in items if _is_worded(item)]
    # A form also has the answers that nobody chose, which keep their places.
    given = (answer for item in worded for answer in (*item.notation.order, *item.levels))
    answers = list({fold(each): each for each in given if not is_no_answer(each)}.values())
    is_declared = all(item.notation.order for item in worded)
    if is_declared and len({item.notation.order for item in worded}) <= 1:
        return answers
    if not (scale := scale_order(answers)):
        raise InputError(
            "no-scale",
            "These items have words for answers. Select them under Columns, and give their "
            "answers one order first.",
        )
    return scale


def _check_ends(item: Column, low: float, high: float) -> None:
    """The ends are asked for, as the answers given need not reach them."""
    if not low < high:
        raise InputError("no-ends", "To reverse items, give the scale's lowest and highest answer.")
    is_beyond = (item.numbers < low) | (item.numbers > high)
    if is_beyond.any() and not any(doubt.use == "any" for doubt in item.doubts):
        raise InputError(
            "beyond-scale",
            "“{column}” has {value}, which lies outside that scale.",
            column=item.name,
            value=numeral(item.numbers[is_beyond][0], "g"),
        )
