"""The steps that say how to count what a column's cells do not say outright."""

from typing import Literal

from treestrap.core.messages import Message, note
from treestrap.data.columns.column import Column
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
        pairs = dict(column.notation.replaced)
        pairs.pop("", None)
        if self.empty == "no":
            pairs[""] = "0" if column.kind == "number" else "no"
        return column.noted(empty=self.empty, replaced=tuple(pairs.items()))


class CountNegativeTime(ReadingStep):
    """For the time up to these columns' dates, where that ends before it starts."""

    step: Literal["negative-time"] = "negative-time"
    negative_time: Literal["missing", "real"]

    @property
    def summary(self) -> Message:
        if self.negative_time == "missing":
            return note(
                "step", "Count a negative time up to {columns} as missing", columns=self._named
            )
        return note("step", "Keep negative times up to {columns}", columns=self._named)

    def applied(self, column: Column) -> Column:
        return column.noted(negative_time=self.negative_time)
