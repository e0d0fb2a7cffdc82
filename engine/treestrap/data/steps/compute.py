"""The step that makes a column from a formula."""

import re
from collections.abc import Collection, Mapping
from typing import Literal, Self

from treestrap.core.messages import InputError, Message, note
from treestrap.core.text import private
from treestrap.data.columns.column import Column
from treestrap.data.formulas.evaluating import computed
from treestrap.data.formulas.spelling import columns_in, reads_any
from treestrap.data.formulas.syntax import parse
from treestrap.data.steps.making import MakingStep
from treestrap.data.steps.stale import stale_step
from treestrap.data.survey import Survey
from treestrap.data.table import Table, find_name

_NAMED = re.compile(r"\s*(?:\[(.+?)\]|([^=]*[^=<>!\s]))\s*=(.*)", re.DOTALL)


class Compute(MakingStep):
    step: Literal["compute"] = "compute"
    formula: str
    is_private: bool = False  # it looks for values in free text, which may be names or IDs

    @classmethod
    def on(cls, table: Table, name: str, formula: str) -> Self:
        """Raises InputError if the formula cannot be parsed."""
        sought = (
            find_name(part.word, table.columns)
            for node in parse(formula).walk()
            if any(part.kind == "text" for part in node.parts)
            for part in node.parts
            if part.kind == "column"
        )
        is_private = any(table[column].kind == "text" for column in sought if column)
        return cls.parse(name=name, formula=formula, is_private=is_private)

    @property
    def reads(self) -> tuple[str, ...]:
        return columns_in(self.formula)

    @property
    def summary(self) -> Message:
        formula = private("ids", self.formula) if self.is_private else self.formula
        return note("step", "Compute “{name}” as {formula}", name=self.name, formula=formula)

    def for_template(self, identifiers: Collection[str]) -> Self | None:
        return None if self.is_private or reads_any(self.formula, identifiers) else self

    def made(self, survey: Survey) -> Column:
        return computed(survey, self.formula, self.name)

    def unfit(self, survey: Survey, problem: Message) -> Message:
        is_private = self.for_template(survey.design.identifiers) is None
        return stale_step(self.changed(is_private=is_private), problem)


def named_formulas(given: object) -> list[tuple[str, str]]:
    """From {"adult": "age >= 18"}, or from "adult = age >= 18" as the command line has it."""
    if isinstance(given, Mapping):
        return [(str(name), str(formula).strip()) for name, formula in given.items()]
    if not isinstance(given, list | tuple):
        given = [given] if given else []
    pairs = []
    for each in given:
        if isinstance(each, tuple | list) and len(each) == 2:
            pairs.append((str(each[0]), str(each[1])))
        elif found := _NAMED.fullmatch(str(each)):
            pairs.append((found[1] or found[2], found[3].strip()))
        else:
            raise InputError(
                "bad-option", "Write NAME = FORMULA, not {value}.", value=repr(each)[:100]
            )
    return pairs
