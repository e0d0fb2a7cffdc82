"""Submissions that a supervisor has turned down. The collecting programs export them too."""

from collections.abc import Iterator

from treestrap.core.arrays import Bools
from treestrap.core.messages import Message, warning
from treestrap.data.columns.meaning import fold
from treestrap.data.table import Table

# As ODK Central, KoboToolbox and SurveyCTO name the column, and what they write in it.
_COLUMNS = ("reviewstate", "_validation_status", "review_status")
_REJECTED = ("rejected", "validation_status_not_approved", "not approved")


def rejected_submissions(table: Table, included: Bools) -> Iterator[Message]:
    """Those that the filters have left in."""
    for column in (each for each in table.columns.values() if fold(each.name) in _COLUMNS):
        for level in (each for each in column.levels if fold(each) in _REJECTED):
            if (rejected := column.holding([level]) & included).any():
                yield warning(
                    "rejected-submissions",
                    "“{column}” is “{level}” in {count} of the rows. Unless they are left out, "
                    "they count in every estimate.",
                    rows=column.lines_of(rejected),
                    column=column.name,
                    level=level,
                    count=int(rejected.sum()),
                )
