"""A sheet as CSV, as an Excel workbook, and for the clipboard."""

import csv
import io
from collections.abc import Sequence
from html import escape
from pathlib import Path

from treestrap.export.files import write_whole
from treestrap.messages import InputError
from treestrap.presentation.sheet import Cell, Number, Sheet, cell_text


def _inert(cell: Cell) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe; numbers stay numbers."""
    if isinstance(cell, str):
        return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
    return repr(cell.value) if isinstance(cell, Number) else cell_text(cell)


def as_csv(sheet: Sheet, separator: str = ",") -> str:
    text = io.StringIO()
    rows = ([_inert(cell) for cell in row] for row in (sheet.header, *sheet.rows))
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def as_html(sheet: Sheet) -> str:
    def line(tag: str, cells: Sequence[Cell]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell_text(c))}</{tag}>' for c in cells)}</tr>"

    body = "".join(line("td", row) for row in sheet.rows)
    return f'<table border="1" cellspacing="0">{line("th", sheet.header)}{body}</table>'


def as_xlsx(sheet: Sheet) -> bytes:
    import xlsxwriter

    content = io.BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(content, options) as book:
        page = book.add_worksheet()
        page.write_row(0, 0, sheet.header, book.add_format({"bold": True}))
        for line, row in enumerate(sheet.rows, 1):
            page.write_row(line, 0, [c.value if isinstance(c, Number) else c for c in row])
        page.autofit()
        page.write_column(len(sheet.rows) + 2, 0, [note.anonymous_text for note in sheet.notes])
    return content.getvalue()


def save_sheet(sheet: Sheet, path: Path) -> None:
    match path.suffix.lower():
        case ".csv":
            write_whole(path, as_csv(sheet).encode("utf-8-sig"))  # Excel needs the mark
        case ".xlsx":
            write_whole(path, as_xlsx(sheet))
        case _:
            raise InputError("bad-suffix", "{file} must end in .csv or .xlsx.", file=path.name)
