"""Write Excel workbooks, in which numbers are numbers and text is never a formula."""

import io
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from treestrap.core.sheet import Sheet
from treestrap.core.text import tr, worded
from treestrap.output.writers.document import (
    Block,
    Picture,
    Report,
    Section,
    Subheading,
    footnote,
    for_xml,
)
from treestrap.output.writers.excel_table import EMS, LINE, Grid
from treestrap.output.writers.measuring import lines_of

_PROSE_WIDTH = 110  # characters
_LONGEST_NAME = 31  # of a page
_A4 = 9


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
        page = self.book.add_worksheet(name[:_LONGEST_NAME])
        page.set_paper(_A4)
        page.set_landscape()
        page.fit_to_pages(1, 0)
        return page

    def table(self, page: Any, sheet: Sheet, top: int, notes: Iterable[str] = ()) -> None:
        Grid(page, self.look, sheet).write(top, notes)

    def tidy(self, name: str, sheet: Sheet) -> None:
        """Nothing but headings and rows, for filters, pivot tables and other programs."""
        page = self.page(name)
        self.table(page, sheet, 0)
        page.autofilter(0, 0, len(sheet.rows), len(sheet.header) - 1)

    def contents(self, page: Any, report: Report, tables: Sequence[Block]) -> None:
        page.hide_gridlines(2)
        page.set_column(0, 0, 14)
        page.set_column(1, 1, _PROSE_WIDTH)
        page.write_string(0, 0, report.title, self.look(bold=True, font_size=16))
        page.write_string(1, 0, report.subtitle.replace("\n", " · "))
        for line, block in enumerate(tables, 3):
            page.write_url(line, 0, f"internal:'{block.label}'!A1", string=block.label)
            page.write_string(line, 1, block.caption)

    def prose(self, page: Any, sections: Iterable[Section]) -> None:
        page.hide_gridlines(2)
        page.set_column(0, 0, _PROSE_WIDTH)
        line = 0
        for section in sections:
            page.write_string(line, 0, section.heading, self.look(bold=True))
            for at, text in enumerate(section.paragraphs, line + 1):
                look = self.look(text_wrap=True, valign="top", italic=isinstance(text, Subheading))
                page.write_string(at, 0, text, look)
                page.set_row(at, LINE * lines_of(text, _PROSE_WIDTH * EMS) + 4)
            line += len(section.paragraphs) + 2

    def figures(self, page: Any, blocks: Iterable[Block]) -> None:
        page.hide_gridlines(2)
        page.set_portrait()
        page.set_column(0, 0, _PROSE_WIDTH)
        line, starts = 0, []
        for block in blocks:
            assert isinstance(block.content, Picture)
            starts.append(line)
            self.caption(page, line, block)
            picture = {
                "image_data": io.BytesIO(block.content.png),
                "description": for_xml(block.caption),
            }
            page.insert_image(line + 1, 0, f"{block.label}.png", picture)
            line += round(block.content.height * 72 / LINE) + 3
            for text in _lettered(block):
                page.write_string(line, 0, text, self.look(text_wrap=True))
                line += 1
            line += 1
        page.set_h_pagebreaks(starts[1:])

    def caption(self, page: Any, line: int, block: Block) -> None:
        page.write_string(line, 0, f"{block.label}. {block.caption}", self.look(bold=True))

    def finish(self) -> bytes:
        self.book.close()
        return self.content.getvalue()


def _lettered(block: Block) -> list[str]:
    return [f"{letter}) {text}" if letter else text for letter, text in block.footnotes]


def sheet_as_xlsx(sheet: Sheet) -> bytes:
    book = _Book()
    book.table(book.page(sheet.text(tr("Table"))), sheet, 0, map(footnote, sheet.notes))
    if sheet.tidy:
        book.tidy(sheet.text(tr("Tidy")), sheet.tidy)
    return book.finish()


def as_xlsx(report: Report) -> bytes:
    def page(name: str) -> Any:
        return book.page(worded(name, report.style))

    book = _Book()
    blocks = [part for part in report.parts if isinstance(part, Block)]
    tables = [(block, block.content) for block in blocks if isinstance(block.content, Sheet)]
    if report.has_contents:
        book.contents(page(tr("Contents")), report, [block for block, _ in tables])
    for block, sheet in tables:
        own = page(block.label)
        book.caption(own, 0, block)
        book.table(own, sheet, 2, _lettered(block))
    for block, sheet in tables:
        if sheet.tidy:
            book.tidy(worded(tr("{table}, tidy", table=block.label), report.style), sheet.tidy)
    if figures := [block for block in blocks if isinstance(block.content, Picture)]:
        book.figures(page(tr("Figures")), figures)
    if sections := [part for part in report.parts if isinstance(part, Section) and part.paragraphs]:
        book.prose(page(tr("Notes")), sections)
    book.table(page(tr("Settings")), report.settings, 0)
    return book.finish()
