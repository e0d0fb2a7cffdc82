"""A test on one column, as filters and yes/no columns use it."""

import operator
from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from treestrap.core.arrays import Bools, Floats
from treestrap.core.messages import InputError
from treestrap.core.spec import Spec
from treestrap.core.text import either, joined, private, tr
from treestrap.data.columns.column import Column
from treestrap.data.columns.dates import read_dates
from treestrap.data.columns.doubts import Doubt

Test = Literal["is", "is not", "<", "≤", ">", "≥", "is missing", "is not missing"]
COMPARISONS = {"<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge}


class Condition(Spec):
    column: str
    test: Test = "is"
    values: tuple[str, ...] = ()  # any of these for "is"; one for a comparison

    def words(self, is_private: bool = False) -> str:
        answers = either(self.values) if self.values else ""
        values = {
            "column": self.column,
            "answers": private("ids", answers) if is_private else answers,
        }
        return {
            "is": tr("{column} is {answers}", **values),
            "is not": tr("{column} is not {answers}", **values),
            "is missing": tr("{column} is missing", column=self.column),
            "is not missing": tr("{column} is not missing", column=self.column),
        }.get(self.test, joined(" ", [self.column, self.test, values["answers"]]))

    def holds(self, column: Column) -> Bools:
        """False where the answer is missing, unless the test is about that."""
        return self.checked(column)[0]

    def checked(self, column: Column) -> tuple[Bools, list[Doubt]]:
        """Also returns what must be settled before that can be told of every row."""
        if self.test in ("is missing", "is not missing"):
            return (column.known if self.test == "is not missing" else ~column.known), []
        if not self.values:
            raise InputError("no-value", "Give a value for “{column}”.", column=column.name)
        if self.test in COMPARISONS:
            return _compared(column, COMPARISONS[self.test], self.values[0])
        matches = self._matches(column)
        return (matches if self.test == "is" else column.known & ~matches), []

    def _matches(self, column: Column) -> Bools:
        if column.kind == "date":
            days = (_compared(column, operator.eq, value)[0] for value in self.values)
            return reduce(operator.or_, days)
        codes: list[int] = []
        unknown = None
        for value in self.values:
            try:
                codes += column.codes_with(value)
            except InputError as problem:
                unknown = problem
        if unknown and not codes:
            raise unknown
        return np.isin(column.codes, codes)


def decided(
    column: Column, judge: Callable[[Floats], NDArray[Any]]
) -> tuple[NDArray[Any], list[Doubt]]:
    """What `judge` makes of each number. <40 is below 1,000, but may or may not be below 30."""
    if not column.limits:
        return judge(column.numbers), []
    least, most = map(judge, column.limits)
    is_open = (least != most) & column.known
    doubts = [
        replace(doubt, use="any")
        for doubt in column.doubts
        if doubt.code == "limit-values" and (is_open & column.holding(doubt.values)).any()
    ]
    return np.where(is_open, judge(column.numbers), least), doubts


def _compared(
    column: Column, test: Callable[[Floats, float], Bools], typed: str
) -> tuple[Bools, list[Doubt]]:
    limit, by_day = np.nan, False
    if column.kind == "number":
        limit = column.number_of(typed)
    elif column.kind == "date":
        days, doubt = read_dates(np.array([typed], object), column.notation.dates)
        if doubt:  # the column's own dates may show their order
            days, doubt = read_dates(np.append(column.meaning.texts, [typed]), None)
        limit = np.nan if doubt else days[-1]
        by_day = not limit % 1  # a day holds all its times
    if np.isnan(limit):
        raise InputError(
            "cannot-compare",
            "“{column}” cannot be compared with “{value}”. Compare numbers with a number, "
            "and dates with a date such as 2024-03-31.",
            column=column.name,
            value=typed,
        )
    return decided(column, lambda numbers: test(np.floor(numbers) if by_day else numbers, limit))
