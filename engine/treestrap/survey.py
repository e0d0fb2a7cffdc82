"""A survey: a table ready for analysis, with its design and its forest."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from treestrap.arrays import Bools, Ints
from treestrap.data.column import Column
from treestrap.data.table import Table, missing_column
from treestrap.links.connect import connect
from treestrap.links.design import Design
from treestrap.links.forest import Forest
from treestrap.messages import InputError, Message

RECRUITER = "recruiter:"


@dataclass(frozen=True, eq=False)
class Survey:
    table: Table  # one row for each person, seeds of an edge list included
    design: Design
    forest: Forest | None  # None without links, or where an error keeps them from being read
    included: Bools  # who passes the user's filters; the others stay in the forest
    messages: tuple[Message, ...] = ()  # an error among them stops every analysis
    _derived: dict[str, Column] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self.table)

    @cached_property
    def names(self) -> list[str]:
        """Every column that an analysis can use, the derived ones included."""
        own = list(self.table.columns)
        derived = ["wave", "tree", *(RECRUITER + name for name in own)] if self.forest else []
        return list(dict.fromkeys(own + derived))

    def column(self, name: str) -> Column:
        if name in self.table.columns:
            return self.table[name]
        if name not in self._derived:
            self._derived[name] = self._derive(name)
        return self._derived[name]

    def lines(self, people: Ints | Bools) -> Ints:
        """These people's rows as a spreadsheet numbers them."""
        lines = self.table.lines[people]
        return np.sort(lines[lines > 0])

    def _derive(self, name: str) -> Column:
        forest = self.forest
        if forest and name == "wave":
            return Column(name, forest.wave.astype(float))
        if forest and name == "tree":
            # Numbered rather than named for the seed, so that reports carry no respondent's ID.
            return Column(name, forest.tree + 1.0)
        if forest and name.startswith(RECRUITER):
            return self.column(name.removeprefix(RECRUITER)).take(forest.recruiter, name)
        if name in ("wave", "tree") or name.startswith(RECRUITER):
            raise InputError(
                "needs-links", "“{column}” exists only where there are links.", column=name
            )
        raise missing_column(name, self.table.name, self.table.columns)


def build_survey(table: Table, design: Design) -> Survey:
    """Errors in the links become messages, so that the table can still be seen and mended."""
    for name in filter(None, (design.id, design.degree, design.date, design.site)):
        table[name]  # raises if it is missing
    forest, messages = None, table.messages
    if design.has_links:
        try:
            linked = connect(table, design)
        except InputError as problem:
            messages += (problem.message,)
        else:
            table, forest, messages = linked.table, linked.forest, messages + linked.messages
    return Survey(table, design, forest, np.ones(len(table), bool), messages)
