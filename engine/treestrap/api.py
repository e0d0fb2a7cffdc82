"""Treestrap from Python. The command line uses these too."""

from dataclasses import dataclass
from os import PathLike, fspath
from typing import Any

import pandas as pd

from treestrap.analysis import Analysis
from treestrap.bootstrap.result import Result
from treestrap.bootstrap.run import running
from treestrap.data.read import Source, from_frame, reading
from treestrap.data.table import Table
from treestrap.links.design import Design
from treestrap.messages import Message
from treestrap.study import Study
from treestrap.work import finish

Data = str | PathLike[str] | pd.DataFrame


@dataclass(frozen=True)
class Audit:
    respondents: int
    trees: int
    tree_sizes: list[int]
    waves: int
    messages: tuple[Message, ...]

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"messages": [message.as_json() for message in self.messages]}


def open_study(data: Data, options: dict[str, Any]) -> tuple[Study, Table]:
    """Read the data. Takes the options about the file and its design out of `options`."""
    design = Design.parse(
        **{name: options.pop(name) for name in Design.model_fields & options.keys()}
    )
    if isinstance(data, pd.DataFrame):
        return Study(source=Source(path=""), design=design), from_frame(data)
    source = Source(path=fspath(data))
    return Study(source=source, design=design), finish(reading(source))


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
    survey = study.prepare(table)
    forest = survey.forest
    sizes = forest.tree_sizes.tolist() if forest else []
    waves = int(forest.wave.max()) if forest else 0
    return Audit(len(survey), len(sizes), sizes, waves, survey.messages)
