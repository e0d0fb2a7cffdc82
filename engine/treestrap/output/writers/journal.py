"""A table as a journal prints it, fitted to the page. Excel keeps every column and number."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from treestrap.core.sheet import Cell, Interval, OutOf, Sheet
from treestrap.core.text import Number, joined, numeral, tr
from treestrap.output.writers.measuring import BOLD, ems

# In points. The room is that between the margins of A4, upright and turned.
SIZE, SMALL_SIZE, PADDING, INDENT = 8.5, 7.5, 3, 9
UPRIGHT, TURNED = 482.0, 728.0
_WIDEST_WORDS, _WIDEST_NUMBERS = 240, 130
_THOUSAND = 1000
_SLACK = 2  # for fonts that are a little wider


class _Fit(NamedTuple):
    stacked: bool
    size: float
    for_words: float  # the least room that a column of long labels is left


_LOOSE, _STACKED, _SMALL = _Fit(False, SIZE, 130), _Fit(True, SIZE, 95), _Fit(True, SMALL_SIZE, 80)
_FOLDED = _Fit(False, SMALL_SIZE, 95)


@dataclass(frozen=True)
class Panel:
    """A table, or as many of its columns as fit across the page."""

    sheet: Sheet
    widths: Sequence[float]  # in points
    stacked: bool  # whether limits stand below their estimates
    small: bool  # whether its type is
    turned: bool  # whether the page lies on its side

    def text(self, cell: Cell) -> str:
        return self.sheet.text(cell, self.stacked)


def is_indented(sheet: Sheet, row: int | None, column: int) -> bool:
    """Words also stand clear of the numbers to their left. The headings' row is None."""
    if column == 0:
        return row in sheet.indented
    return sheet.worded[column] and not sheet.worded[column - 1]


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
            [
                span(*row[at : at + 2]) if at in pairs else _grouped(cell)
                for at, cell in enumerate(row)
            ]
            for row in sheet.rows
        ],
        numeric=[*pairs, *(at for at, is_words in enumerate(sheet.worded) if not is_words)],
    )
    return paired.with_columns(
        [at for at in range(len(sheet.header)) if at not in sheet.workings and at - 1 not in pairs]
    )


def _grouped(cell: Cell) -> Cell:
    """Counts have their thousands set apart, as they have in sentences."""
    if isinstance(cell, OutOf) and cell.whole >= _THOUSAND:
        return joined("/", [numeral(cell.part, ","), numeral(cell.whole, ",")])
    return numeral(cell, ",") if isinstance(cell, int) and cell >= _THOUSAND else cell


def _folded(sheet: Sheet, stacked: bool) -> Sheet:
    """Each group in one column, with its counts below its estimate."""
    pairs = [columns for _, columns in sheet.spanned if len(columns) == 2]
    counts = [at for at, last in pairs if any(isinstance(r[last], Interval) for r in sheet.rows)]
    header, rows = list(sheet.header), [list(row) for row in sheet.rows]
    for at in counts:
        header[at + 1] = f"{header[at + 1]}\n{header[at]}"
        for row in rows:
            lines = dict.fromkeys([sheet.text(row[at + 1], stacked), sheet.text(row[at])])
            row[at + 1] = "\n".join(filter(None, lines))
    kept = [at for at in range(len(header)) if at not in counts]
    return replace(sheet, header=header, rows=rows).with_columns(kept)


def panels_of(sheet: Sheet, upright: float = UPRIGHT, turned: float = TURNED) -> list[Panel]:
    """A wide table stacks its limits, takes smaller type, folds, turns the page, then splits."""
    sheet = in_journal_style(sheet)
    for room in (upright, turned):
        for fit in (_LOOSE, _STACKED, _SMALL):
            if sum(_needs(sheet, fit, fit.for_words)) <= room:
                return [_panel(sheet, fit, room, room > upright)]
        for fit in (_FOLDED, _STACKED, _SMALL):
            folded = _folded(sheet, fit.stacked)
            if sum(_needs(folded, fit, fit.for_words)) <= room:
                return [_panel(folded, fit, room, room > upright)]
    parts = map(sheet.with_columns, _split(sheet, upright))
    return [_panel(part, _SMALL, upright, False) for part in parts]


def _panel(sheet: Sheet, fit: _Fit, room: float, turned: bool) -> Panel:
    widths = _widths(sheet, fit, room)
    # A heading that must break does so before its bracket, and not within it.
    header = [
        name.replace(" (", "\n(") if ems(name) * fit.size > width - 2 * PADDING else name
        for name, width in zip(sheet.header, widths, strict=True)
    ]
    return Panel(replace(sheet, header=header), widths, fit.stacked, fit.size < SIZE, turned)


def _split(sheet: Sheet, room: float) -> Iterator[list[int]]:
    """Each part repeats the columns that name the rows, and keeps a span's columns together."""
    needs, names = _needs(sheet, _SMALL, _SMALL.for_words), list(range(sheet.naming))
    room -= sum(needs[at] for at in names)
    bundles: list[list[int]] = []
    for _, columns in sheet.spanned:
        own = [at for at in columns if at not in names]
        if sum(needs[at] for at in own) <= room:
            bundles.append(own)
        else:
            bundles += [[at] for at in own]
    part: list[int] = []
    for bundle in bundles:
        if part and sum(needs[at] for at in part + bundle) > room:
            yield names + part
            part = []
        part += bundle
    yield names + part


def _widths(sheet: Sheet, fit: _Fit, room: float) -> list[float]:
    """Words get the room that numbers do not need, and all share what is then left."""
    least, most = (_needs(sheet, fit, words) for words in (fit.for_words, _WIDEST_WORDS))
    if sum(least) > room:
        return [need * room / sum(least) for need in least]
    if sum(most) <= room:
        return [need + (room - sum(most)) / len(most) for need in most]
    given = (room - sum(least)) / (sum(most) - sum(least))
    return [low + given * (high - low) for low, high in zip(least, most, strict=True)]


def _needs(sheet: Sheet, fit: _Fit, for_words: float) -> list[float]:
    """Numbers never wrap. Words and headings do, between words."""

    def heading(name: str) -> float:
        longest = max(map(ems, name.split()), default=0.0)
        return min(longest * BOLD * fit.size, fit.for_words)

    rows = [row for at, row in enumerate(sheet.rows) if not sheet.is_heading(at)] or sheet.rows
    needs = []
    for at, name in enumerate(sheet.header):
        widest = fit.size * max(
            (ems(sheet.text(row[at], fit.stacked)) for row in rows), default=0.0
        )
        widest += INDENT * any(is_indented(sheet, row, at) for row in (0, *sheet.indented[:1]))
        widest = min(widest, for_words if sheet.worded[at] else _WIDEST_NUMBERS)
        needs.append(max(widest, heading(name)) + 2 * PADDING + _SLACK)
    for name, columns in sheet.spanned:
        lacking = heading(name) + 2 * PADDING + _SLACK - sum(needs[at] for at in columns)
        needs[columns[0]] += max(lacking, 0)
    return needs
