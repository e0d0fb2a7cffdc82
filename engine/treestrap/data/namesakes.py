"""Two columns of one name. Only the user knows which of them an analysis should take."""

from collections.abc import Iterator, Sequence

import numpy as np

from treestrap.data.columns.column import Column
from treestrap.data.columns.doubts import Doubt
from treestrap.data.steps import Confirm
from treestrap.data.table import Table


def doubted_namesakes(table: Table, confirmed: Sequence[Confirm]) -> Iterator[Column]:
    """The columns that kept such a name, unless they say the same or one has been renamed."""
    for said in table.messages:
        if said.code != "duplicate-column" or any(step.covers(said) for step in confirmed):
            continue
        first, later = (table.columns.get(said.values[each]) for each in ("column", "name"))
        if first is None or later is None or np.array_equal(first.cells, later.cells):
            continue
        yield first.doubting(Doubt(said, ("go-on",), first.name, (later.name,)))
