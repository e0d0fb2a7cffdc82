"""What "not asked" can be counted as, where the skip itself implies the answer."""

from treestrap.data.columns.answer_words import is_no
from treestrap.data.columns.column import Column
from treestrap.data.columns.ticks import NONE_TICKED


def implied_answer(column: Column) -> str | None:
    """The column's way of saying no, if it has just one."""
    if column.kind == "number":
        return "0"
    if column.kind == "multiple":
        return NONE_TICKED
    noes = [label for _, label in column.notation.labels if is_no(label)]
    return noes[0] if len(noes) == 1 else None
