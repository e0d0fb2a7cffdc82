"""What the audit of the links has found, and the edits that would mend it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from treestrap.core.arrays import Bools, Ints, Texts
from treestrap.core.messages import Message, Severity, typed
from treestrap.core.text import few, in_rows
from treestrap.data.columns.doubts import Answer
from treestrap.data.columns.values import lines_of

MOST_FIXES = 8  # offered for one finding at a time; mending these brings up the next
MOST_EDITS = 200  # in one fix, as each is a step


class Edit(NamedTuple):
    person: int
    column: str | None = None  # None removes the row
    value: str = ""
    is_seed: bool = False  # marks the person as a seed instead


def as_seed(person: int) -> Edit:
    return Edit(int(person), is_seed=True)


class Fix(NamedTuple):
    label: Message
    edits: tuple[Edit, ...]


@dataclass(frozen=True, eq=False)
class Finding:
    message: Message
    fixes: tuple[Fix, ...] = ()
    bears_on_results: bool = True  # False if it changes no number, and only the field team cares
    column: str = ""  # where to look
    answers: tuple[Answer, ...] = ()  # if the user must settle it; the first is recommended


@dataclass(eq=False)
class Findings:
    ids: Texts
    lines: Ints
    column: str = ""  # the column that findings concern, unless they name another
    found: list[Finding] = field(default_factory=list)

    def record(
        self,
        severity: Severity,
        code: str,
        people: Bools | Ints,
        template: str,
        fixes: Iterable[Fix] = (),
        bears_on_results: bool = True,
        **values: object,
    ) -> None:
        """Nothing is added for nobody. The template can use {ids}, {lines} and {count}."""
        ids = self.ids[people]
        if not len(ids):
            return
        rows = lines_of(self.lines, people)
        about = {"ids": few(dict.fromkeys(ids)), "lines": in_rows(rows), "count": len(ids)}
        message = Message(code, severity, template, typed(about | values), tuple(rows.tolist()))
        column = message.values.get("column", self.column)
        self.found.append(Finding(message, tuple(fixes)[:MOST_FIXES], bears_on_results, column))

    def fix(self, template: str, person: int, *edits: Edit, **values: object) -> Fix:
        """The template can use the person's {ids} and {line}."""
        about = {"ids": self.ids[person], "line": str(self.lines[person])}
        return Fix(Message("fix", "note", template, typed(about | values)), edits)

    @property
    def has_error(self) -> bool:
        return any(finding.message.severity == "error" for finding in self.found)


def first(people: Bools) -> list[int]:
    """As many of these people as can be offered a fix."""
    return list(map(int, np.flatnonzero(people)[:MOST_FIXES]))
