"""Which answer of a yes-or-no column is the yes."""

import numpy as np

from treestrap.data.column import Column

YES_WORDS = ("1", "yes", "y", "true", "positive")
_NO_WORDS = ("0", "no", "n", "false", "negative")


def neither_yes_nor_no(column: Column, level: str) -> list[str]:
    """The other answers of a column of words that holds a no, and in which `level` is a yes."""
    words = {each.casefold(): each for each in column.levels}
    if column.kind == "number" or level.casefold() not in YES_WORDS or not words.keys() & _NO_WORDS:
        return []
    return [each for word, each in words.items() if word not in (*YES_WORDS, *_NO_WORDS)]


def usual_level(column: Column) -> str | None:
    """None unless the column plainly holds a yes and a no: 1 and 2 could be either way round."""
    others = [level for level in column.levels if level.casefold() not in _NO_WORDS]
    is_plain = len(others) == 1 and len(column.levels) <= 2 and others[0].casefold() in YES_WORDS
    return others[0] if is_plain else None


def likeliest_level(column: Column) -> str | None:
    """To suggest: a word for yes; else the rarer of two answers, or the commonest of many."""
    levels = column.levels
    counts = np.bincount(column.codes[column.known], minlength=len(levels))
    order = np.argsort(counts if len(levels) == 2 else -counts, kind="stable")
    ranked = sorted((levels[code] for code in order), key=lambda s: s.casefold() not in YES_WORDS)
    return next(iter(ranked), None)
