"""The options that say something of a column, as the steps that the window would record."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from treestrap.core.messages import InputError
from treestrap.data.columns.cells import written
from treestrap.data.steps import (
    Combine,
    CountEmpty,
    CountNegativeTime,
    DeclareMissing,
    DeclareReal,
    Label,
    ReadingStep,
    Replace,
    SetMarks,
    SetOrder,
    SetType,
    TakeAsItStands,
)
from treestrap.data.table import Table, find_name, missing_column
from treestrap.scripting.options import listed


def reading_steps(options: dict[str, Any], table: Table) -> list[ReadingStep]:
    def taken(option: str) -> Iterator[tuple[str, list[Any]]]:
        return _by_column(option, options.pop(option, None), table)

    steps: list[ReadingStep] = []
    for name, codes in taken("missing"):
        steps.append(DeclareMissing(columns=(name,), codes=_texts(codes)))
    for name, values in taken("real"):
        steps.append(DeclareReal(columns=(name,), values=_texts(values)))
    steps += _replacements(options.pop("replace", None), table)
    for name, sources in taken("numbers_from"):
        steps.append(SetMarks.parse(columns=name, numbers_from=sources[-1]))
    for name, rules in taken("empty"):
        steps.append(CountEmpty.parse(columns=name, empty=rules[-1]))
    steps += (TakeAsItStands(columns=(name,)) for name in listed(options.pop("as_is", None) or ()))
    for name, kinds in taken("type"):
        steps.append(SetType.parse(columns=name, kind=kinds[-1]))
    for name, order in taken("order"):
        steps.append(SetOrder(columns=(name,), order=_texts(order)))
    return steps


def time_steps(options: dict[str, Any], names: list[str], table: Table) -> list[CountNegativeTime]:
    """`names` has the columns that other options make too."""
    steps = []
    for name, rules in _by_column("negative_time", options.pop("negative_time", None), table):
        for start, _, rule in (str(each).rpartition(":") for each in rules):
            start = start and column_named(start, names, table)
            end = column_named(name, names, table)
            steps.append(CountNegativeTime.parse(columns=end, start=start, negative_time=rule))
    return steps


def combining_steps(options: dict[str, Any], table: Table) -> list[Combine]:
    steps = []
    for name, ticks in _by_column("combine", options.pop("combine", None), table):
        columns = [column_named(str(tick), table.all_names, table) for tick in ticks]
        steps.append(Combine.parse(name=name, columns=columns))
    return steps


def label_steps(options: dict[str, Any], names: list[str], table: Table) -> list[Label]:
    """`names` has the columns that other options make too."""
    return [
        Label.parse(columns=column_named(name, names, table), label=words[0])
        for name, words in _by_column("label", options.pop("label", None), table)
    ]


def column_named(name: str, names: list[str], table: Table) -> str:
    """As `names` spell it. Raises InputError if it is not among them."""
    if found := find_name(name, names):
        return found
    raise missing_column(name, table.name, names)


def _by_column(option: str, given: Any, table: Table) -> Iterator[tuple[str, list[Any]]]:
    """From {"age": [98, 99]}, or from "age=98,99" as the command line has it."""
    if isinstance(given, Mapping):
        yield from ((str(name), listed(values)) for name, values in given.items())
        return
    for text in map(str, listed(given or ())):
        # Both a name and a value may hold an equals sign.
        splits = [
            (text[: at.start()], text[at.end() :]) for at in re.finditer("(?<=.)=(?=.)", text)
        ]
        if not splits:
            raise InputError(
                "bad-option",
                "Write the option {option} as COLUMN=VALUE, not as {value}.",
                option=option,
                value=repr(given),
            )
        of_columns = [split for split in splits if find_name(split[0], table.all_names)]
        name, value = of_columns[-1] if of_columns else splits[0]
        is_one = option in ("replace", "label", "negative_time") or _is_cell(value, table, name)
        yield name, [value] if is_one else value.split(",")


def _is_cell(value: str, table: Table, name: str) -> bool:
    """Whether a value with a comma is one cell's text, rather than a list."""
    found = find_name(name, table.columns)
    if not found or "," not in value:
        return False
    column = table[found]
    texts = {*map(str.strip, column.written.texts), *dict(column.notation.labels).values()}
    return value in texts and not texts.issuperset(value.split(","))


def _texts(values: Iterable[Any]) -> tuple[str, ...]:
    return tuple(written(value).strip() for value in values)


def _replacements(given: Any, table: Table) -> Iterator[Replace]:
    """From {"load": {"TND": 0}}, or from "load=TND:0"."""
    for name, values in _by_column("replace", given, table):
        if isinstance(given, Mapping) and isinstance(own := given.get(name), Mapping):
            pairs = [_texts(pair) for pair in own.items()]
        else:
            pairs = [_texts(str(value).rsplit(":", 1)) for value in values]
        if not all(len(pair) == 2 and all(pair) for pair in pairs):
            raise InputError(
                "bad-option",
                "Write the option replace as COLUMN=OLD:NEW, not as {value}.",
                value=repr(given),
            )
        yield Replace.parse(columns=name, pairs=pairs)
