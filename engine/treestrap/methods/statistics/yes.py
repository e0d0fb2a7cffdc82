"""Which answer of a yes-or-no column is the yes."""

import numpy as np

from treestrap.core.arrays import Bools
from treestrap.core.messages import InputError
from treestrap.data.columns.answer_words import is_no, is_yes
from treestrap.data.columns.column import Column
from treestrap.methods.statistics.sample import Sample


def usual_level(column: Column) -> str | None:
    """None unless the column plainly holds a yes and a no: 1 and 2 could be either way round."""
    others = [level for level in column.levels if not is_no(level)]
    is_plain = len(others) == 1 and len(column.levels) <= 2 and is_yes(others[0])
    return others[0] if is_plain else None


def required_level(column: Column, level: str | None, option: str = "level") -> str:
    if level is None and (level := usual_level(column)) is None:
        raise InputError(
            "incomplete",
            "Choose which answer of “{column}” to count ({option}).",
            column=column.name,
            option=option,
        )
    return level


def cases_of(sample: Sample) -> tuple[str, Bools]:
    """The outcome's level that counts as yes, and who has it. Some must, and some must not."""
    column = sample.outcome
    yes = column.code_of(str(sample.request.level))
    is_case = column.codes[sample.people] == yes
    if is_case.all() or not is_case.any():
        raise InputError(
            "constant-outcome",
            "“{column}” counts the same for everyone, so there is nothing to tell apart.",
            column=column.name,
        )
    return column.levels[yes], is_case


def likeliest_level(column: Column) -> str | None:
    """To suggest: a word for yes; else the rarer of two answers, or the commonest of many."""
    if column.options:
        return next(iter(column.options))
    levels = column.levels
    counts = np.bincount(column.codes[column.known], minlength=len(levels))
    order = np.argsort(counts if len(levels) == 2 else -counts, kind="stable")
    ranked = sorted((levels[code] for code in order), key=lambda level: not is_yes(level))
    return next(iter(ranked), None)
