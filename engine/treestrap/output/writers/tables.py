"""One sheet as CSV, as an Excel workbook, and for the clipboard. Its warnings go with it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import chain
from pathlib import Path

from treestrap.core.sheet import Cell, Interval, OutOf, Sheet
from treestrap.core.text import Number, joined, tr
from treestrap.output.writers.direction import runs_leftward
from treestrap.output.writers.document import footnote
from treestrap.output.writers.excel import sheet_as_xlsx
from treestrap.output.writers.files import pick_format, write_whole
from treestrap.output.writers.spread import parts_of_columns, spread

_NEGATIVE_NUMBER = re.compile(r"-\d*[.,]?\d+([eE][-+]?\d+)?%?")
# Excel's and LibreOffice's ways of saying that a pasted cell is text.
_AS_TEXT = r""" style="mso-number-format:'\@'" sdnum="1033;0;@" """.rstrip()


def _is_formula(text: str) -> bool:
    return text.lstrip().startswith(("=", "+", "-", "@")) and not _NEGATIVE_NUMBER.fullmatch(text)


def as_csv(sheet: Sheet, separator: str | None = None) -> str:
    """Each number stands alone, unrounded. Text that a spreadsheet would run gets an apostrophe."""

    def written(cell: Cell) -> str:
        if isinstance(cell, str):
            return f"'{cell}" if _is_formula(cell) else cell
        number = cell.estimate if isinstance(cell, Interval) else cell
        return sheet.text(Number(float(number.value)) if isinstance(number, Number) else number)

    notes = [[footnote(message)] for message in sheet.notes]
    lines = chain(_flat(sheet), [[], *notes] if notes else [])
    separator = separator or ("," if sheet.decimal == "." else ";")
    text = io.StringIO()
    # With this line ending, the writer quotes a cell that holds either kind of line break.
    writer = csv.writer(text, delimiter=separator, lineterminator="\r\n")
    writer.writerows([written(cell) for cell in line] for line in lines)
    return text.getvalue()


def _flat(sheet: Sheet) -> Iterator[Sequence[Cell]]:
    """With one line of headings. A column with marks is followed by a column of them."""
    if not isinstance(sheet.rows, list | tuple):  # the replicates are many, and plain
        yield from chain([sheet.header], sheet.rows)
        return
    parts = parts_of_columns(sheet)
    marked = {at for row in sheet.rows for at, cell in enumerate(row) if _mark(cell)}
    headings = []
    for above, columns in sheet.spanned:
        for at in columns:
            names = [*parts[at], tr("Note")] if at in marked else parts[at]
            headings += [sheet.text(joined(": ", [above, sheet.header[at], n])) for n in names]
    yield headings
    for row in sheet.rows:
        line: list[Cell] = []
        for at, cell in enumerate(row):
            line += spread(cell, parts[at])
            if at in marked:
                line.append(_mark(cell))
        yield line


def _mark(cell: Cell) -> str:
    return cell.mark if isinstance(cell, Interval) else ""


def as_html(sheet: Sheet) -> str:
    """For pasting into a word processor or a spreadsheet."""

    def element(tag: str, cell: Cell, on_left: bool, width: int = 1, before: str = "") -> str:
        text = sheet.text(cell)
        side = "center" if width > 1 else "right"
        looks = ' align="left"' if on_left else f' align="{side}"'
        if width > 1:
            looks += f' colspan="{width}"'
        if runs_leftward(text):
            looks += ' dir="rtl"'
        # A spreadsheet would read 3/12 as a date.
        if isinstance(cell, str | Interval | OutOf) and not _NEGATIVE_NUMBER.fullmatch(text):
            return f"<{tag}{looks}{_AS_TEXT}>{before}{inert(text)}</{tag}>"
        if isinstance(cell, Number):  # a French spreadsheet would read 12,000 as 12
            text = sheet.text(Number(cell.value, cell.decimals, cell.percent))
        return f"<{tag}{looks}>{text}</{tag}>"

    def inert(text: str) -> str:
        # An apostrophe would show in Word, and not every spreadsheet heeds a cell's format.
        return "\N{ZERO WIDTH SPACE}" + escape(text) if _is_formula(text) else escape(text)

    spans = sheet.spanned if sheet.spans else ()
    lines = [[element("th", name, False, len(columns)) for name, columns in spans]]
    lines.append([element("th", *pair) for pair in zip(sheet.header, sheet.worded, strict=True)])
    for at, (first, *others) in enumerate(sheet.rows):
        tag = "th" if at in sheet.sections else "td"
        indent = "&emsp;" if at in sheet.indented else ""
        cells = [element("td", *pair) for pair in zip(others, sheet.worded[1:], strict=True)]
        lines.append([element(tag, first, sheet.worded[0], before=indent), *cells])
    rows = "".join(f"<tr>{''.join(cells)}</tr>" for cells in lines if cells)
    notes = "".join(f"<p>{inert(footnote(message))}</p>" for message in sheet.notes)
    table = f'<table border="1" cellspacing="0" cellpadding="3">{rows}</table>'
    return f'<meta charset="utf-8">{table}{notes}'


def save_sheet(sheet: Sheet, path: Path) -> None:
    if pick_format(path, ("csv", "xlsx")) == "csv":
        write_whole(path, as_csv(sheet).encode("utf-8-sig"))  # Excel needs the mark
    else:
        write_whole(path, sheet_as_xlsx(sheet))
