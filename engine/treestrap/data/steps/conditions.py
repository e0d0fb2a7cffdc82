"""A test on one column, as filters and yes/no columns use it."""

import operator
from typing import Literal

import numpy as np

from treestrap.arrays import Bools
from treestrap.data.column import Column
from treestrap.data.dates import read_dates
from treestrap.data.numerals import read_number
from treestrap.messages import InputError, few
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
            holds: Bools = COMPARISONS[self.test](column.numbers, self._limit(column))
            return holds
        matches = self._matches(column)
        return matches if self.test == "is" else column.known & ~matches

    def _matches(self, column: Column) -> Bools:
        codes, unknown = [], None
        for value in self.values:
            try:
                codes.append(column.code_of(value))
            except InputError as problem:
                unknown = problem
        if unknown and not codes:
            raise unknown
        return np.isin(column.codes, codes)

    def _limit(self, column: Column) -> float:
        limit = np.nan
        if column.kind == "number":
            limit = read_number(self.values[0])
        elif column.kind == "date":
            days, doubt = read_dates(np.array(self.values[:1], object), column.notation.dates)
            limit = np.nan if doubt else days[0]
        if np.isnan(limit):
            raise InputError(
                "cannot-compare",
                "“{column}” cannot be compared with “{value}”. Compare numbers with a number, "
                "and dates with a date such as 2024-03-31.",
                column=column.name,
                value=few(self.values),
            )
        return float(limit)
