"""A table of columns that remembers where each row stood in its file."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Self

from treestrap.arrays import Ints
from treestrap.data.column import Column
from treestrap.messages import InputError, Message, few


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: dict[str, Column]
    lines: Ints  # each row's number as a spreadsheet shows it; 0 if it has no row in the file
    messages: tuple[Message, ...] = ()

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, name: str) -> Column:
        if name not in self.columns:
            raise missing_column(name, self.name, self.columns)
        return self.columns[name]

    def with_columns(self, *columns: Column) -> Self:
        return replace(self, columns=self.columns | {column.name: column for column in columns})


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
