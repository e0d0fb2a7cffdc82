"""A test on one column, as filters and yes/no columns use it."""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Literal

import numpy as np

from treestrap.arrays import Bools, Floats
from treestrap.data.column import Column
from treestrap.data.dates import read_dates
from treestrap.messages import InputError
from treestrap.spec import Spec

Test = Literal["is", "is not", "<", "≤", ">", "≥", "is missing", "is not missing"]
COMPARISONS = {"<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge}


class Condition(Spec):
    column: str
    test: Test = "is"
    values: tuple[str, ...] = ()  # any of these for "is"; one for a comparison

    def __str__(self) -> str:
        return f"{self.column} {self.test} {' or '.join(self.values)}".rstrip()

    def holds(self, column: Column) -> Bools:
        """False where the answer is missing, unless the test is about that."""
        if self.test in ("is missing", "is not missing"):
            return column.known if self.test == "is not missing" else ~column.known
        if not self.values:
            raise InputError("no-value", "Give a value for “{column}”.", column=column.name)
        if self.test in COMPARISONS:
            return _compared(column, COMPARISONS[self.test], self.values[0])
        matches = self._matches(column)
        return matches if self.test == "is" else column.known & ~matches

    def _matches(self, column: Column) -> Bools:
        if column.kind == "date":
            return reduce(operator.or_, (_compared(column, operator.eq, v) for v in self.values))
        codes, unknown = [], None
        for value in self.values:
            try:
                codes.append(column.code_of(value))
            except InputError as problem:
                unknown = problem
        if unknown and not codes:
            raise unknown
        return np.isin(column.codes, codes)


def _compared(column: Column, test: Callable[[Floats, float], Bools], typed: str) -> Bools:
    numbers, limit = column.numbers, np.nan
    if column.kind == "number":
        limit = column.number_of(typed)
    elif column.kind == "date":
        days, doubt = read_dates(np.array([typed], object), column.notation.dates)
        if doubt:  # the column's own dates may show their order
            days, doubt = read_dates(np.append(column.meaning.texts, [typed]), None)
        limit = np.nan if doubt else days[-1]
        numbers = numbers if limit % 1 else np.floor(numbers)  # a day holds all its times
    if np.isnan(limit):
        raise InputError(
            "cannot-compare",
            "“{column}” cannot be compared with “{value}”. Compare numbers with a number, "
            "and dates with a date such as 2024-03-31.",
            column=column.name,
            value=typed,
        )
    return test(numbers, limit)
