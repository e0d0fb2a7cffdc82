"""The steps that work on a whole column."""

from itertools import pairwise
from typing import Literal

import numpy as np
from pydantic import Field, field_validator

from treestrap.arrays import Ints
from treestrap.data.cells import Cells
from treestrap.data.column import Column
from treestrap.data.dates import DateOrder
from treestrap.data.meaning import Kind, Notation, fold
from treestrap.data.numerals import Mark, number_text
from treestrap.data.steps.conditions import Condition
from treestrap.messages import InputError, Message, few, note
from treestrap.spec import Spec


class _OnColumn(Spec):
    column: str


class Rename(_OnColumn):
    """`column` is the name in the file. All other steps use the new name: see Study.renamed."""

    step: Literal["rename"] = "rename"
    to: str

    @property
    def summary(self) -> Message:
        return note(self.step, "Rename “{column}” to “{to}”", column=self.column, to=self.to)


class SetType(_OnColumn):
    step: Literal["type"] = "type"
    kind: Kind

    @property
    def summary(self) -> Message:
        return note(self.step, "Read “{column}” as {kind}", column=self.column, kind=self.kind)

    def applied(self, column: Column) -> Column:
        return column.noted(kind=self.kind)


class SetMarks(_OnColumn):
    """Settle what the cells leave open. None leaves a matter as it is."""

    step: Literal["marks"] = "marks"
    decimal: Mark | None = None
    dates: DateOrder | None = None
    has_no_codes: bool | None = None

    @property
    def summary(self) -> Message:
        text = "Take all the numbers in “{column}” as real values"
        if self.decimal:
            text = "Read “{column}” with the decimal mark “{mark}”"
        elif self.dates:
            day, month = (
                "Read “{column}” with the day first",
                "Read “{column}” with the month first",
            )
            text = day if self.dates == "dmy" else month
        return note(self.step, text, column=self.column, mark=self.decimal)

    def applied(self, column: Column) -> Column:
        said = self.model_dump(exclude={"step", "column"}, exclude_none=True)
        return column.noted(**said | ({"is_mark_firm": True} if self.decimal else {}))


class DeclareMissing(_OnColumn):
    step: Literal["missing"] = "missing"
    codes: tuple[str, ...]

    @property
    def summary(self) -> Message:
        text = "In “{column}”, count {codes} as missing"
        return note(self.step, text, column=self.column, codes=few(self.codes, most=10))

    def applied(self, column: Column) -> Column:
        return column.noted(missing=(*column.notation.missing, *self.codes))


class Recode(_OnColumn):
    """Rename, merge and order categories. The first is the reference level."""

    step: Literal["recode"] = "recode"
    categories: tuple[tuple[str, str], ...]  # every category there was, and its new name

    @property
    def summary(self) -> Message:
        names = few(dict.fromkeys(new for _, new in self.categories), most=8)
        text = "Give “{column}” the categories {names}"
        return note(self.step, text, column=self.column, names=names)

    def applied(self, column: Column) -> Column:
        new_names = {fold(old): new for old, new in self.categories}
        names = [new_names.get(fold(level), level) for level in column.levels]
        cells = Cells(column.codes, np.array([*names, ""], object))
        notation = Notation(
            label=column.notation.label,
            kind="category",
            order=tuple(dict.fromkeys(new for _, new in self.categories)),
        )
        return Column(column.name, cells, notation, column.lines, column.messages, is_derived=True)


class Band(_OnColumn):
    """A new column of ranges. Each cut is the lowest value of the band that it starts."""

    step: Literal["band"] = "band"
    name: str = Field(min_length=1)
    cuts: tuple[float, ...] = Field(min_length=1, max_length=100)

    @field_validator("cuts")
    @classmethod
    def _in_order(cls, cuts: tuple[float, ...]) -> tuple[float, ...]:
        return tuple(sorted(set(cuts)))

    @property
    def summary(self) -> Message:
        text = "Make “{name}” by cutting “{column}” at {cuts}"
        cuts = few(map(number_text, self.cuts), most=10)
        return note(self.step, text, name=self.name, column=self.column, cuts=cuts)

    def applied(self, column: Column) -> Column:
        if column.kind != "number":
            raise InputError("not-numbers", "“{column}” must hold numbers.", column=column.name)
        cuts = [number_text(cut) for cut in self.cuts]
        if (np.append(column.numbers[column.known], self.cuts) % 1).any():
            middle = [f"{low} to under {high}" for low, high in pairwise(cuts)]
        else:
            middle = [
                f"{low:.0f}" if high - low == 1 else f"{low:.0f} to {high - 1:.0f}"
                for low, high in pairwise(self.cuts)
            ]
        bands = np.where(column.known, np.searchsorted(self.cuts, column.numbers, "right"), -1)
        names = (f"under {cuts[0]}", *middle, f"{cuts[-1]} or more")
        return _categories(self.name, bands, names, column)


class _OnCondition(Spec):
    condition: Condition
    seen: tuple[str, ...] = ()  # the categories on offer, so that a new one is noticed

    @property
    def column(self) -> str:
        return self.condition.column

    @property
    def is_private(self) -> bool:
        """Values that were typed, not picked from categories, may be respondents' IDs."""
        return self.condition.test in ("is", "is not") and not self.seen

    def _said(self, template: str, **values: object) -> Message:
        """The template has the place {condition}."""
        condition = self.condition
        if not self.is_private:
            return note("step", template, condition=condition, **values)
        template = template.replace("{condition}", "{condition} {ids}")
        bare, ids = condition.changed(values=()), " or ".join(condition.values)
        return note("step", template, condition=bare, ids=ids, **values)


class YesNo(_OnCondition):
    step: Literal["yes-no"] = "yes-no"
    name: str = Field(min_length=1)

    @property
    def summary(self) -> Message:
        return self._said("Make “{name}”: yes where {condition}", name=self.name)

    def applied(self, column: Column) -> Column:
        answered = column.known | self.condition.test.endswith("missing")
        answers = np.where(answered, self.condition.holds(column), -1)
        return _categories(self.name, answers, ("no", "yes"), column)


class Filter(_OnCondition):
    """Analyse only the rows that pass. The others stay in their trees."""

    step: Literal["filter"] = "filter"

    @property
    def summary(self) -> Message:
        return self._said("Keep rows where {condition}")


def _categories(name: str, codes: Ints, levels: tuple[str, ...], source: Column) -> Column:
    cells = Cells(codes, np.array([*levels, ""], object))
    notation = Notation(kind="category", order=levels)
    return Column(name, cells, notation, source.lines, source.messages, is_derived=True)
