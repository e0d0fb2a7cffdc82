"""The steps that say what a reader is shown. They come last, and change no result."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Literal, Self

from pydantic import Field

from treestrap.core.messages import Message, note
from treestrap.core.spec import Names
from treestrap.core.text import quoted
from treestrap.data.columns.column import Column
from treestrap.data.columns.meaning import fold
from treestrap.data.columns.notation import Notation
from treestrap.data.steps.base import BaseStep
from treestrap.data.table import Table

_MOST_NAMED = 4


class LabelStep(BaseStep):
    columns: Names = Field(min_length=1)
    language: str = ""  # its code, where the words are a translation

    @property
    def reads(self) -> tuple[str, ...]:
        return self.columns

    def noted(self, column: Column) -> Notation:
        raise NotImplementedError

    def for_template(self, identifiers: Collection[str]) -> Self | None:
        return self

    @property
    def _named(self) -> str:
        return quoted(self.columns, _MOST_NAMED)


class Label(LabelStep):
    step: Literal["label"] = "label"
    label: str

    @property
    def summary(self) -> Message:
        return note("step", "Label {columns} as “{label}”", columns=self._named, label=self.label)

    def noted(self, column: Column) -> Notation:
        return column.notation.worded(self.language, label=self.label)


class SetSection(LabelStep):
    step: Literal["section"] = "section"
    section: str

    @property
    def summary(self) -> Message:
        return note(
            "step", "Put {columns} under “{heading}”", columns=self._named, heading=self.section
        )

    def noted(self, column: Column) -> Notation:
        notation = column.notation
        if not self.language:  # the old heading's translations do not fit the new one
            others = tuple(each.changed(section="") for each in notation.translations)
            notation = notation.changed(translations=others)
        return notation.worded(self.language, section=self.section)


class LabelAnswers(LabelStep):
    step: Literal["answer-labels"] = "answer-labels"
    answers: tuple[tuple[str, str], ...]  # a level and its label; an empty label takes it away

    @property
    def summary(self) -> Message:
        return note(
            "step",
            "Label the answers of {columns} as {labels}",
            columns=self._named,
            labels=quoted(label or level for level, label in self.answers),
        )

    def for_template(self, identifiers: Collection[str]) -> Self | None:
        return None if set(self.columns) & set(identifiers) else self

    def noted(self, column: Column) -> Notation:
        notation = column.notation
        before = notation.translation(self.language) if self.language else notation
        # A newer file may spell an answer with other capitals.
        levels = {fold(level): level for level in column.options or column.levels}
        typed = {levels.get(fold(level), level): label for level, label in self.answers}
        answers = tuple(pair for pair in (dict(before.answers) | typed).items() if pair[1])
        return notation.worded(self.language, answers=answers)


def with_labels(table: Table, steps: Iterable[BaseStep]) -> Table:
    """A label whose column has gone does no harm, so nothing is said of it."""
    columns = dict(table.columns)
    for step in steps:
        if isinstance(step, LabelStep):
            for name in columns.keys() & step.columns:
                columns[name] = replace(columns[name], notation=step.noted(columns[name]))
    return replace(table, columns=columns)
