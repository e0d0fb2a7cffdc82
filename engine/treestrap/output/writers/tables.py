"""One sheet as CSV, as an Excel workbook, and for the clipboard. Its warnings go with it."""

import csv
import io
import re
from html import escape
from pathlib import Path

from treestrap.core.sheet import Cell, Sheet
from treestrap.core.text import Number
from treestrap.output.writers.document import footnote
from treestrap.output.writers.excel import sheet_as_xlsx
from treestrap.output.writers.files import pick_format, write_whole

_NEGATIVE_NUMBER = re.compile(r"-\d*[.,]?\d+([eE][-+]?\d+)?%?")
# Excel's and LibreOffice's ways of saying that a pasted cell is text.
_AS_TEXT = r""" style="mso-number-format:'\@'" sdnum="1033;0;@" """.rstrip()


def _is_formula(text: str) -> bool:
    return text.lstrip().startswith(("=", "+", "-", "@")) and not _NEGATIVE_NUMBER.fullmatch(text)


def as_csv(sheet: Sheet, separator: str | None = None) -> str:
    """Numbers are unrounded. Text that a spreadsheet would run gets an apostrophe."""

    def written(cell: Cell) -> str:
        if isinstance(cell, str):
            return f"'{cell}" if _is_formula(cell) else cell
        return sheet.text(Number(float(cell.value)) if isinstance(cell, Number) else cell)

    notes = [[footnote(message)] for message in sheet.notes]
    lines = [sheet.header, *sheet.rows, *([[], *notes] if notes else [])]
    separator = separator or ("," if sheet.decimal == "." else ";")
    text = io.StringIO()
    # With this line ending, the writer quotes a cell that holds either kind of line break.
    writer = csv.writer(text, delimiter=separator, lineterminator="\r\n")
    writer.writerows([written(cell) for cell in line] for line in lines)
    return text.getvalue()


def as_html(sheet: Sheet) -> str:
    """For pasting into a word processor or a spreadsheet."""

    def element(tag: str, cell: Cell) -> str:
        if isinstance(cell, str) and not _NEGATIVE_NUMBER.fullmatch(cell):
            return f"<{tag}{_AS_TEXT}>{inert(cell)}</{tag}>"
        return f'<{tag} align="right">{sheet.text(cell)}</{tag}>'

    def inert(text: str) -> str:
        # An apostrophe would show in Word, and not every spreadsheet heeds a cell's format.
        return "\N{ZERO WIDTH SPACE}" * _is_formula(text) + escape(text)

    head = "".join(element("th", name) for name in sheet.header)
    body = "".join(f"<tr>{''.join(element('td', c) for c in row)}</tr>" for row in sheet.rows)
    notes = "".join(f"<p>{inert(footnote(message))}</p>" for message in sheet.notes)
    table = f'<table border="1" cellspacing="0" cellpadding="3"><tr>{head}</tr>{body}</table>'
    return f'<meta charset="utf-8">{table}{notes}'


def save_sheet(sheet: Sheet, path: Path) -> None:
    if pick_format(path, ("csv", "xlsx")) == "csv":
        write_whole(path, as_csv(sheet).encode("utf-8-sig"))  # Excel needs the mark
    else:
        write_whole(path, sheet_as_xlsx(sheet))
