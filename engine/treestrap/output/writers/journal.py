"""A table as a journal prints it. Excel keeps every column and number."""

from treestrap.core.sheet import Cell, Sheet
from treestrap.core.text import Number, tr

_WIDEST = 34  # letters; a longer cell wraps


def in_journal_style(sheet: Sheet) -> Sheet:
    """Each pair of limits shares one column. A warning says when the workings matter."""

    def span(low: Cell, high: Cell) -> Cell:
        if isinstance(low, Number) or isinstance(high, Number):
            return tr("{low} to {high}", low=sheet.text(low) or "−∞", high=sheet.text(high) or "∞")
        return low

    pairs = dict(sheet.intervals)
    kept = [
        at for at in range(len(sheet.header)) if at not in sheet.workings and at - 1 not in pairs
    ]
    header = [pairs.get(at, sheet.header[at]) for at in kept]
    rows = [
        [span(*row[at : at + 2]) if at in pairs else row[at] for at in kept] for row in sheet.rows
    ]
    numeric = [place for place, at in enumerate(kept) if at in pairs or at in sheet.numeric]
    return Sheet(
        sheet.title, header, rows, naming=sheet.naming, numeric=numeric, decimal=sheet.decimal
    )


def column_shares(sheet: Sheet) -> list[float]:
    """Of the page's width. A heading, which is bold, may wrap between its words."""
    needs = []
    for at, name in enumerate(sheet.header):
        cells = (min(len(sheet.text(row[at])), _WIDEST) for row in sheet.rows)
        needs.append(2 + max([1, *cells, *(1.2 * len(word) for word in name.split())]))
    return [need / sum(needs) for need in needs]
