"""What the steps share that make a new column from several others."""

from dataclasses import replace

from pydantic import Field

from treestrap.core.messages import InputError, Message
from treestrap.data.columns.column import Column
from treestrap.data.links.findings import Finding
from treestrap.data.steps.base import BaseStep
from treestrap.data.steps.stale import stale_step
from treestrap.data.survey import Survey


class MakingStep(BaseStep):
    name: str = Field(min_length=1)

    @property
    def makes(self) -> tuple[str, ...]:
        return (self.name,)

    def made(self, survey: Survey) -> Column:
        raise NotImplementedError

    def added_to(self, survey: Survey) -> Survey:
        """If the step does not fit, whatever asks for its column is told why."""
        try:
            if self.name in survey.names:
                raise InputError(
                    "name-taken", "There is a column “{name}” already.", name=self.name
                )
            return survey.with_columns(self.made(survey))
        except InputError as problem:
            stale = self.unfit(survey, problem.message)
        unmade = survey.unmade | {self.name: replace(stale, severity="error")}
        return replace(survey, findings=(*survey.findings, Finding(stale)), unmade=unmade)

    def unfit(self, survey: Survey, problem: Message) -> Message:
        return stale_step(self, problem)
