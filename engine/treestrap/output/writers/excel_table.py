"""One table on a page of a workbook, with each number in a cell of its own."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any

from treestrap.core.messages import InputError
from treestrap.core.sheet import Cell, Interval, Sheet
from treestrap.core.text import Number
from treestrap.output.writers.measuring import ems, lines_of
from treestrap.output.writers.spread import parts_of_columns, spread

LINE = 15  # points
EMS = 0.5  # in each of the characters in which Excel counts a column's width
_MOST_ROWS, _MOST_COLUMNS = 1_048_576, 16_384
_LEAST_GROUPED = 10_000
_NARROWEST, _WIDEST, _NARROWEST_NOTES = 7, 60, 90  # characters


@dataclass(frozen=True)
class Grid:
    page: Any
    look: Callable[..., Any]  # gives the workbook's format for some keywords
    sheet: Sheet

    def write(self, top: int, notes: Iterable[str]) -> None:
        sheet, page = self.sheet, self.page
        if top + len(sheet.rows) + len(sheet.notes) + 4 > _MOST_ROWS or self._width > _MOST_COLUMNS:
            raise InputError("too-large", "The table is too large for Excel. Export it as CSV.")
        for at, width in enumerate(self._widths):
            page.set_column(at, at, width)
        first = self._head(top)
        page.freeze_panes(first, sheet.naming if self._width > len(sheet.header) else 0)
        page.repeat_rows(top, first - 1)
        for at, row in enumerate(sheet.rows):
            for column, cell in enumerate(row):
                looks = self._looks(at, column)
                for place, part in enumerate(spread(cell, self._parts[column])):
                    self._cell(first + at, self._starts[column] + place, part, looks)
        self._notes(first + len(sheet.rows) + 1, notes)

    @cached_property
    def _parts(self) -> list[Sequence[str]]:
        return parts_of_columns(self.sheet)

    @cached_property
    def _starts(self) -> list[int]:
        """Where each of the sheet's columns starts, and where the last ends."""
        return [0, *accumulate(map(len, self._parts))]

    @property
    def _width(self) -> int:
        return self._starts[-1]

    @cached_property
    def _widths(self) -> list[float]:
        sheet, widths = self.sheet, []
        above = {at: ems(name) / len(columns) for name, columns in sheet.spanned for at in columns}
        for at, parts in enumerate(self._parts):
            cells = [parts, *(spread(row[at], parts) for row in sheet.rows[:500])]
            heading = max(ems(sheet.header[at]), above[at]) / len(parts)
            for column in zip(*cells, strict=True):
                longest = max(heading, *(ems(sheet.text(cell)) for cell in column)) / EMS
                widths.append(min(max(longest + 3, _NARROWEST), _WIDEST))
        return widths

    def _head(self, top: int) -> int:
        """Up to three lines: spans, columns, and the parts of each. Returns the line below."""
        sheet, starts = self.sheet, self._starts
        lines = [[(name, starts[at], starts[at + 1]) for at, name in enumerate(sheet.header)]]
        if sheet.spans:
            lines.insert(0, [(name, starts[c.start], starts[c.stop]) for name, c in sheet.spanned])
        if self._width > len(sheet.header):
            names = [sheet.text(name) for parts in self._parts for name in parts]
            lines.append([(name, at, at + 1) for at, name in enumerate(names)])
        on_left = {starts[at] for at, worded in enumerate(sheet.worded) if worded}
        for line, headings in enumerate(lines, top):
            for name, start, stop in headings:
                side = "left" if start in on_left else "right"
                if stop - start > 1:
                    side = "center"
                is_ruled = line == top + len(lines) - 1 or (bool(name) and side == "center")
                look = self.look(
                    bold=True, top=int(line == top), bottom=int(is_ruled), **_aligned(side, start)
                )
                self._across(line, start, stop, name, look)
        return top + len(lines)

    def _looks(self, row: int, column: int) -> dict[str, Any]:
        sheet = self.sheet
        looks = _aligned("left" if sheet.worded[column] else "right", column)
        if column == 0 and row in sheet.indented:
            looks["indent"] = 1
        if row in sheet.sections:
            looks["bold"] = True
        return looks | {"valign": "top"}

    def _cell(self, line: int, at: int, cell: Cell, looks: dict[str, Any]) -> None:
        if isinstance(cell, str):
            wraps = self._widths[at] == _WIDEST
            self.page.write_string(line, at, cell, self.look(text_wrap=wraps, **looks))
        elif isinstance(cell, Interval | Number):
            number, mark = (cell.estimate, cell.mark) if isinstance(cell, Interval) else (cell, "")
            look = self.look(num_format=_format(number, mark), **looks)
            self.page.write_number(line, at, number.value, look)
        elif cell is not None:
            self.page.write_number(line, at, cell, self.look(**looks))

    def _notes(self, top: int, notes: Iterable[str]) -> None:
        """Wrapped, since one long line would shrink the printed table."""
        widths = [*self._widths, *[9.0] * 11]
        stop = next(at for at in range(1, len(widths)) if sum(widths[:at]) >= _NARROWEST_NOTES)
        for line, text in enumerate(notes, top):
            self._across(line, 0, stop, text, self.look(text_wrap=True, valign="top"))
            self.page.set_row(line, LINE * lines_of(text, sum(widths[:stop]) * EMS))

    def _across(self, line: int, start: int, stop: int, text: str, look: Any) -> None:
        if stop - start > 1:
            self.page.merge_range(line, start, line, stop - 1, "", look)
        if text:
            self.page.write_string(line, start, text, look)
        else:
            self.page.write_blank(line, start, None, look)


def _aligned(side: str, column: int) -> dict[str, Any]:
    """Words stand clear of the numbers to their left."""
    return {"align": side, "indent": int(side == "left" and column > 0)}


def _format(number: Number, mark: str) -> str:
    """A mark is part of the format, so that the cell is still a number."""
    form = "General"
    if number.decimals is not None:
        form = "#,##0" if abs(number.value) >= _LEAST_GROUPED else "0"
        if number.decimals > 0:
            form += "." + "0" * number.decimals
        if number.percent:
            form += "%"
    return f'{form}"{mark}"' if mark else form
