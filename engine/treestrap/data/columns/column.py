"""One column of a table: its values, with what is said of them and what is open."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from treestrap.core.arrays import Ints
from treestrap.core.messages import Message
from treestrap.core.text import tr
from treestrap.data.columns.cells import Array, Cells
from treestrap.data.columns.doubts import Doubt
from treestrap.data.columns.finding_doubts import doubts_of
from treestrap.data.columns.notation import Notation
from treestrap.data.columns.notes import notes_on
from treestrap.data.columns.values import Values

NOT_CHOSEN = tr("(not chosen)")


@dataclass(frozen=True, eq=False)
class Column(Values):
    remarks: tuple[Message, ...] = ()  # from the steps, and the columns, that made this one
    inherited: tuple[Doubt, ...] = ()  # likewise
    is_derived: bool = False  # its cells were checked in the column that they came from
    unmatched: tuple[Ints, ...] = ()  # for each join that made it, the lines left without a row

    def choosing(self, typed: str) -> "Column":
        """Of multiple choice: a column that says only whether each person chose this answer."""
        option = self.option_named(typed)
        if option is None:
            raise self._unknown(typed, self.options)
        chose = np.isin(self.codes, self.options[option])
        return self.as_categories(np.where(self.known, chose, -1), (NOT_CHOSEN, option))

    def passing(self, level: str) -> "Column":
        """As a cascade's step: whether each person has this answer. Those not asked do not."""
        codes = self.codes_with(level)
        passed = np.where(self.known | self.not_asked, np.isin(self.codes, codes), -1)
        name = self.option_named(level) or self.levels[codes[0]]
        return self.as_categories(passed, (NOT_CHOSEN, name))

    def as_categories(self, codes: Ints, levels: Iterable[str], name: str = "") -> "Column":
        """A column made from this one, which keeps what is said of it and what is open."""
        order = tuple(levels)
        # Under its own name it is still the same question.
        description = {"section": self.notation.section} if name else self.notation.description
        return Column(
            name or self.name,
            Cells(codes, np.array([*order, ""], object)),
            Notation(**description, kind="category", order=tuple(dict.fromkeys(order)), real=order),
            self.lines,
            self.messages,
            tuple(doubt for doubt in self.doubts if doubt.use == "any"),
            is_derived=True,
        )

    @cached_property
    def messages(self) -> tuple[Message, ...]:
        """Shown on every result that uses the column."""
        if self.is_derived or self.notation.kind == "text" or not self.is_written:
            return self.remarks
        return (*self.remarks, *notes_on(self))

    @cached_property
    def doubts(self) -> tuple[Doubt, ...]:
        """What the user must settle before an analysis can use the column."""
        if self.is_derived or self.notation.kind == "text":
            return self.inherited
        return (*self.inherited, *doubts_of(self))

    def take(self, rows: Ints, name: str | None = None) -> "Column":
        """The answers at these positions, meaning what they mean here; -1 gives an empty cell."""
        data: Array | Cells
        if self.limits or self.kind == "multiple" or self.notation.labels:
            # Their cells say more than their values do.
            return replace(
                self,
                name=name or self.name,
                data=self.written.take(np.where(self.known[rows], rows, -1)),
                notation=self.notation.changed(kind=self.kind),
                lines=None,
                remarks=self.messages,
                inherited=self.doubts,
                is_derived=True,
            )
        if self.kind == "number":
            data = np.where(rows < 0, np.nan, self.numbers[rows])
        else:
            data = Cells(self.codes, np.array([*self.levels, ""], object)).take(rows)
        order = self.levels if self.kind == "category" else ()
        notation = Notation(**self.notation.description, kind=self.kind, order=order, real=order)
        return Column(
            name or self.name, data, notation, None, self.messages, self.doubts, is_derived=True
        )

    def remarked(self, *messages: Message) -> Self:
        return replace(self, remarks=(*self.remarks, *messages)) if messages else self

    def doubting(self, *doubts: Doubt) -> Self:
        return replace(self, inherited=(*self.inherited, *doubts)) if doubts else self
