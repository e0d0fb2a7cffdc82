"""The steps that say how to count what a column's cells do not say outright."""

from collections.abc import Collection
from typing import Literal

from treestrap.core.messages import Message, note, warning
from treestrap.core.text import column_words
from treestrap.data.columns.column import Column
from treestrap.data.columns.doubts import Doubt
from treestrap.data.steps.reading import ReadingStep


class CountEmpty(ReadingStep):
    """For columns that hold only ticks."""

    step: Literal["empty"] = "empty"
    empty: Literal["no", "missing"]

    @property
    def summary(self) -> Message:
        if self.empty == "no":
            return note("step", "In {columns}, count an empty cell as no", columns=self._named)
        return note("step", "In {columns}, count an empty cell as missing", columns=self._named)

    def applied(self, column: Column) -> Column:
        return column.noted(empty=self.empty)  # data/empty_cells.py does the rest


class TakeAsItStands(ReadingStep):
    """The user has seen that its rounds differ, or that its form skips it for some."""

    step: Literal["as-is"] = "as-is"

    @property
    def summary(self) -> Message:
        return note("step", "Leave the answers of {columns} as they are", columns=self._named)

    def applied(self, column: Column) -> Column:
        return column.noted(is_as_it_stands=True)


class Recheck(ReadingStep):
    """Newer data may have changed what the study's formulas mean. Settling takes this step away."""

    step: Literal["recheck"] = "recheck"
    changed_in: Literal["codes", "categories"]

    @property
    def summary(self) -> Message:
        return note("step", "Check {columns} in the newer data", columns=self._named)

    def of_file(self, renamed: Collection[str]) -> None:
        return None

    def for_template(self, identifiers: Collection[str]) -> None:
        return None

    def applied(self, column: Column) -> Column:
        said = warning(
            "newer-categories",
            "“{column}” has a new category, which a formula may count wrongly. Check the formulas "
            "that use it.",
            column=column.name,
        )
        if self.changed_in == "codes":
            said = warning(
                "newer-codes",
                "The answers of “{column}” now have other codes. Check whatever uses its numbers.",
                column=column.name,
            )
        return column.doubting(Doubt(said, ("go-on",), column.name))


class CountNegativeTime(ReadingStep):
    """For the time up to these columns' dates, where that ends before it starts."""

    step: Literal["negative-time"] = "negative-time"
    negative_time: Literal["missing", "real"]
    start: str = ""  # the column that the time runs from; empty for any

    @property
    def summary(self) -> Message:
        if self.start:
            values = {"start": column_words(self.start), "columns": self._named}
            if self.negative_time == "missing":
                return note(
                    "step", "Count a negative time from “{start}” to {columns} as missing", **values
                )
            return note("step", "Keep negative times from “{start}” to {columns}", **values)
        if self.negative_time == "missing":
            return note(
                "step", "Count a negative time up to {columns} as missing", columns=self._named
            )
        return note("step", "Keep negative times up to {columns}", columns=self._named)

    def applied(self, column: Column) -> Column:
        rules = dict(column.notation.negative_times) | {self.start: self.negative_time}
        return column.noted(negative_times=tuple(rules.items()))
