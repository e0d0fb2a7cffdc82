"""A time that ends before it starts may be a slip, or someone who came early."""

from collections.abc import Iterator

import numpy as np

from treestrap.core.arrays import Bools, Floats
from treestrap.core.messages import Message, warning
from treestrap.core.text import column_words, in_english, in_rows
from treestrap.data.columns.doubts import Answer, Doubt
from treestrap.data.formulas.syntax import Node, parse
from treestrap.data.formulas.values import Reading, Value
from treestrap.data.survey import RECRUITER, Survey

ANSWERS: dict[str, tuple[Answer, ...]] = {
    "negative-time": ("drop-negative", "keep-negative"),
    "often-negative": ("keep-negative", "drop-negative"),
}
_BOUNDS = ("<", "<=", ">", ">=", "max", "min")
_MOST_SLIPS = 0.2  # of the rows; more are likelier to be meant


def as_settled(reading: Reading, node: Node, times: Floats, is_negative: Bools) -> Value:
    """The user's answer is kept with the column that the time ends at, for each start."""
    named = [reading.columns[part.word] for part in node.walk() if part.kind == "column"]
    if named and not any(_heeds_sign(each, node) for each in parse(reading.formula).walk()):
        start, end = (each.name.removeprefix(RECRUITER) for each in (named[0], named[-1]))
        rules = dict(named[-1].notation.negative_times)
        rule = rules.get(start) or rules.get("")
        if rule == "missing":
            times = np.where(is_negative, np.nan, times)
        elif rule is None:
            reading.backwards[start, end] = is_negative | reading.backwards.get((start, end), False)
    return Value("number", times + 0.0, node)


def _heeds_sign(node: Node, time: Node) -> bool:
    """As days(a, b) < 0, max(days(a, b), 0) and abs(days(a, b)) do."""
    words = [each.word for each in time.walk()]
    has_time = any([each.word for each in part.walk()] == words for part in node.parts)
    has_zero = any(part.kind == "number" and float(part.word) == 0 for part in node.parts)
    return has_time and (node.word == "abs" or (node.word in _BOUNDS and has_zero))


def negative_time_doubts(survey: Survey, reading: Reading, result: Value) -> Iterator[Doubt]:
    """Rows that the formula itself leaves without a result need no answer."""
    for (start, end), is_negative in reading.backwards.items():
        if (rows := result.known & is_negative).any():
            are_slips = rows.sum() <= max(1, _MOST_SLIPS * result.known.sum())
            said = warning(
                "negative-time" if are_slips else "often-negative",
                "The time from “{start}” to “{column}” is negative in {count} of {total} rows "
                "({lines}): it ends before it starts.",
                rows=survey.lines(rows),
                start=column_words(start),
                column=end,
                count=int(rows.sum()),
                total=int(result.known.sum()),
                lines=in_rows(survey.lines(rows)),
            )
            yield negative_time_doubt(said)


def negative_time_doubt(said: Message) -> Doubt:
    end, start = (in_english(said.values[each]) for each in ("column", "start"))
    return Doubt(said, ANSWERS[said.code], end, (start,))
