"""A table as a journal prints it, fitted to the page. Excel keeps every column and number."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from treestrap.core.sheet import Cell, Sheet
from treestrap.core.text import Number, tr
from treestrap.output.writers.measuring import BOLD, ems

# In points. The room is that between the margins of A4, upright and turned.
SIZE, PADDING, INDENT = 8.5, 3, 9
UPRIGHT, TURNED = 482.0, 728.0
_NARROWEST_WORDS, _WIDEST_WORDS = 105, 240
_SLACK = 2  # for fonts that are a little wider


@dataclass(frozen=True)
class Panel:
    """A table, or as many of its columns as fit across the page."""

    sheet: Sheet
    widths: Sequence[float]  # in points
    stacked: bool  # whether limits stand below their estimates
    turned: bool  # whether the page lies on its side

    def text(self, cell: Cell) -> str:
        return self.sheet.text(cell, self.stacked)


def in_journal_style(sheet: Sheet) -> Sheet:
    """Each pair of limits shares one column. A warning says when the workings matter."""

    def span(low: Cell, high: Cell) -> Cell:
        if isinstance(low, Number) or isinstance(high, Number):
            return tr("{low} to {high}", low=sheet.text(low) or "−∞", high=sheet.text(high) or "∞")
        return low

    pairs = dict(sheet.intervals)
    paired = replace(
        sheet,
        header=[pairs.get(at, name) for at, name in enumerate(sheet.header)],
        rows=[
            [span(*row[at : at + 2]) if at in pairs else cell for at, cell in enumerate(row)]
            for row in sheet.rows
        ],
        numeric=[*sheet.numeric, *pairs],
    )
    return paired.with_columns(
        [at for at in range(len(sheet.header)) if at not in sheet.workings and at - 1 not in pairs]
    )


def panels_of(sheet: Sheet, upright: float = UPRIGHT, turned: float = TURNED) -> list[Panel]:
    """A wide table first stacks its limits, then turns the page, and then splits."""
    sheet = in_journal_style(sheet)
    for room in (upright, turned):
        for stacked in (False, True):
            if sum(_needs(sheet, stacked, _NARROWEST_WORDS)) <= room:
                return [Panel(sheet, _widths(sheet, stacked, room), stacked, room > upright)]
    parts = map(sheet.with_columns, _split(sheet, upright))
    return [Panel(part, _widths(part, True, upright), True, False) for part in parts]


def _split(sheet: Sheet, room: float) -> Iterator[list[int]]:
    """Each part repeats the columns that name the rows, and keeps a span's columns together."""
    needs, names = _needs(sheet, True, _NARROWEST_WORDS), list(range(sheet.naming))
    room -= sum(needs[at] for at in names)
    bundles: list[list[int]] = []
    for _, columns in sheet.spanned:
        own = [at for at in columns if at not in names]
        bundles += [own] if sum(needs[at] for at in own) <= room else [[at] for at in own]
    part: list[int] = []
    for bundle in bundles:
        if part and sum(needs[at] for at in part + bundle) > room:
            yield names + part
            part = []
        part += bundle
    yield names + part


def _widths(sheet: Sheet, stacked: bool, room: float) -> list[float]:
    """Words get the room that numbers do not need, and all share what is then left."""
    least, most = (_needs(sheet, stacked, words) for words in (_NARROWEST_WORDS, _WIDEST_WORDS))
    if sum(least) > room:
        return [need * room / sum(least) for need in least]
    if sum(most) <= room:
        return [need + (room - sum(most)) / len(most) for need in most]
    given = (room - sum(least)) / (sum(most) - sum(least))
    return [low + given * (high - low) for low, high in zip(least, most, strict=True)]


def _needs(sheet: Sheet, stacked: bool, for_words: float) -> list[float]:
    """Numbers never wrap. Words and headings do, between words."""

    def heading(name: str) -> float:
        longest = max(map(ems, name.split()), default=0.0)
        return min(longest * BOLD * SIZE, _NARROWEST_WORDS)

    rows = [row for row in sheet.rows if any(row[1:])] or sheet.rows
    needs = []
    for at, name in enumerate(sheet.header):
        widest = SIZE * max((ems(sheet.text(row[at], stacked)) for row in rows), default=0.0)
        if at == 0 and (sheet.indented or sheet.sections):
            widest += INDENT
        widest = min(widest, for_words if sheet.worded[at] else _NARROWEST_WORDS)
        needs.append(max(widest, heading(name)) + 2 * PADDING + _SLACK)
    for name, columns in sheet.spanned:
        lacking = heading(name) + 2 * PADDING + _SLACK - sum(needs[at] for at in columns)
        needs[columns[0]] += max(lacking, 0)
    return needs
