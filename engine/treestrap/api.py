"""Treestrap from Python. The command line uses these too."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from os import PathLike, fspath
from typing import Any, Self, TypeVar

import pandas as pd

from treestrap.analysis import Analysis
from treestrap.bootstrap.result import Result
from treestrap.bootstrap.run import running
from treestrap.data.cells import written
from treestrap.data.choices import Choices
from treestrap.data.read import Source, adding, from_frame, reading
from treestrap.data.readers.rounds import ROUND
from treestrap.data.steps import DeclareMissing, SetType
from treestrap.data.table import Table, find_name, missing_column
from treestrap.links.design import Design
from treestrap.messages import InputError, Message
from treestrap.spec import Spec
from treestrap.study import Study
from treestrap.survey import Survey
from treestrap.work import finish

Data = str | PathLike[str] | pd.DataFrame
S = TypeVar("S", bound=Spec)


@dataclass(frozen=True)
class Audit:
    respondents: int
    trees: int
    tree_sizes: list[int]
    waves: int
    seeds: int  # as declared
    unlinked: int  # people who start a tree only because their recruiter was not found
    messages: tuple[Message, ...]

    @classmethod
    def of(cls, survey: Survey) -> Self:
        forest = survey.forest
        sizes = forest.tree_sizes.tolist() if forest else []
        waves = int(forest.wave.max()) if forest else 0
        starts = (survey.seed_count, survey.unlinked_count)
        return cls(len(survey), len(sizes), sizes, waves, *starts, survey.audit)

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"messages": [message.as_json() for message in self.messages]}


def open_study(data: Data, options: dict[str, Any]) -> tuple[Study, Table]:
    """Read the data. Takes the options about the file and its design out of `options`."""
    design, choices = _taken(Design, options), _taken(Choices, options)
    steps = _steps(options.pop("missing", None), options.pop("type", None))
    links = options.pop("links", None)
    rounds = _listed(options.pop("add_round", ()))
    # The other files are likely to come from the same office.
    alike = dict(choices.changed(sheet=None, header_row=None))
    source = Source(
        path="" if isinstance(data, pd.DataFrame) else _path(data),
        links=None
        if isinstance(links, pd.DataFrame | None)
        else Source(path=_path(links), **alike),
        rounds=tuple(Source(path=_path(path), **alike) for path in rounds),
        **dict(choices),
    )
    if isinstance(data, pd.DataFrame):
        table = finish(adding(from_frame(data, choices=choices), source))
    else:
        table = finish(reading(source))
    if isinstance(links, pd.DataFrame):
        table = replace(table, links=from_frame(links, "The table of links"))
    if rounds:
        design = design.changed(round=design.round or ROUND)
    for name in (*design.columns, *(step.column for step in steps)):
        if not find_name(name, table.all_names):
            raise missing_column(name, table.name, table.all_names)
    return Study(source=source, steps=tuple(steps), design=design), table


def estimate(data: Data, statistic: str, **options: Any) -> Result:
    """Bootstrap one statistic of a file or DataFrame.

    The keywords are the command line's options, with underscores. Bad input raises InputError.
    """
    study, table = open_study(data, options)
    analysis = Analysis.parse(statistic=statistic, **options)
    return finish(running(study.prepare(table), analysis))


def check(data: Data, **options: Any) -> Audit:
    """Audit a file or DataFrame and its recruitment links."""
    study, table = open_study(data, options)
    Design.parse(**options)  # refuses whatever options are left
    return Audit.of(study.prepare(table))


def _taken(kind: type[S], options: dict[str, Any]) -> S:
    given = {name: options.pop(name) for name in kind.model_fields & options.keys()}
    return kind.parse(**{name: value for name, value in given.items() if value is not None})


def _path(data: object) -> str:
    if not isinstance(data, str | PathLike):
        text = "Give the path of a file or a DataFrame, not {kind}."
        raise InputError("bad-data", text, kind=type(data).__name__)
    return str(fspath(data))


def _listed(values: Any) -> list[Any]:
    return (
        list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]
    )


def _by_column(option: str, given: Any) -> list[tuple[str, list[Any]]]:
    """From {"age": [98, 99]}, or from "age=98,99" as the command line has it."""
    if isinstance(given, Mapping):
        return [(str(name), _listed(values)) for name, values in given.items()]
    pairs = [str(each).rpartition("=") for each in _listed(given or ())]
    if not all(name and values for name, _, values in pairs):
        text = "Write the option {option} as COLUMN=VALUE, not as {value}."
        raise InputError("bad-option", text, option=option, value=repr(given))
    return [(name, values.split(",")) for name, _, values in pairs]


def _steps(missing: Any, types: Any) -> list[DeclareMissing | SetType]:
    return [
        *(
            DeclareMissing(column=name, codes=tuple(written(code).strip() for code in codes))
            for name, codes in _by_column("missing", missing)
        ),
        *(
            SetType.parse(column=name, kind=kind)
            for name, kinds in _by_column("type", types)
            for kind in kinds
        ),
    ]
