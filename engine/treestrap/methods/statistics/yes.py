"""Which answer of a yes-or-no column is the yes."""

import numpy as np

from treestrap.data.columns.answer_words import is_no, is_yes
from treestrap.data.columns.column import Column


def usual_level(column: Column) -> str | None:
    """None unless the column plainly holds a yes and a no: 1 and 2 could be either way round."""
    others = [level for level in column.levels if not is_no(level)]
    is_plain = len(others) == 1 and len(column.levels) <= 2 and is_yes(others[0])
    return others[0] if is_plain else None


def likeliest_level(column: Column) -> str | None:
    """To suggest: a word for yes; else the rarer of two answers, or the commonest of many."""
    if column.options:
        return next(iter(column.options))
    levels = column.levels
    counts = np.bincount(column.codes[column.known], minlength=len(levels))
    order = np.argsort(counts if len(levels) == 2 else -counts, kind="stable")
    ranked = sorted((levels[code] for code in order), key=lambda level: not is_yes(level))
    return next(iter(ranked), None)
