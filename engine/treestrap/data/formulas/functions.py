"""Every function that a formula can call."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.core.text import tr
from treestrap.data.columns.meaning import codes_by_name, fold
from treestrap.data.formulas import times
from treestrap.data.formulas.comparing import chose, place
from treestrap.data.formulas.syntax import MOST_SIGNS, Node
from treestrap.data.formulas.values import Kind, Reading, Value, in_the_same_words

OF_ONE: dict[str, Callable[[Floats], Floats]] = {
    "abs": np.abs, "log": np.log, "log10": np.log10, "exp": np.exp, "sqrt": np.sqrt,
    "floor": np.floor,
}  # fmt: skip


def _of_one(reading: Reading, node: Node, values: list[Value]) -> Value:
    numbers = reading.amounts(values[0])
    return reading.calculated(node, OF_ONE[node.word](numbers), numbers)


def _round(reading: Reading, node: Node, values: list[Value]) -> Value:
    """Halves go away from zero, as in a spreadsheet."""
    numbers, *digits = map(reading.amounts, values)
    if digits and (digits[0] % 1 > 0).any():
        raise reading.mistake(values[1].node, tr("It should be a whole number."))
    scale = 10.0 ** digits[0] if digits else 1.0
    size = reading.calculated(node, abs(numbers) * scale, numbers, *digits).data
    return reading.calculated(node, np.sign(numbers) * np.floor(size + 0.5) / scale, size)


def _sum(reading: Reading, node: Node, values: list[Value]) -> Value:
    terms = [reading.amounts(value) for value in values]
    total = reduce(np.add, terms)
    return reading.calculated(node, total / len(terms) if node.word == "mean" else total, total)


def _mean_answered(reading: Reading, node: Node, values: list[Value]) -> Value:
    total = reduce(np.add, (np.nan_to_num(reading.amounts(value)) for value in values))
    mean = total / _count(reading, node, values).data
    return reading.calculated(node, mean, mean)


def _extreme(reading: Reading, node: Node, values: list[Value]) -> Value:
    pick = np.minimum if node.word == "min" else np.maximum
    if any(value.kind == "date" for value in values):
        return Value("date", reduce(pick, map(reading.dates, values)), node)
    return Value("number", reduce(pick, map(reading.amounts, values)), node)


def _count(reading: Reading, node: Node, values: list[Value]) -> Value:
    return Value("number", np.sum([value.known for value in values], axis=0, dtype=float), node)


def _missing(reading: Reading, node: Node, values: list[Value]) -> Value:
    return Value("condition", 1.0 - values[0].known, node)


def _if(reading: Reading, node: Node, values: list[Value]) -> Value:
    test = reading.truth(values[0])
    kind, (then, otherwise), levels = alike(reading, values[1:])
    data = np.where(np.isnan(test), np.nan, np.where(test == 1, then, otherwise))
    return Value(kind, data, node, levels)


def _coalesce(reading: Reading, node: Node, values: list[Value]) -> Value:
    kind, (data, *others), levels = alike(reading, values)
    for other in others:
        data = np.where(np.isnan(data), other, data)
    return Value(kind, data, node, levels)


def _as_labelled(value: Value, beside: list[Value]) -> Value:
    """A text that is a code of a column beside it, or a label in another language."""
    for column in (each.column for each in beside):
        if value.text is None or column is None:
            continue
        if code := codes_by_name(column.notation).get(fold(value.text)):
            return replace(value, levels=(dict(column.notation.labels)[code],))
    return value


def alike(reading: Reading, values: list[Value]) -> tuple[Kind, list[Floats], tuple[str, ...]]:
    """Values that are to share a column, as one kind, with the levels of them all."""
    # A column with nothing in it, as in a round that lacks it, must not decide the kind.
    values = [
        v if v.column is None or v.known.any() else Value("missing", v.data, v.node) for v in values
    ]
    kinds = {value.kind for value in values} - {"missing"}
    if "date" in kinds:
        return "date", [reading.dates(value) for value in values], ()
    if "number" in kinds or any(reading.durations(value) is not None for value in values):
        return "number", [reading.amounts(value) for value in values], ()
    if "answers" not in kinds:
        return "condition" if kinds else "missing", [value.data for value in values], ()
    names: dict[str, str] = {}
    values = in_the_same_words([reading.answers(_as_labelled(each, values)) for each in values])
    for value in values:
        column = value.column
        if column is not None and column.notation.is_personal:
            raise reading.mistake(
                value.node, tr("A personal column can be tested, but not copied.")
            )
        if column is not None and column.kind in ("text", "multiple"):
            # A copy of an ID would not be known as one, and so would reach reports.
            reason = tr("IDs, free text and multiple choice can be tested, but not copied.")
            raise reading.mistake(value.node, reason)
        for level in value.levels:
            names.setdefault(fold(level), level)
    if names.keys() == {"no", "yes"}:
        names = dict(sorted(names.items()))  # as in every other condition
    places = {key: float(at) for at, key in enumerate(names)}
    data = [value.by_level([places[fold(level)] for level in value.levels]) for value in values]
    return "answers", data, tuple(names.values())


@dataclass(frozen=True)
class Function:
    run: Callable[[Reading, Node, list[Value]], Value]
    takes: str  # as it is shown between the brackets
    fewest: int = 1
    most: int = 1


_MANY = "a, b, …"
FUNCTIONS = {
    "if": Function(_if, tr("test, a, b"), 3, 3),
    "missing": Function(_missing, "x"),
    "coalesce": Function(_coalesce, _MANY, 2, MOST_SIGNS),
    "chose": Function(chose, tr('column, "answer"'), 2, 2),
    "place": Function(place, tr('column, "lowest", …, "highest"'), 3, MOST_SIGNS),
    **dict.fromkeys(("sum", "mean"), Function(_sum, _MANY, 1, MOST_SIGNS)),
    "mean_answered": Function(_mean_answered, _MANY, 1, MOST_SIGNS),
    **dict.fromkeys(("min", "max"), Function(_extreme, _MANY, 1, MOST_SIGNS)),
    "count": Function(_count, _MANY, 1, MOST_SIGNS),
    "round": Function(_round, tr("x, decimals"), 1, 2),
    **dict.fromkeys(OF_ONE, Function(_of_one, "x")),
    **dict.fromkeys(
        ("minutes", "hours", "days", "weeks"), Function(times.elapsed, tr("from, to"), 2, 2)
    ),
    **dict.fromkeys(("months", "years"), Function(times.completed, tr("from, to"), 2, 2)),
    **dict.fromkeys(("week", "month"), Function(times.period, tr("date"))),
    "year": Function(times.year, tr("date")),
}
# With one value these would pass for a summary of the column, which they are not.
ACROSS_COLUMNS = ("sum", "mean", "mean_answered", "min", "max")
