"""Writing a formula's names and texts, following a renaming, and putting a condition in words."""

import re
from collections.abc import Collection

from treestrap.core.messages import InputError
from treestrap.core.text import Text, answer_words, bare, column_words, joined, later, tr
from treestrap.data.columns.answer_words import YES
from treestrap.data.formulas.syntax import BARE_NAME, Node, parse
from treestrap.data.survey import RECRUITER, Survey
from treestrap.data.table import find_name

_RESERVED = ("and", "or", "not", "yes", "no", "missing")
_LIMITS = {
    "<": later("{column} is below {limit}"),
    "<=": later("{column} is at most {limit}"),
    ">": later("{column} is above {limit}"),
    ">=": later("{column} is at least {limit}"),
}


def written_name(name: str) -> str:
    if re.fullmatch(BARE_NAME, name) and name.lower() not in _RESERVED:
        return name
    return "[" + name.replace("]", "]]") + "]"


def written_text(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _mentions(formula: str, kind: str = "column") -> list[Node]:
    """A formula that cannot be parsed mentions nothing. Its mistake shows once it is used."""
    try:
        return [node for node in parse(formula).walk() if node.kind == kind]
    except InputError:
        return []


def columns_in(formula: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(node.word for node in _mentions(formula)))


def functions_in(formula: str) -> set[str]:
    return {node.word for node in _mentions(formula, "function")}


def reads_any(formula: str, names: Collection[str]) -> bool:
    """A formula that cannot be parsed may hold anything."""
    try:
        parse(formula)
    except InputError:
        return bool(names)
    read = (name.replace(RECRUITER, "") for name in columns_in(formula))
    return any(find_name(name, names) for name in read)


def with_renamed(formula: str, old: str, new: str) -> str:
    """Also inside [recruiter:age]. Texts and functions of the same name stay as they are."""
    for node in reversed(_mentions(formula)):
        if found := re.fullmatch(rf"((?:{RECRUITER})*){re.escape(old)}", node.word):
            formula = formula[: node.start] + written_name(found[1] + new) + formula[node.end :]
    return formula


def as_survey_spells(survey: Survey, formula: str) -> str:
    """A name is found whatever its capitals, but only its exact spelling follows a renaming."""
    for name in filter(survey.has, columns_in(formula)):
        if (exact := survey.column(name).name) != name:
            formula = with_renamed(formula, name, exact)
    return formula


def in_words(condition: str, is_among_others: bool = False) -> str:
    """As a sentence has it. What has no plainer wording stays as it was typed."""
    try:
        tree = parse(condition)
    except InputError:
        return condition
    words = _worded(tree, condition)
    is_either = (tree.kind, tree.word) == ("operator", "or")
    return tr("({condition})", condition=words) if is_either and is_among_others else words


def said_yes_to(condition: str) -> list[str]:
    """The columns, if the condition is just that each has a plain yes."""
    try:
        return _with_a_yes(parse(condition))
    except InputError:
        return []


def _with_a_yes(tree: Node) -> list[str]:
    if (tree.kind, tree.word) == ("operator", "and"):
        first, last = map(_with_a_yes, tree.parts)
        return first + last if first and last else []
    if tree.word == "=" and [part.kind for part in tree.parts] == ["column", "text"]:
        name, answer = (part.word for part in tree.parts)
        return [name] if answer.isalpha() and answer.casefold() in YES else []
    return [tree.word] if tree.kind == "column" else []


def _worded(node: Node, formula: str) -> str:
    if node.kind == "column":
        return tr("{column} is “{level}”", column=bare(column_words(node.word)), level=tr("yes"))
    if node.kind == "operator" and node.word in ("and", "or"):
        first, last = (_worded(part, formula) for part in node.parts)
        if node.word == "and":
            return tr("{first} and {last}", first=first, last=last)
        return tr("{first} or {last}", first=first, last=last)
    if [part.kind for part in node.parts] == ["column", "text"]:
        name, answer = (part.word for part in node.parts)
        column, level = bare(column_words(name)), answer_words(name, answer)
        if node.word == "=":
            return tr("{column} is “{level}”", column=column, level=level)
        if node.word == "<>":
            return tr("{column} is not “{level}”", column=column, level=level)
    if [part.kind for part in node.parts] == ["column", "number"] and node.word in _LIMITS:
        name, digits = (part.word for part in node.parts)
        values = {"column": bare(column_words(name)), "limit": Text("numeral", digits)}
        return Text("phrase", _LIMITS[node.word], values)
    if node.word == "chose" and [part.kind for part in node.parts] == ["column", "text"]:
        name, answer = (part.word for part in node.parts)
        column, level = bare(column_words(name)), answer_words(name, answer)
        return tr("{column} includes “{level}”", column=column, level=level)
    return _with_labels(node, formula)


def _with_labels(node: Node, formula: str) -> str:
    """As it was typed, but that a column with a label goes by it."""
    pieces, done = [], node.start
    for each in node.walk():
        if each.kind == "column":
            pieces += [formula[done : each.start], column_words(each.word)]
            done = each.end
    return joined("", [*pieces, formula[done : node.end]])
