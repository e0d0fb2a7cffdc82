"""Who was never asked a question, and so is not missing from it."""

import numpy as np

from treestrap.core.arrays import Bools
from treestrap.data.columns.column import Column
from treestrap.data.survey import Survey

_MOST_ANSWERS = 20  # of a question that leads to a skip
_CHANCE = 1e-6  # small, as every earlier column is tried


def skipped(survey: Survey, column: Column) -> Bools:
    """As the form says. Without one, those whose answer to an earlier question always skips it."""
    if column.not_asked.any():
        return column.not_asked
    blank, best = ~column.known, np.zeros(len(column), bool)
    for earlier in survey.table.columns.values():
        if earlier.name == column.name:
            break
        cells = earlier.written
        if len(cells.texts) > _MOST_ANSWERS:
            continue
        closed = (np.bincount(cells.index, column.known) == 0)[cells.index]
        # Two questions that people leave out together show no skip, so blanks are no evidence.
        is_rule = blank.mean() ** (closed & earlier.known).sum() < _CHANCE
        if is_rule and closed.sum() > best.sum():
            best = closed
    return best
