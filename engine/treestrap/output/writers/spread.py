"""A table with one number in each cell, as a spreadsheet needs it."""

from collections.abc import Sequence

from treestrap.core.sheet import Cell, Interval, OutOf, Sheet
from treestrap.core.text import tr

_OF_INTERVAL = (tr("Estimate"), tr("Low"), tr("High"))
_OF_COUNTS = (tr("n"), tr("N"))
_WHOLE = ("",)


def parts_of_columns(sheet: Sheet) -> list[Sequence[str]]:
    """For each column, the headings of the columns that it becomes."""
    parts: list[Sequence[str]] = [_WHOLE] * len(sheet.header)
    for row in sheet.rows:
        for at, cell in enumerate(row):
            if isinstance(cell, Interval):
                parts[at] = _OF_INTERVAL
            elif isinstance(cell, OutOf) and parts[at] is _WHOLE:
                parts[at] = _OF_COUNTS
    return parts


def spread(cell: Cell, parts: Sequence[str]) -> list[Cell]:
    """An estimate keeps its mark, in an Interval without limits."""
    cells: list[Cell] = [cell]
    if isinstance(cell, Interval):
        cells = [Interval(cell.estimate, mark=cell.mark), cell.low, cell.high]
    elif isinstance(cell, OutOf):
        cells = [cell.part, cell.whole]
    elif isinstance(cell, int) and parts is _OF_COUNTS:
        cells = [None, cell]  # a mean has only a denominator
    return cells + [None] * (len(parts) - len(cells))
