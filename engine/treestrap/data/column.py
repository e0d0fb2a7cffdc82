"""One column of a table: its cells as written, and what they mean. All is worked out on demand."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from treestrap.arrays import Bools, Floats, Ints, Texts
from treestrap.data.cells import Array, Cells, as_key, written
from treestrap.data.column_audit import audit_cells, audit_numbers, audit_spellings
from treestrap.data.dates import date_text, read_dates
from treestrap.data.meaning import (
    BLANKS,
    MOST_LEVELS,
    Kind,
    Meaning,
    Notation,
    category_names,
    fold,
    interpret,
    natural_order,
)
from treestrap.data.numerals import number_text, read_number
from treestrap.data.parsed import Data, Parsed
from treestrap.messages import InputError, Message, few

__all__ = ["MOST_LEVELS", "Column", "Kind", "number_text"]

_MOST_NUMERIC_LEVELS = 20
_LARGEST_EXACT = 2**53
_PLAIN = Notation()


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    data: Data  # numbers stay numbers where the source had no text
    notation: Notation = _PLAIN
    lines: Ints | None = None  # each row's number in the file, for messages
    remarks: tuple[Message, ...] = ()  # from the steps, and the columns, that made this one
    is_derived: bool = False  # its cells were checked in the column that they came from

    def __len__(self) -> int:
        return len(self.data)

    def cell(self, row: int) -> str:
        """As it is written, or its label where it has one."""
        if self.notation.labels and self.kind == "category" and self.codes[row] >= 0:
            return self.levels[int(self.codes[row])]
        value = self.data[int(row)]
        return number_text(value) if isinstance(value, float) else written(value)

    @cached_property
    def cells(self) -> Texts:
        """Every cell as `cell` gives it; an empty one is ""."""
        cells: Texts = self.written.texts[self.written.index]
        if self.notation.labels and self.kind == "category":
            cells[self.known] = np.array(self.levels, object)[self.codes[self.known]]
        return cells

    def key(self, row: int) -> str:
        """A cell as steps record it: the same whichever program saved the file."""
        return as_key(written(self.data[int(row)]))

    def holds(self, key: str) -> Bools:
        if self._floats is not None:
            return np.isnan(self._floats) if key in BLANKS else self._floats == self.number_of(key)
        return np.take(self.written.keys == key, self.written.index)

    @cached_property
    def written(self) -> Cells:
        if isinstance(self.data, Parsed):
            return self.data.cells
        return self.data if isinstance(self.data, Cells) else Cells.of(self.data)

    @property
    def kind(self) -> Kind:
        if self.notation.kind:
            return self.notation.kind
        return "number" if self._floats is not None else self.meaning.kind

    @cached_property
    def numbers(self) -> Floats:
        """Each cell as a number, or a date as days since 1970; NaN where there is none."""
        if self._floats is None:
            return np.take(self.meaning.numbers, self.written.index)
        unusable = np.isinf(self._floats)
        if self.notation.missing:
            labelled = [c for c, name in self.notation.labels if name in self.notation.missing]
            codes = [self.number_of(code) for code in (*self.notation.missing, *labelled)]
            unusable |= np.isin(self._floats, codes)
        return np.where(unusable, np.nan, self._floats) if unusable.any() else self._floats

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
        if self.kind in ("number", "date"):
            return np.isfinite(self.numbers)
        known: Bools = (self.meaning.texts != "")[self.written.index]
        return known

    @cached_property
    def has_categories(self) -> bool:
        """Whether the window should offer the column as groups or answers."""
        if self.kind != "number":
            return self.kind == "category"
        return all(
            np.isfinite(pd.unique(numbers)).sum() <= _MOST_NUMERIC_LEVELS
            for numbers in (self.numbers[:1000], self.numbers)
        )

    @cached_property
    def messages(self) -> tuple[Message, ...]:
        """Shown on every result that uses the column. An error stops those results."""
        if self.is_derived or self.notation.kind == "text":
            return self.remarks
        lines = np.arange(len(self)) + 2 if self.lines is None else self.lines
        found: list[Message] = []
        if self._floats is None:
            found += audit_cells(self.name, self.written, self.meaning, lines)
        is_plain = self.kind == "number" or (self.kind == "category" and not self.notation.labels)
        if is_plain and not self.notation.has_no_codes:
            found += audit_numbers(self.name, self.numbers, lines)
        if self.kind == "category":
            found += audit_spellings(self.name, self.written, self._names, lines)
        return (*self.remarks, *found)

    @property
    def is_in_doubt(self) -> bool:
        """Whether its numbers or dates can be read in two ways."""
        return self._floats is None and bool(self.meaning.doubt)

    @cached_property
    def meaning(self) -> Meaning:
        return interpret(self.written.texts, self.written.counts(), self.notation)

    def number_of(self, typed: str) -> float:
        """People type 2.500 or 1,125 as they see it in the column."""
        is_written = isinstance(self.data, Cells | Parsed)
        return read_number(typed, self.notation.decimal if is_written else ".")

    def code_of(self, level: str) -> int:
        """Where a level that the user typed stands in `levels`. A label's code finds it too."""
        spellings = [level.strip(), number_text(self.number_of(level))]
        if self.kind == "date":
            days = read_dates(np.array([level.strip()], object), self.notation.dates)[0]
            spellings += map(date_text, days[np.isfinite(days)])
        spellings += [name for code, name in self.notation.labels if code in spellings]
        if spellings[0] in self.levels:
            return self.levels.index(spellings[0])
        folded = [fold(name) for name in self.levels]
        for spelling in map(fold, spellings):
            if spelling in folded:
                return folded.index(spelling)
        raise InputError(
            "unknown-level",
            "The column “{column}” has no value “{level}”. Its values are {levels}.",
            column=self.name,
            level=level,
            levels=few(self.levels, most=10),
        )

    def take(self, rows: Ints, name: str | None = None) -> "Column":
        """The answers at these positions, meaning what they mean here; -1 gives an empty cell."""
        data: Array | Cells
        if self.kind == "number":
            data = np.where(rows < 0, np.nan, self.numbers[rows])
        else:
            data = Cells(self.codes, np.array([*self.levels, ""], object)).take(rows)
        order = self.levels if self.kind == "category" else ()
        notation = self.notation.model_copy(update={"kind": self.kind, "order": order})
        if order:
            # The cells are labels already, and a label may be another's code.
            kept = tuple(pair for pair in notation.labels if pair[0] not in order)
            notation = notation.model_copy(update={"labels": kept, "missing": ()})
        return Column(name or self.name, data, notation, remarks=self.messages, is_derived=True)

    def moved(self, rows: Ints, lines: Ints) -> Self:
        """The cells at these positions, still to be interpreted; -1 gives an empty cell."""
        if isinstance(self.data, Parsed):
            return replace(self, data=self.data.take(rows), lines=lines)
        if self._floats is None:
            return replace(self, data=self.written.take(rows), lines=lines)
        return replace(self, data=np.where(rows < 0, np.nan, self._floats[rows]), lines=lines)

    def corrected(self, rows: Ints, values: Texts) -> Self:
        if self._floats is not None and not isinstance(self.data, Parsed):
            numbers = np.array([read_number(value) for value in values])
            if (np.isfinite(numbers) | (values == "")).all():
                data = self._floats.copy()
                data[rows] = numbers
                return replace(self, data=data)
        return replace(self, data=self.written.changed(rows, values))

    def noted(self, **notation: Any) -> Self:
        return replace(self, notation=self.notation.changed(**notation))

    def remarked(self, *messages: Message) -> Self:
        return replace(self, remarks=(*self.remarks, *messages)) if messages else self

    @cached_property
    def _floats(self) -> Floats | None:
        """The data, if they are numbers that need no interpreting."""
        data = self.data
        if isinstance(data, Cells) or self.notation.kind not in (None, "number"):
            return None
        if isinstance(data, Parsed):
            return data.values if data.decimal == self.notation.decimal else None
        if data.dtype.kind not in "fiu":
            return None
        if isinstance(data, np.ndarray):
            floats = data.astype(float, copy=False)
        else:
            floats = data.to_numpy(float, na_value=np.nan)
        if data.dtype.kind != "f" and np.fmax.reduce(abs(floats), initial=0) >= _LARGEST_EXACT:
            return None
        return floats

    @cached_property
    def _names(self) -> Texts:
        return category_names(self.meaning, self.written.counts(), self.notation)

    @cached_property
    def _categories(self) -> tuple[Ints, tuple[str, ...]]:
        if self.kind in ("number", "date"):
            codes, values = pd.factorize(self.numbers, sort=True)
            return codes, tuple(
                map(number_text if self.kind == "number" else date_text, values.tolist())
            )
        numbers = dict(zip(self._names, self.meaning.numbers.tolist(), strict=True))
        numbers.pop("", None)
        if self.kind == "text":
            levels = sorted(numbers)
        else:
            place = {fold(name): at for at, name in enumerate(self.notation.order)}
            levels = sorted(numbers, key=natural_order)
            if np.isfinite(list(numbers.values())).all():
                levels.sort(key=numbers.__getitem__)
            levels.sort(key=lambda name: place.get(fold(name), len(place)))
        codes = pd.Index(levels, dtype=object).get_indexer(pd.Index(self._names, dtype=object))
        return codes[self.written.index], tuple(levels)
