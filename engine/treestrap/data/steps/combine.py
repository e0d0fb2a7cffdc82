"""The step that makes one column of multiple choice from a set of 0/1 columns."""

from typing import Literal

from pydantic import Field

from treestrap.core.messages import Message, note
from treestrap.core.spec import Names
from treestrap.core.text import quoted
from treestrap.data.columns.column import Column
from treestrap.data.columns.ticks import combined
from treestrap.data.steps.making import MakingStep
from treestrap.data.survey import Survey


class Combine(MakingStep):
    step: Literal["combine"] = "combine"
    columns: Names = Field(min_length=2)

    @property
    def reads(self) -> tuple[str, ...]:
        return self.columns

    @property
    def summary(self) -> Message:
        return note(
            "step",
            "Combine {columns} as the multiple choice “{name}”",
            columns=quoted(self.columns, 4),
            name=self.name,
        )

    def made(self, survey: Survey) -> Column:
        return combined(self.name, [survey.column(name) for name in self.columns])
