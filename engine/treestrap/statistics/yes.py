"""Which answer of a yes-or-no column is the yes."""

from treestrap.data.column import Column

YES_WORDS = ("1", "yes", "y", "true", "positive")
_NO_WORDS = ("0", "no", "n", "false", "negative")


def usual_level(column: Column) -> str | None:
    """None unless the column plainly holds a yes and a no: 1 and 2 could be either way round."""
    others = [level for level in column.levels if level.casefold() not in _NO_WORDS]
    is_plain = len(others) == 1 and len(column.levels) <= 2 and others[0].casefold() in YES_WORDS
    return others[0] if is_plain else None
