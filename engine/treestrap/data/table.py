"""A table of columns that remembers where each row stood in its file."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Literal, Self

import numpy as np

from treestrap.core.arrays import Ints
from treestrap.core.messages import InputError, Message
from treestrap.core.text import few
from treestrap.data.choices import Choices
from treestrap.data.columns.column import Column
from treestrap.data.columns.meaning import fold

Repeats = Literal["first", "last", "none"]  # which to take of rows that differ for one key


@dataclass(frozen=True, eq=False)
class Joined:
    """A file whose columns a table has. It is kept, so that a corrected key finds its row."""

    table: "Table"
    own_key: str
    their_key: str
    repeats: Repeats | None
    names: dict[str, str]  # its columns, and what the table calls them
    last_line: int  # of the rows that it was joined to; further rounds come after them
    first_line: int = 1

    def below(self, lines: int, names: Mapping[str, str]) -> Self:
        """Once its table stands below so many lines of another, with its columns renamed so."""
        return replace(
            self,
            own_key=names.get(self.own_key, self.own_key),
            names={old: names.get(new, new) for old, new in self.names.items()},
            first_line=self.first_line + lines,
            last_line=self.last_line + lines,
        )


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: dict[str, Column]
    lines: Ints  # each row's number as a spreadsheet shows it; 0 if it has no row in the file
    messages: tuple[Message, ...] = ()
    understood: Choices = field(default_factory=Choices)  # how the file was read
    sheets: tuple[str, ...] = ()  # all the sheets of its workbook
    links: "Table | None" = None  # a second file that holds the links
    seed_lines: tuple[int, ...] = ()  # the rows that the user has marked as seeds
    joins: tuple[Joined, ...] = ()

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, name: str) -> Column:
        if name not in self.columns:
            raise missing_column(name, self.name, self.columns)
        return self.columns[name]

    @property
    def all_names(self) -> list[str]:
        """With those of a second file that is not joined yet."""
        return list(self.columns | (self.links.columns if self.links is not None else {}))

    def with_columns(self, *columns: Column) -> Self:
        return replace(self, columns=self.columns | {column.name: column for column in columns})

    def moved(self, rows: Ints) -> Self:
        """The rows at these positions; -1 gives an empty row that is not in the file."""
        lines = np.where(rows < 0, 0, self.lines[rows])
        columns = {name: column.moved(rows, lines) for name, column in self.columns.items()}
        return replace(self, columns=columns, lines=lines)

    def saying(self, *messages: Message) -> Self:
        return replace(self, messages=(*self.messages, *messages))


def find_name(name: str, names: Collection[str]) -> str | None:
    """The name itself, or else the only one that differs just in capitals or in _ for a space."""
    if name in names:
        return name
    alike = [each for each in names if _loosely(each) == _loosely(name)]
    return alike[0] if len(alike) == 1 else None


def _loosely(name: str) -> str:
    return fold(name.replace("_", " "))


def missing_column(name: str, file: str, names: Iterable[str]) -> InputError:
    present = list(names)
    close = get_close_matches(name, present, n=3)
    return InputError(
        "missing-column",
        "{file} has no column “{column}”. Its columns include {columns}.",
        file=file,
        column=name,
        columns=few(dict.fromkeys(close + present), most=12),
    )
