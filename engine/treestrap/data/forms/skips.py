"""Whom a form's skip logic lets through. Only its everyday part is understood."""

import operator
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from treestrap.core.arrays import Bools, Floats, Texts
from treestrap.data.columns.cells import Cells, as_key
from treestrap.data.columns.meaning import BLANKS
from treestrap.data.columns.numerals import is_number, read_number

# XLSForm writes ${age} and selected(${help}, 'food'); REDCap writes [age] and [help(2)] = '1'.
_GRAMMAR = r"""
?either: both ("or"i both)*
?both: test ("and"i test)*
?test: value SIGN value -> compare
    | "selected" "(" value "," value ")" -> selected
    | "not" "(" either ")" -> opposite
    | "(" either ")"
value: /\$\{[^}]+\}/ -> question
    | /\[\w+\]/ -> question
    | /\[\w+\([\w.-]+\)\]/ -> tick
    | /'[^']*'|"[^"]*"|-?\d+(\.\d+)?/ -> literal
SIGN: /<=|>=|!=|<>|=|<|>/
%ignore /\s+/
"""
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_LONGEST = 2_000  # characters


class _UnknownError(Exception):
    """The condition needs what the export does not have, or what is not understood."""


@cache
def _parser() -> Any:
    from lark import Lark

    return Lark(_GRAMMAR, start="either", parser="lalr")


def holds(condition: str, answers: Mapping[str, Cells], size: int) -> Bools | None:
    """`answers` are each question's codes. None if the condition cannot be worked out."""
    from lark import LarkError

    if len(condition) > _LONGEST:
        return None
    try:
        return _holds(_parser().parse(condition), answers, size)
    except (LarkError, RecursionError, _UnknownError):
        return None


def _holds(node: Any, answers: Mapping[str, Cells], size: int) -> Bools:
    if node.data in ("either", "both", "opposite"):
        parts = np.array([_holds(child, answers, size) for child in node.children])
        if node.data == "opposite":
            return np.array(~parts[0])
        return np.array(parts.any(axis=0) if node.data == "either" else parts.all(axis=0))
    left = _texts(node.children[0], answers, size)
    right = _texts(node.children[-1], answers, size)
    if node.data == "selected":
        pairs = zip(left, right, strict=True)
        return np.array([code in chosen.split() for chosen, code in pairs])
    sign = str(node.children[1])
    if sign in _ORDERS:
        for side in (left, right):
            if (np.isnan(_numbers(side)) & (side != "")).any():  # such as dates
                raise _UnknownError
        return np.array(_ORDERS[sign](_numbers(left), _numbers(right)))
    is_same: Bools = (left == right) | (_numbers(left) == _numbers(right))
    return is_same if sign == "=" else ~is_same


def _texts(node: Any, answers: Mapping[str, Cells], size: int) -> Texts:
    token = str(node.children[0])
    if node.data == "literal":
        return np.full(size, as_key(token.strip("'\"")), object)
    name, _, code = token.strip("${}[])").partition("(")
    if name not in answers:
        raise _UnknownError
    texts = ["" if key in BLANKS else key for key in answers[name].keys]
    if node.data == "tick":
        texts = ["1" if code in text.split() else "0" for text in texts]
    return np.take(np.array(texts, object), answers[name].index)


def _numbers(texts: Texts) -> Floats:
    cells = Cells.of(texts)
    numbers = [read_number(text) if is_number(text) else np.nan for text in cells.texts]
    return np.take(numbers, cells.index)
