"""Write Excel workbooks, in which numbers are numbers and text is never a formula."""

import io
from collections.abc import Iterable
from functools import cache
from typing import Any

from treestrap.core.messages import InputError
from treestrap.core.sheet import Cell, Sheet
from treestrap.core.text import Number, tr
from treestrap.output.writers.document import Block, Picture, Report, Section, footnote, for_xml

_MOST_ROWS, _MOST_COLUMNS = 1_048_576, 16_384
_WIDEST = 60  # characters
_PROSE_WIDTH = 110
_LINE = 15  # points


class _Book:
    def __init__(self) -> None:
        import xlsxwriter

        self.content = io.BytesIO()
        # Otherwise every cell would pass through the system's temporary folder.
        self.book = xlsxwriter.Workbook(
            self.content, {"in_memory": True, "nan_inf_to_errors": True}
        )
        self.look = cache(lambda **looks: self.book.add_format(looks))

    def page(self, name: str) -> Any:
        page = self.book.add_worksheet(name)
        page.set_landscape()
        page.fit_to_pages(1, 0)
        return page

    def table(self, page: Any, sheet: Sheet, top: int, notes: Iterable[str] = ()) -> None:
        below = top + len(sheet.rows) + 2
        if below + len(sheet.notes) > _MOST_ROWS or len(sheet.header) > _MOST_COLUMNS:
            raise InputError("too-large", "The table is too large for Excel. Export it as CSV.")
        for at, (name, worded) in enumerate(zip(sheet.header, sheet.worded, strict=True)):
            side = "left" if worded else "right"
            page.write_string(
                top, at, name, self.look(bold=True, top=1, bottom=1, **_aligned(side, at))
            )
            longest = max(len(sheet.text(row[at])) for row in (sheet.header, *sheet.rows[:500]))
            page.set_column(at, at, min(longest + 4, _WIDEST))
            for line, row in enumerate(sheet.rows, top + 1):
                self._cell(page, line, at, row[at], side, wrap=longest > _WIDEST)
        page.freeze_panes(top + 1, 0)
        for line, text in enumerate(notes, below):
            page.write_string(line, 0, text)

    def prose(self, page: Any, sections: Iterable[Section]) -> None:
        page.set_column(0, 0, _PROSE_WIDTH)
        line = 0
        for section in sections:
            page.write_string(line, 0, section.heading, self.look(bold=True))
            for at, text in enumerate(section.paragraphs, line + 1):
                page.write_string(at, 0, text, self.look(text_wrap=True, valign="top"))
                page.set_row(at, _LINE * (len(text) // (_PROSE_WIDTH - 10) + 1) + 4)
            line += len(section.paragraphs) + 2

    def figures(self, page: Any, blocks: Iterable[Block]) -> None:
        page.hide_gridlines(2)
        line = 0
        for block in blocks:
            assert isinstance(block.content, Picture)
            self.caption(page, line, block)
            picture = {
                "image_data": io.BytesIO(block.content.png),
                "description": for_xml(block.caption),
            }
            page.insert_image(line + 1, 0, f"{block.label}.png", picture)
            line += round(block.content.height * 72 / _LINE) + 3
            for _, text in block.footnotes:
                page.write_string(line, 0, text)
                line += 1
            line += 1

    def caption(self, page: Any, line: int, block: Block) -> None:
        page.write_string(line, 0, f"{block.label}. {block.caption}", self.look(bold=True))

    def finish(self) -> bytes:
        self.book.close()
        return self.content.getvalue()

    def _cell(self, page: Any, line: int, at: int, cell: Cell, side: str, wrap: bool) -> None:
        if isinstance(cell, str):
            page.write_string(line, at, cell, self.look(text_wrap=wrap, **_aligned(side, at)))
        elif isinstance(cell, Number):
            page.write_number(line, at, cell.value, self.look(num_format=_format(cell)))
        elif cell is not None:
            page.write_number(line, at, cell)


def _aligned(side: str, column: int) -> dict[str, str | int]:
    """Words stand clear of the numbers to their left."""
    return {"align": side, "indent": int(side == "left" and column > 0)}


def _format(number: Number) -> str:
    if number.decimals is None:
        return "General"
    return f"{0:.{max(number.decimals, 0)}f}{'%' * number.percent}"


def sheet_as_xlsx(sheet: Sheet) -> bytes:
    book = _Book()
    book.table(book.page("Table"), sheet, 0, map(footnote, sheet.notes))
    return book.finish()


def as_xlsx(report: Report) -> bytes:
    book = _Book()
    blocks = [part for part in report.parts if isinstance(part, Block)]
    for block in blocks:
        if isinstance(block.content, Sheet):
            page = book.page(block.label)
            book.caption(page, 0, block)
            book.table(page, block.content, 2, (text for _, text in block.footnotes))
    if figures := [block for block in blocks if isinstance(block.content, Picture)]:
        book.figures(book.page(tr("Figures")), figures)
    if sections := [part for part in report.parts if isinstance(part, Section)]:
        book.prose(book.page(tr("Notes")), sections)
    book.table(book.page(tr("Settings")), report.settings, 0)
    return book.finish()
