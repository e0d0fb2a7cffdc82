"""A round that lacks a question has no result from a formula that needs it."""

from dataclasses import replace

import numpy as np

from treestrap.data.formulas.syntax import Node
from treestrap.data.formulas.values import Reading, Value
from treestrap.data.survey import Survey

_OF_GAPS = ("missing", "count")
_OF_SOME = ("if", "mean_answered")


def without_absent_rounds(survey: Survey, reading: Reading, result: Value) -> Value:
    """Or else coalesce(x, no) would make it 0%, and “x or y” 100%."""
    parts = list(result.node.walk())
    if survey.design.round not in survey.table.columns or not reading.columns:
        return result
    if any(part.kind == "function" and part.word in _OF_GAPS for part in parts):
        return result
    # Such a formula may be there to merge what the rounds asked under different names.
    needed = all if any(map(_can_do_without, parts)) else any
    rounds, data = survey.table[survey.design.round].codes, np.array(result.data)
    for code in np.unique(rounds):
        own = rounds == code
        if needed(not column.known[own].any() for column in reading.columns.values()):
            data[own] = np.nan
    return replace(result, data=data)


def _can_do_without(node: Node) -> bool:
    if node.kind != "function":
        return False
    with_columns = [part for part in node.parts if any(n.kind == "column" for n in part.walk())]
    return node.word in _OF_SOME or (node.word == "coalesce" and len(with_columns) > 1)
