"""From the text of a formula to its tree."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, Literal

from treestrap.core.messages import InputError, error
from treestrap.core.text import tr
from treestrap.data.formulas.durations import minutes_in

if TYPE_CHECKING:
    from lark import Lark, Token

MOST_SIGNS, MOST_DEPTH = 10_000, 120
BARE_NAME = r"[^\W\d]\w*"

_GRAMMAR = rf"""
?start: either
?either: both | either OR both -> binary
?both: denial | both AND denial -> binary
?denial: test | NOT denial -> unary
?test: terms | terms COMPARE terms -> binary
?terms: factors | terms PLUS factors -> binary
?factors: signed | factors TIMES signed -> binary
?signed: power | PLUS signed -> unary
?power: atom | atom POWER signed -> binary
?atom: (NUMBER | DURATION | TEXT | BRACKETED | NAME) -> single
    | NAME OPEN (either (_COMMA either)*)? CLOSE -> call
    | OPEN either CLOSE -> group

OR.2: /or\b/i
AND.2: /and\b/i
NOT.2: /not\b/i
COMPARE: /<=|>=|<>|!=|==|[=<>≤≥≠]/
PLUS: /[-+−]/
TIMES: /[*×÷]/ | "/"
POWER: "^"
OPEN: "("
CLOSE: ")"
_COMMA: ","
DURATION.2: /[0-9]+:[0-5][0-9](:[0-5][0-9])?/
NUMBER: /([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?/
TEXT: /"([^"]|"")*"|“[^”]*”/
BRACKETED: /\[([^\]]|\]\])+\]/
NAME: /{BARE_NAME}/
%ignore /\s+/
"""
_USUAL_SIGNS = {
    "==": "=", "!=": "<>", "≠": "<>", "≤": "<=", "≥": ">=", "−": "-", "×": "*", "÷": "/",
}  # fmt: skip


@dataclass(frozen=True)
class Node:
    kind: Literal["number", "text", "column", "missing", "operator", "function"]
    word: str  # the digits, the text, the name or the sign
    start: int  # where it stands in the formula
    end: int
    parts: tuple["Node", ...] = ()
    depth: int = 1

    def walk(self) -> Iterator["Node"]:
        """Itself and all within it, from left to right."""
        yield self
        for part in self.parts:
            yield from part.walk()


class Mistake(InputError):
    """Something wrong at one place in a formula."""

    def __init__(self, formula: str, start: int, end: int, reason: str) -> None:
        self.start, self.end = start, end
        message = error(
            "bad-formula",
            "{reason} See “{value}”, at character {place} of the formula.",
            reason=reason,
            value=formula[start:end][:60],
            place=start + 1,
        )
        super().__init__(message)


class _Builder:
    """The parser calls the method that each rule of the grammar names."""

    def single(self, found: list["Token"]) -> Node:
        token = found[0]
        text, place = str(token), _place(token)
        if token.type == "NUMBER":
            return Node("number", text, *place)
        if token.type == "DURATION":
            return Node("number", str(minutes_in(text)), *place)
        if token.type == "TEXT":
            return Node("text", text[1:-1].replace('""', '"'), *place)
        if token.type == "BRACKETED":
            return Node("column", text[1:-1].replace("]]", "]"), *place)
        if text.lower() in ("yes", "no"):
            return Node("text", text.lower(), *place)
        return Node("missing" if text.lower() == "missing" else "column", text, *place)

    def unary(self, found: list[Any]) -> Node:
        sign, part = found
        return _above(Node("operator", _sign(sign), _place(sign)[0], part.end), part)

    def binary(self, found: list[Any]) -> Node:
        left, sign, right = found
        return _above(Node("operator", _sign(sign), left.start, right.end), left, right)

    def call(self, found: list[Any]) -> Node:
        name, _, *parts, close = found
        return _above(Node("function", name.lower(), _place(name)[0], _place(close)[1]), *parts)

    def group(self, found: list[Any]) -> Node:
        opening, inner, close = found
        return _above(Node("operator", "()", _place(opening)[0], _place(close)[1]), inner)


def _place(token: "Token") -> tuple[int, int]:
    return token.start_pos or 0, token.end_pos or 0


def _sign(token: "Token") -> str:
    return _USUAL_SIGNS.get(str(token), token.lower())


def _above(node: Node, *parts: Node) -> Node:
    depth = 1 + max((part.depth for part in parts), default=0)
    if depth > MOST_DEPTH:
        raise InputError(
            "formula-too-deep",
            "The formula has more than {most} parts within each other. Use sum(…) for many "
            "terms, or make some of it a column of its own.",
            most=MOST_DEPTH,
        )
    return replace(node, parts=parts, depth=depth)


@cache
def _parser() -> "Lark":
    from lark import Lark  # most studies have no formula, and start sooner without it

    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_Builder())


@lru_cache(256)
def parse(formula: str) -> Node:
    """Raises InputError, and where it can a Mistake with its place."""
    from lark import UnexpectedCharacters, UnexpectedToken

    if not formula.strip():
        raise InputError("no-formula", "Type a formula, such as age >= 18.")
    if len(formula) > MOST_SIGNS:
        raise InputError(
            "formula-too-long", "A formula can have at most {most} characters.", most=MOST_SIGNS
        )
    try:
        tree: Any = _parser().parse(formula)
    except UnexpectedCharacters as problem:
        at = problem.pos_in_stream or 0
        raise Mistake(formula, at, at + 1, _about_sign(formula[at])) from None
    except UnexpectedToken as problem:
        reason = _about_token(problem.token.type, "CLOSE" in problem.expected)
        raise Mistake(formula, *_place(problem.token), reason) from None
    assert isinstance(tree, Node)
    return tree


def _about_sign(sign: str) -> str:
    if sign in '"“':
        return tr("The text lacks its closing quote.")
    if sign == "[":
        return tr("The column's name lacks its closing square bracket.")
    if sign == "'":
        return tr("Text goes in double quotes.")
    if sign in "&|":
        return tr("Join conditions with the words “and” and “or”.")
    return tr("This sign has no meaning here. A name that has it goes in square brackets.")


def _about_token(kind: str, could_close: bool) -> str:
    if kind == "$END":
        return tr("A bracket is not closed.") if could_close else tr("The formula ends too soon.")
    if kind == "COMPARE":
        return tr("A comparison has one value on each side. Join two comparisons with “and”.")
    if kind == "NAME":
        return tr("A sign is missing before this. A name with spaces goes in square brackets.")
    if kind == "_COMMA":
        return tr("A comma only parts a function's values. Decimals are written with a point.")
    return tr("This does not belong here.")
