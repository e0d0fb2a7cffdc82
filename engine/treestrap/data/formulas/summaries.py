"""A formula of summaries, such as mean(a) / median(b): what it sums up, and its arithmetic."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treestrap.core.messages import InputError
from treestrap.core.text import few, tr
from treestrap.data.columns.column import Column
from treestrap.data.formulas.evaluating import ARITHMETIC, numbers_in
from treestrap.data.formulas.functions import OF_ONE
from treestrap.data.formulas.syntax import Mistake, Node, parse
from treestrap.data.survey import Survey

# Each with what it takes between its brackets.
SUMMARIES = {
    **dict.fromkeys(("mean", "median", "sd", "var", "sum", "count"), ("x",)),
    "quantile": ("x", "0.9"),
    "cor": ("x", "y"),
}
MOST_SUMMARIES = 30
_SMOOTH: dict[str, Callable[[Any], Any]] = {
    **{name: OF_ONE[name] for name in ("log", "log10", "exp", "sqrt")},
    "abs": lambda x: np.where(np.real(x) < 0, -x, x),  # which, unlike np.abs, keeps a complex step
}


@dataclass(frozen=True)
class Summary:
    function: str
    columns: tuple[str, ...]  # a column's name, or the text of a formula for each row
    share: float = 0.5  # of a quantile


class Summaries:
    def __init__(self, survey: Survey, formula: str) -> None:
        """Raises InputError, and where it can a Mistake with its place."""
        if not formula.strip():
            raise InputError("no-formula", "Type a formula, such as mean(a) / median(b).")
        self.survey, self.formula, self.tree = survey, formula, parse(formula)
        self.columns: dict[str, Column] = {}  # the numbers that are summed up, by their names
        self.reads: dict[str, tuple[str, ...]] = {}  # the survey's columns behind each
        self._at: dict[Node, Summary] = {}
        self._read(self.tree)
        self.each = list(dict.fromkeys(self._at.values()))
        if not 0 < len(self.each) <= MOST_SUMMARIES:
            reason = tr(
                "It needs from 1 to {most} summaries, such as mean(x).", most=MOST_SUMMARIES
            )
            raise self._mistake(self.tree, reason)

    @cached_property
    def is_signed(self) -> bool:
        """Whether its value could be negative."""
        words = {node.word for node in self.tree.walk() if node.kind in ("operator", "function")}
        is_negative = any((column.numbers < 0).any() for column in self.columns.values())
        return is_negative or bool(words & {"-", "log", "log10", "cor"})

    def value(self, values: NDArray[Any]) -> NDArray[Any]:
        """`values` has a column for each summary."""
        return np.asarray(self._value(self.tree, values))

    def _value(self, node: Node, values: NDArray[Any]) -> Any:
        if node in self._at:
            return values[:, self.each.index(self._at[node])]
        if node.kind == "number":
            return float(node.word)
        parts = [self._value(part, values) for part in node.parts]
        if node.word == "()":
            return parts[0]
        if node.kind == "function":
            return _SMOOTH[node.word](parts[0])
        return ARITHMETIC[node.word](*parts if len(parts) > 1 else (0.0, *parts))

    def _read(self, node: Node) -> None:
        if node.kind == "function" and node.word in SUMMARIES:
            self._at[node] = self._summary(node)
            return
        if node.kind == "column":
            numbers_in(self.survey, self.formula, node)  # a name that is wrong is told first
            reason = tr("Sum this column up, as in mean({name}).", name=self._text(node))
            raise self._mistake(node, reason)
        if node.kind == "function" and (node.word not in _SMOOTH or len(node.parts) != 1):
            names = few([*SUMMARIES, *_SMOOTH], most=20)
            raise self._mistake(node, tr("Here the functions are {names}.", names=names))
        if node.kind not in ("number", "function") and not (
            node.kind == "operator" and node.word in ("()", *ARITHMETIC)
        ):
            reason = tr("A condition goes inside a summary, as in mean(age >= 18).")
            raise self._mistake(node, reason)
        for part in node.parts:
            self._read(part)

    def _summary(self, node: Node) -> Summary:
        takes = SUMMARIES[node.word]
        if len(node.parts) != len(takes):
            reason = tr("Write it as {name}({values}).", name=node.word, values=", ".join(takes))
            raise self._mistake(node, reason)
        if node.word == "count" and node.parts[0].kind != "column":
            reason = tr("To count those who meet a condition, add it up, as in sum(age >= 18).")
            raise self._mistake(node, reason)
        if node.word != "quantile":
            return Summary(node.word, tuple(map(self._column, node.parts)))
        share = node.parts[1]
        if share.kind != "number" or not 0 < float(share.word) < 1:
            raise self._mistake(share, tr("It should be a number between 0 and 1."))
        return Summary(node.word, (self._column(node.parts[0]),), float(share.word))

    def _column(self, node: Node) -> str:
        for inner in node.walk():
            if inner.kind == "function" and inner.word in SUMMARIES and len(inner.parts) == 1:
                raise self._mistake(inner, tr("One summary cannot stand inside another."))
        column = numbers_in(self.survey, self.formula, node)
        read = (self.survey.column(each.word).name for each in node.walk() if each.kind == "column")
        self.reads[column.name] = tuple(dict.fromkeys(read))
        if not self.reads[column.name]:
            raise self._mistake(node, tr("A column is needed here."))
        self.columns[column.name] = column
        return column.name

    def _text(self, node: Node) -> str:
        return self.formula[node.start : node.end]

    def _mistake(self, node: Node, reason: str) -> Mistake:
        return Mistake(self.formula, node.start, node.end, reason)
