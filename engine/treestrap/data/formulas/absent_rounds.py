"""A round that lacks a question has no result from a formula that needs it."""

from dataclasses import replace

import numpy as np

from treestrap.core.arrays import Bools
from treestrap.data.formulas.syntax import Node
from treestrap.data.formulas.values import Reading, Value
from treestrap.data.survey import Survey

_OF_GAPS = ("missing", "count")


def without_absent_rounds(survey: Survey, reading: Reading, result: Value) -> Value:
    """Or else coalesce(x, no) would make it 0%, and “x or y” 100%."""
    if survey.design.round not in survey.table.columns:
        return result
    if any(part.kind == "function" and part.word in _OF_GAPS for part in result.node.walk()):
        return result
    rounds, data = survey.table[survey.design.round].codes, np.array(result.data)
    for code in np.unique(rounds):
        if _needs_what_is_absent(reading, result, rounds == code):
            data[rounds == code] = np.nan
    return replace(result, data=data)


def _needs_what_is_absent(reading: Reading, result: Value, own: Bools) -> bool:
    """A formula may also be there to merge what the rounds asked under different names."""
    absent = {name for name, column in reading.columns.items() if not column.known[own].any()}
    if not absent:
        return False
    present = [column.known for name, column in reading.columns.items() if name not in absent]
    if not present or (np.logical_and.reduce([own, *present]) & ~result.known).any():
        return True
    return _fills_up(result.node, absent)


def _fills_up(node: Node, absent: set[str]) -> bool:
    """Whether it puts one fixed answer wherever these columns leave a gap."""
    if (node.kind, node.word) != ("function", "coalesce"):
        return False
    read = [{each.word for each in part.walk() if each.kind == "column"} for part in node.parts]
    joins_others = any(each.word in ("or", "if", "coalesce") for each in node.parts[0].walk())
    return not any(read[1:]) and bool(read[0] & absent) and not joins_others
