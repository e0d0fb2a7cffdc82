"""A column's cells as written, and what they mean. All is worked out on demand."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Protocol, Self

import numpy as np
import pandas as pd

from treestrap.core.arrays import Bools, Floats, Ints, Texts
from treestrap.core.messages import InputError
from treestrap.core.text import few
from treestrap.data.columns.answer_words import is_control
from treestrap.data.columns.cells import Cells, Data, as_key, trimmed, written
from treestrap.data.columns.dates import date_text, read_dates
from treestrap.data.columns.labelled_options import labelled_options
from treestrap.data.columns.meaning import (
    BLANKS,
    NOT_ASKED,
    Meaning,
    category_names,
    codes_by_name,
    fold,
    interpret,
    missing_numbers,
    natural_order,
)
from treestrap.data.columns.notation import Kind, Notation
from treestrap.data.columns.numerals import beyond_doubt, is_number, number_text, read_number
from treestrap.data.columns.ordered_answers import scale_order

_MOST_NUMERIC_LEVELS = 20
_LARGEST_EXACT = 2**53
_PLAIN = Notation()
_NO_NUMBER = -999_999_999  # as Survey Solutions writes it


class Neighbours(Protocol):
    """The codes for no answer that a file's other columns have."""

    def codes_of_any(self, name: str) -> set[float]: ...

    def codes_of_sisters(self, name: str) -> set[float]: ...


