"""What a project file holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PureWindowsPath
from typing import Self

from treestrap.analyses.base import Analysis, Result
from treestrap.core.messages import Message
from treestrap.data.survey import Survey
from treestrap.data.table import Table
from treestrap.project.outline import Outline
from treestrap.study.study import Study


@dataclass(frozen=True, eq=False)
class Project:
    study: Study
    outline: Outline
    table: Table | None = None  # as it was read; None in a template
    # A message says why there is no result. An analysis with neither has yet to run.
    outcomes: Mapping[Analysis, Result | Message] = field(default_factory=dict)
    confirmed: bool = True  # False while guessed links wait for the user's word

    @classmethod
    def of(
        cls,
        study: Study,
        table: Table,
        survey: Survey,
        outcomes: Mapping[Analysis, Result | Message],
        confirmed: bool = True,
    ) -> Self:
        return cls(study, Outline.of(study, table, survey), table, outcomes, confirmed)

    def as_template(self) -> "Project":
        """For the next site or round: no data, no results, and no value from the file."""
        study = self.study.as_template().changed(source=self.study.source.relocated(file_name))
        return Project(study, self.outline.changed(categories={}), confirmed=self.confirmed)


def file_name(path: str) -> str:
    # A project may come from another system, and this kind of path knows both slashes.
    return PureWindowsPath(path).name
