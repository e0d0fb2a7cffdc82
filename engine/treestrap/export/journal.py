"""A table as a journal prints it. Excel keeps every column and number."""

from collections.abc import Sequence
from dataclasses import replace

from treestrap.presentation.sheet import Cell, Sheet

# These are about the bootstrap and not the people, and a warning says when they matter.
_LEFT_OUT = ("Bias", "Valid replicates")
_WIDEST = 34  # letters; a longer cell wraps


def in_journal_style(sheet: Sheet) -> Sheet:
    """Each pair of limits shares one column."""
    interval = ""  # the first pair names the level, and a ratio's limits share it
    header: list[str] = []
    columns: list[Sequence[Cell]] = []
    for at, name in enumerate(sheet.header):
        cells = [row[at] for row in sheet.rows]
        stem = name.removesuffix(" high")
        if header[-1:] == [f"{stem} low"] and (stem == "Ratio" or stem.endswith("%")):
            header[-1] = interval = interval or f"{stem} interval"
            columns[-1] = [
                low if high is None else f"{sheet.text(low)} to {sheet.text(high)}"
                for low, high in zip(columns[-1], cells, strict=True)
            ]
        elif name not in _LEFT_OUT:
            header.append(name)
            columns.append(cells)
    return replace(sheet, header=header, rows=list(zip(*columns, strict=True)))


def column_shares(sheet: Sheet) -> list[float]:
    """Of the page's width. A heading, which is bold, may wrap between its words."""
    needs = []
    for at, name in enumerate(sheet.header):
        cells = (min(len(sheet.text(row[at])), _WIDEST) for row in sheet.rows)
        needs.append(2 + max([1, *cells, *(1.2 * len(word) for word in name.split())]))
    return [need / sum(needs) for need in needs]
