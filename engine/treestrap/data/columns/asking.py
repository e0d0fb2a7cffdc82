"""How a doubt about some of a column's values is put."""

from collections.abc import Sequence
from dataclasses import replace

from treestrap.core.messages import Message
from treestrap.core.text import in_rows, quoted
from treestrap.data.columns.doubts import Answer, Doubt, Use
from treestrap.data.columns.meaning import fold
from treestrap.data.columns.numerals import (
    is_number,
    number_text,
)
from treestrap.data.columns.values import Values

MISSING_FIRST: tuple[Answer, ...] = ("missing", "real")
_LONGEST_SHOWN = 40


def doubt_about(
    column: Values,
    values: Sequence[str],
    message: Message,
    answers: tuple[Answer, ...],
    suggested: Sequence[str] = (),
    use: Use = "any",
) -> Doubt:
    """The message can use {column}, {values}, {count} and {lines}."""
    held = column.holding(values)
    rows = column.lines_of(held)
    shown = {
        "column": column.name,
        "values": quoted((value[:_LONGEST_SHOWN] for value in values), 8),
        "count": int(held.sum()),
        "lines": in_rows(rows),
    }
    said = replace(message.with_values(**shown), rows=tuple(rows.tolist()))
    return Doubt(said, answers, column.name, tuple(values), tuple(suggested), use)


def not_called_real(column: Values, values: Sequence[str]) -> list[str]:
    """Without those that the user has called real, by their text, number or label."""
    if not column.notation.real:
        return list(values)
    real = {fold(value) for value in column.notation.real}
    real |= {
        number_text(column.number_of(text)) for text in column.notation.real if is_number(text)
    }
    for code, label in column.notation.labels:
        if real & {fold(code), fold(label)}:
            real |= {fold(code), fold(label)}
    return [value for value in values if fold(value) not in real]