@dataclass(frozen=True, eq=False)
class Values:
    name: str
    data: Data
    notation: Notation = _PLAIN
    lines: Ints | None = None  # each row's number in the file, for messages
    neighbours: Neighbours | None = field(default=None, kw_only=True)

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
        return self.data if isinstance(self.data, Cells) else Cells.of(self.data)

    @property
    def is_written(self) -> bool:
        """Whether the cells are text that has to be interpreted."""
        return self._floats is None

    @property
    def kind(self) -> Kind:
        if self.notation.kind:
            return self.notation.kind
        return "number" if self._floats is not None else self.meaning.kind

    @cached_property
    def numbers(self) -> Floats:
        """Each cell as a number, or a date as days since 1970; NaN where there is none."""
        if self.notation.numbers_from == "labels" and self.kind == "category":
            values = [read_number(name) if is_number(name) else np.nan for name in self.levels]
            return np.take([*values, np.nan], self.codes)
        if self._floats is None:
            return np.take(self.meaning.numbers, self.written.index)
        unusable = np.isinf(self._floats)
        if self.notation.missing:
            unusable |= np.isin(self._floats, missing_numbers(self.notation, "."))
        return np.where(unusable, np.nan, self._floats) if unusable.any() else self._floats

    @property
    def limits(self) -> tuple[Floats, Floats] | None:
        """The least and the most that each cell can mean, in a column with such as <40."""
        limits = self.meaning.limits if self.is_written and self.kind == "number" else None
        if limits is None:
            return None
        return limits.least[self.written.index], limits.most[self.written.index]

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

    @property
    def not_asked(self) -> Bools:
        """The rows that have no answer because the form skipped the question."""
        if NOT_ASKED not in self.notation.missing:
            return np.zeros(len(self), bool)
        return self.holds(NOT_ASKED) & ~self.known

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
    def options(self) -> dict[str, list[int]]:
        """Of multiple choice: each answer, and the codes of the levels that include it."""
        place = {fold(name): at for at, name in enumerate(self.notation.order)}
        found = self._options.items()
        return dict(sorted(found, key=lambda pair: place.get(fold(pair[0]), len(place))))

    @property
    def _options(self) -> dict[str, list[int]]:
        listing = self.meaning.listing if self.kind == "multiple" else None
        if not listing:
            return {}
        if self.notation.separator:
            texts, categories = self.meaning.texts, self.categories_of_texts
            return labelled_options(texts, categories, self.levels, self.notation)
        found: dict[str, tuple[str, list[int]]] = {}
        for code, level in enumerate(self.levels):
            for option in listing.options_in(level):
                found.setdefault(fold(option), (option, []))[1].append(code)
        return dict(sorted(found.values(), key=lambda pair: natural_order(pair[0])))

    def option_named(self, typed: str) -> str | None:
        """Of multiple choice: the answer with this name, or else with this code."""
        labels = [label for code, label in self.notation.labels if fold(code) == fold(typed)]
        names = {fold(name): name for name in self.options}
        return next((names[each] for each in map(fold, [typed, *labels]) if each in names), None)

    def codes_with(self, typed: str) -> list[int]:
        """The level's code, or for multiple choice those of all the levels with this answer."""
        option = self.option_named(typed)
        if option is not None:
            return self.options[option]
        code = self.code_of(typed)
        # Several answers, or the words of one: everyone who chose them all.
        parts = [set(codes) for codes in self.options.values() if code in codes]
        return sorted(set.intersection(*parts)) if parts else [code]

    def holding(self, values: Iterable[str]) -> Bools:
        """The rows that have one of these texts or labels."""
        wanted = set(values)
        wanted |= {code for code, label in self.notation.labels if label in wanted}
        numbers = [read_number(text) for text in wanted if is_number(text)]
        if not self.is_written:
            return np.isin(self.numbers, numbers)
        held = pd.Index(self.meaning.texts, dtype=object).isin(wanted)
        if "NA" in wanted:
            held |= [trimmed(text) == "NA" for text in self.written.texts]
        if self.kind == "category":
            held |= pd.Index(self.categories_of_texts, dtype=object).isin(wanted)
        return np.take(held | np.isin(self.meaning.numbers, numbers), self.written.index)

    def lines_of(self, chosen: Bools | Ints) -> Ints:
        """The chosen rows' numbers in order, without those that have no row in the file."""
        return lines_of(np.arange(len(self)) + 2 if self.lines is None else self.lines, chosen)

    def typed(self, number: float) -> str:
        """The number as a cell of this column would have it."""
        text = number_text(number)
        return beyond_doubt(text, number).replace(".", self.notation.decimal or ".")

    @property
    def is_in_doubt(self) -> bool:
        """Whether its numbers or dates can be read in two ways."""
        return self._floats is None and bool(self.meaning.doubt)

    @cached_property
    def meaning(self) -> Meaning:
        return interpret(self.written.texts, self.written.counts(), self.notation)

    def number_of(self, typed: str) -> float:
        """People type 2.500 or 1,125 as they see it in the column."""
        return read_number(typed, self.notation.decimal if isinstance(self.data, Cells) else ".")

    def code_of(self, level: str) -> int:
        """Where a level that the user typed stands in `levels`. A label's code finds it too."""
        if level.strip() in self.levels:
            return self.levels.index(level.strip())
        spellings = [level.strip(), number_text(self.number_of(level))]
        spellings += [new for old, new in self.notation.replaced if fold(old) == fold(level)]
        if self.kind == "date":
            days = read_dates(np.array([level.strip()], object), self.notation.dates)[0]
            spellings += map(date_text, days[np.isfinite(days)])
        codes, labels = codes_by_name(self.notation), dict(self.notation.labels)
        spellings += [labels[codes[each]] for each in map(fold, spellings) if each in codes]
        folded = [fold(name) for name in self.levels]
        for spelling in map(fold, spellings):
            if spelling in folded:
                return folded.index(spelling)
        raise self._unknown(level, self.levels)

    def _unknown(self, level: str, levels: Iterable[str]) -> InputError:
        return InputError(
            "unknown-level",
            "The column “{column}” has no value “{level}”. Its values are {levels}.",
            column=self.name,
            level=level,
            levels=few(levels, most=10),
        )

    def moved(self, rows: Ints, lines: Ints) -> Self:
        """The cells at these positions, still to be interpreted; -1 gives an empty cell."""
        if self._floats is None:
            return replace(self, data=self.written.take(rows), lines=lines)
        return replace(self, data=np.where(rows < 0, np.nan, self._floats[rows]), lines=lines)

    def corrected(self, rows: Ints, values: Texts) -> Self:
        if self._floats is not None:
            numbers = np.array([read_number(v) if is_number(v) else np.nan for v in values])
            if (np.isfinite(numbers) | (values == "")).all():
                data = self._floats.copy()
                data[rows] = numbers
                return replace(self, data=data)
        return replace(self, data=self.written.changed(rows, values))

    def noted(self, **notation: Any) -> Self:
        return replace(self, notation=self.notation.changed(**notation))

    @cached_property
    def _floats(self) -> Floats | None:
        """The data, if they are numbers that need no interpreting."""
        data = self.data
        if isinstance(data, Cells) or self.notation.kind not in (None, "number"):
            return None
        if data.dtype.kind not in "fiu" or self.notation.replaced:
            return None
        if isinstance(data, np.ndarray):
            floats = data.astype(float, copy=False)
        else:
            floats = data.to_numpy(float, na_value=np.nan)
        if data.dtype.kind != "f" and np.fmax.reduce(abs(floats), initial=0) >= _LARGEST_EXACT:
            return None
        return None if np.fmin.reduce(floats, initial=0) == _NO_NUMBER else floats

    @cached_property
    def categories_of_texts(self) -> Texts:
        return category_names(self.meaning, self.written.counts(), self.notation)

    @cached_property
    def _categories(self) -> tuple[Ints, tuple[str, ...]]:
        if self.kind in ("number", "date"):
            codes, values = pd.factorize(self.numbers, sort=True)
            as_text = number_text if self.kind == "number" else date_text
            names = {value: as_text(value) for value in values.tolist()}
            if self.is_written and (limits := self.meaning.limits):
                # A limit such as <40 keeps the words that it was written in.
                texts = self.meaning.texts[limits.is_open]
                names |= dict(zip(self.meaning.numbers[limits.is_open], texts, strict=True))
            return codes, tuple(names[value] for value in values.tolist())
        names_of_texts = self.categories_of_texts
        numbers = dict(zip(names_of_texts, self.meaning.numbers.tolist(), strict=True))
        numbers.pop("", None)
        if self.kind == "text":
            levels = sorted(numbers)
        else:
            order = self.notation.order or scale_order(list(numbers))
            place = {fold(name): at for at, name in enumerate(order)}
            levels = sorted(numbers, key=natural_order)
            levels.sort(key=lambda name: not is_control(name))
            if np.isfinite(list(numbers.values())).all():
                levels.sort(key=numbers.__getitem__)
            levels.sort(key=lambda name: place.get(fold(name), len(place)))
        codes = pd.Index(levels, dtype=object).get_indexer(pd.Index(names_of_texts, dtype=object))
        return codes[self.written.index], tuple(levels)


def lines_of(lines: Ints, chosen: Bools | Ints) -> Ints:
    """The chosen rows' numbers in order, without those that have no row in the file."""
    found = lines[chosen]
    return np.flatnonzero(np.bincount(found[found > 0]))
