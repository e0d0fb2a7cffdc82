"""The steps that say how to read the cells of one column or of many."""

from collections.abc import Collection
from typing import Literal, Self

from pydantic import Field

from treestrap.core.messages import Message, note
from treestrap.core.spec import Names
from treestrap.core.text import column_words, few, in_quotes, joined, quoted
from treestrap.data.columns.column import Column
from treestrap.data.columns.dates import DateOrder
from treestrap.data.columns.meaning import fold
from treestrap.data.columns.notation import Kind
from treestrap.data.columns.numerals import Mark
from treestrap.data.steps.base import MOST_ARRANGED, ColumnStep

_MOST_NAMED = 4  # columns in a summary


class ReadingStep(ColumnStep):
    columns: Names = Field(min_length=1)

    @property
    def reads(self) -> tuple[str, ...]:
        return self.columns

    @property
    def writes(self) -> tuple[str, ...]:
        return self.columns

    def of_file(self, renamed: Collection[str]) -> Self | None:
        """What of it holds from the start, and so for steps that were recorded before it.

        `renamed` has the names that a recoding gave, which no longer mean the file's cells.
        """
        return self

    @property
    def _named(self) -> str:
        return quoted(map(column_words, self.columns), _MOST_NAMED)


class SetType(ReadingStep):
    step: Literal["type"] = "type"
    kind: Kind

    @property
    def summary(self) -> Message:
        return {
            "number": note("step", "Read {columns} as numbers", columns=self._named),
            "category": note("step", "Read {columns} as categories", columns=self._named),
            "date": note("step", "Read {columns} as dates", columns=self._named),
            "text": note("step", "Read {columns} as text", columns=self._named),
            "multiple": note("step", "Read {columns} as multiple choice", columns=self._named),
        }[self.kind]

    def of_file(self, renamed: Collection[str]) -> None:
        return None  # a number may be banded first, and read as categories afterwards

    def applied(self, column: Column) -> Column:
        return column.noted(kind=self.kind)


class SetMarks(ReadingStep):
    """Says how numbers or dates are written. What is None stays as it is."""

    step: Literal["marks"] = "marks"
    decimal: Mark | None = None
    dates: DateOrder | None = None
    numbers_from: Literal["codes", "labels"] | None = None

    @property
    def summary(self) -> Message:
        named = self._named
        if self.decimal:
            return note(
                "step",
                "Read {columns} with the decimal mark “{mark}”",
                columns=named,
                mark=self.decimal,
            )
        if self.dates == "dmy":
            return note("step", "Read {columns} with the day first", columns=named)
        if self.dates == "mdy":
            return note("step", "Read {columns} with the month first", columns=named)
        if self.dates == "ymd":
            return note("step", "Read {columns} with the year first", columns=named)
        if self.numbers_from == "labels":
            return note("step", "Take the numbers of {columns} from the labels", columns=named)
        return note("step", "Take the numbers of {columns} from the codes", columns=named)

    def applied(self, column: Column) -> Column:
        column = column.noted(**self.model_dump(exclude={"step", "columns"}, exclude_none=True))
        return column.noted(is_mark_firm=True) if self.decimal else column


class SetOrder(ReadingStep):
    """Answers that are not listed come last. The first is the reference level."""

    step: Literal["order"] = "order"
    order: tuple[str, ...]

    @property
    def summary(self) -> Message:
        return note(
            "step",
            "Order the answers of {columns} as {order}",
            columns=self._named,
            order=few(self.order, most=8),
        )

    def for_template(self, identifiers: Collection[str]) -> Self | None:
        # A long list may be of names, which the user did not choose to pass on.
        return super().for_template(identifiers) if len(self.order) <= MOST_ARRANGED else None

    def of_file(self, renamed: Collection[str]) -> None:
        return None

    def applied(self, column: Column) -> Column:
        # An answer of another column must not pass for one that this column provides for.
        own = (*column.notation.order, *(column.options or column.levels))
        known = set(map(fold, own))
        first = (answer for answer in self.order if fold(answer) in known)
        return column.noted(
            order=(*first, *_without(column.notation.order, self.order)),
            is_order_given=not _without(column.levels, self.order),
        )


class _OnValues(ReadingStep):
    # The values are free text from the cells, such as "ask Maria", which nobody typed as a rule.
    is_private: bool = False

    def for_template(self, identifiers: Collection[str]) -> Self | None:
        return None if self.is_private else self


class DeclareMissing(_OnValues):
    step: Literal["missing"] = "missing"
    codes: tuple[str, ...]

    @property
    def summary(self) -> Message:
        return note(
            "step",
            "In {columns}, count {codes} as missing",
            columns=self._named,
            codes=few(self.codes, most=10),
        )

    def of_file(self, renamed: Collection[str]) -> Self:
        return self.changed(codes=tuple(c for c in self.codes if fold(c) not in renamed))

    def applied(self, column: Column) -> Column:
        return column.noted(
            missing=(*_without(column.notation.missing, self.codes), *self.codes),
            real=_without(column.notation.real, self.codes),
        )


class DeclareReal(_OnValues):
    """These values are answers, although they look like the lack of one."""

    step: Literal["real"] = "real"
    values: tuple[str, ...]

    @property
    def summary(self) -> Message:
        return note(
            "step",
            "In {columns}, keep {codes} as real answers",
            columns=self._named,
            codes=few(self.values, most=10),
        )

    def applied(self, column: Column) -> Column:
        return column.noted(
            real=(*_without(column.notation.real, self.values), *self.values),
            missing=_without(column.notation.missing, self.values),
        )


class Replace(_OnValues):
    step: Literal["replace"] = "replace"
    pairs: tuple[tuple[str, str], ...]  # a text, and what to put for it

    @property
    def summary(self) -> Message:
        return note(
            "step",
            "In {columns}, replace {pairs}",
            columns=self._named,
            pairs=few((joined(" → ", [in_quotes(old), new]) for old, new in self.pairs), most=10),
        )

    def for_template(self, identifiers: Collection[str]) -> Self | None:
        return None if set(self.columns) <= set(identifiers) else super().for_template(identifiers)

    def of_file(self, renamed: Collection[str]) -> Self:
        return self.changed(pairs=tuple(p for p in self.pairs if fold(p[0]) not in renamed))

    def applied(self, column: Column) -> Column:
        pairs = dict(column.notation.replaced) | dict(self.pairs)
        return column.noted(replaced=tuple(pairs.items()))


def _without(values: tuple[str, ...], others: tuple[str, ...]) -> tuple[str, ...]:
    unwanted = set(map(fold, others))
    return tuple(value for value in values if fold(value) not in unwanted)
