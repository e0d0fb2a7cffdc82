"""Whether a link that a repair would make could be true."""

from dataclasses import dataclass

import numpy as np

from treestrap.core.arrays import Floats, Ints
from treestrap.data.design import Design
from treestrap.data.table import Table


def latest_times(table: Table, name: str) -> Floats:
    """A date without a time is no earlier than any time on that day."""
    column = table[name]
    when = column.numbers
    return np.where((column.kind == "date") & (when % 1 == 0), when + 0.99999, when)


@dataclass(frozen=True, eq=False)
class Plausible:
    table: Table
    design: Design
    recruiter: Ints  # the links so far, which may hold loops

    def allows(self, person: int, recruiter: int) -> bool:
        """Not if it makes a loop, or if the recruiter was interviewed later."""
        date = self.design.date
        if date in self.table.columns:
            latest = latest_times(self.table, date)[person]
            if latest < self.table[date].numbers[recruiter]:
                return False
        passed = {person}
        while recruiter >= 0 and recruiter not in passed:
            passed.add(recruiter)
            recruiter = int(self.recruiter[recruiter])
        return recruiter < 0
