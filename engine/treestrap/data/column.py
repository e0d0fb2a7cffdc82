"""One column of a table: its cells as written, and what they mean."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np
import pandas as pd

from treestrap.arrays import Bools, Floats, Ints, Texts
from treestrap.messages import InputError, Message, few

Kind = Literal["number", "category", "date", "text"]

MOST_LEVELS = 500
_MOST_NUMERIC_LEVELS = 20
_BLANKS = {"", "na", "n/a", "nan", "#n/a"}


def number_text(value: float) -> str:
    return "" if np.isnan(value) else f"{value:.15g}"


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    data: Texts | Floats  # text as written, or numbers where the source had no text
    messages: tuple[Message, ...] = ()  # shown on every result that uses the column

    def __len__(self) -> int:
        return len(self.data)

    def cell(self, row: int) -> str:
        value = self.data[row]
        return value if isinstance(value, str) else number_text(value)

    @cached_property
    def cells(self) -> Texts:
        """Every cell as it is written; an empty one is ""."""
        if self.data.dtype == object:
            return np.asarray(self.data, object)
        return np.array([number_text(value) for value in self.data], object)

    @cached_property
    def kind(self) -> Kind:
        if self.data.dtype != object:
            return "number"
        _, distinct = self._distinct
        if np.isfinite(self._parsed).sum() == (distinct != "").sum():
            return "number"
        return "category" if len(distinct) <= MOST_LEVELS else "text"

    @cached_property
    def numbers(self) -> Floats:
        """Each cell as a number; NaN where there is none."""
        if self.data.dtype != object:
            return np.asarray(self.data, float)
        return self._parsed[self._distinct[0]]

    @property
    def codes(self) -> Ints:
        """Each cell's position in `levels`; -1 where it is missing."""
        return self._categories[0]

    @property
    def levels(self) -> tuple[str, ...]:
        """The distinct answers in order. The first is a regression's reference."""
        return self._categories[1]

    @cached_property
    def known(self) -> Bools:
        return np.isfinite(self.numbers) if self.kind == "number" else self.codes >= 0

    @cached_property
    def has_categories(self) -> bool:
        """Whether the window should offer the column as groups or answers."""
        if self.kind == "number":
            return len(pd.unique(self.numbers[self.known])) <= _MOST_NUMERIC_LEVELS
        return self.kind == "category"

    def code_of(self, level: str) -> int:
        """Where a level that the user typed stands in `levels`."""
        wanted = level.strip()
        if self.kind == "number":
            wanted = number_text(float(pd.to_numeric(wanted, errors="coerce")))
        for code, name in enumerate(self.levels):
            if name.casefold() == wanted.casefold():
                return code
        raise InputError(
            "unknown-level",
            "The column “{column}” has no value “{level}”. Its values are {levels}.",
            column=self.name,
            level=level,
            levels=few(self.levels, most=10),
        )

    def take(self, rows: Ints, name: str | None = None) -> Self:
        """The cells at these positions; -1 gives an empty cell."""
        data = self.data[rows]
        data[rows < 0] = "" if data.dtype == object else np.nan
        return replace(self, name=name or self.name, data=data)

    def filled_from(self, other: Self) -> Self:
        """This column with its empty cells taken from the other."""
        return replace(self, data=np.where(self.known, self.cells, other.cells))

    @cached_property
    def _distinct(self) -> tuple[Ints, Texts]:
        codes, written = pd.factorize(self.data)
        tidy = ["" if (cell := text.strip()).casefold() in _BLANKS else cell for text in written]
        return codes, np.array(tidy, object)

    @cached_property
    def _parsed(self) -> Floats:
        return np.asarray(pd.to_numeric(self._distinct[1], errors="coerce"), float)

    @cached_property
    def _categories(self) -> tuple[Ints, tuple[str, ...]]:
        if self.kind == "number":
            codes, values = pd.factorize(self.numbers, sort=True)
            return codes, tuple(map(number_text, values))
        cells, distinct = self._distinct
        codes, names = pd.factorize(pd.Series(distinct).replace("", None), sort=True)
        return codes[cells], tuple(names)
