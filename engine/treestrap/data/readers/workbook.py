"""Excel and OpenDocument workbooks."""

import zipfile
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

from treestrap.core.messages import InputError, note
from treestrap.core.text import few, quoted
from treestrap.core.work import Progress, Work
from treestrap.data.choices import Choices
from treestrap.data.columns.cells import Array, Cells, written
from treestrap.data.columns.numerals import usual_mark
from treestrap.data.readers import limits
from treestrap.data.readers.assembly import assemble
from treestrap.data.readers.far_cells import without_far_cells
from treestrap.data.readers.grid import TOP_ROWS, filled, find_header, header_at
from treestrap.data.readers.open_document import merged_ranges
from treestrap.data.readers.rdsat import is_rdsat, read_rdsat
from treestrap.data.table import Table

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ENCRYPTED_PACKAGE = "EncryptedPackage".encode("utf-16-le")
_ROWS_AT_ONCE = 5_000


def reading_workbook(path: Path, choices: Choices, most_rows: int | None) -> Work[Table]:
    import python_calamine as calamine

    try:
        _check_package(path)
        copy, far = without_far_cells(path)
        with calamine.CalamineWorkbook.from_filelike(copy) if copy else _opened(path) as book:
            sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
            hidden = [s.name for s in sheets if s.visible != calamine.SheetVisibleEnum.Visible]
            visible = [sheet.name for sheet in sheets if sheet.name not in hidden]
            names = (*visible, *hidden)
            # A hidden sheet is read only when it is asked for.
            offered = names if choices.sheet else tuple(visible)
            sheet = yield from _choosing(book, offered, path.name, choices.sheet)
    except calamine.PasswordError:
        raise limits.locked(path.name) from None
    except (calamine.CalamineError, zipfile.BadZipFile) as problem:
        if "Cell limit exceeded" in str(problem):
            raise limits.too_large(path.name) from None
        raise limits.damaged(path.name, problem) from None
    limits.check_size(path.name, sheet.height - TOP_ROWS, sheet.width)

    rows: list[list[Any]] = []
    remaining = islice(sheet.iter_rows(preserve_errors=True), most_rows and most_rows + TOP_ROWS)
    while more := list(islice(remaining, _ROWS_AT_ONCE)):
        rows += more
        yield Progress(len(rows), 2 * sheet.total_height + 2)
    _fill_merged(rows, sheet, path)
    top = [[_text(cell) for cell in row] for row in rows[: max(TOP_ROWS, choices.header_row or 0)]]
    if not any(map(filled, top)):
        raise limits.empty(path.name)
    if is_rdsat("\n".join(map("\t".join, top))):
        text = "\n".join("\t".join(map(_text, row)) for row in rows)
        return replace(read_rdsat(text, path.name, choices.changed(sheet=sheet.name)), sheets=names)
    number = find_header(top) if choices.header_row is None else choices.header_row
    body = rows[number:]
    words = (cell for cell in chain.from_iterable(body[:1000]) if isinstance(cell, str))
    decimal = choices.decimal or usual_mark(words, ".")
    how = choices.changed(sheet=sheet.name, header_row=number, decimal=decimal)
    data = []
    for cells in zip(*body, strict=True):
        data.append(_column(cells, decimal or "."))
        yield Progress(sheet.width + len(data), 2 * len(rows[0]) + sheet.width)
    if not data:
        raise limits.empty(path.name)
    header = header_at(top, number, path.name) or [""] * len(data)
    table = assemble(path.name, header, data, np.arange(len(body)) + number + 1, how)
    if far:
        table = table.saying(
            note(
                "far-cell",
                "Far from any table, the cell {cells} of {file} is left out.",
                cells=few(far),
                file=path.name,
            )
        )
    if len(names) > 1 and not choices.sheet:
        others = quoted(name for name in names if name != sheet.name)
        table = table.saying(
            note(
                "sheets",
                "The sheet “{sheet}” was read. {file} also has {others}.",
                sheet=sheet.name,
                file=path.name,
                others=others,
            )
        )
    return replace(table, sheets=names)


def _opened(path: Path) -> Any:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with path.open("rb") as file:  # so the format is told by the content, whatever the name
            return CalamineWorkbook.from_filelike(file)
    except CalamineError:  # only by the name does it say why, a password for one
        return CalamineWorkbook.from_path(path)


def _check_package(path: Path) -> None:
    """Refuse before unpacking."""
    with path.open("rb") as file:
        if file.read(4) == OLE:
            if _ENCRYPTED_PACKAGE in file.read():
                raise limits.locked(path.name)
            return
    with zipfile.ZipFile(path) as package:
        limits.check_size(path.name, size=sum(part.file_size for part in package.infolist()))
        if any(part.flag_bits & 1 for part in package.infolist()):
            raise limits.locked(path.name)


def _choosing(book: Any, names: tuple[str, ...], file: str, chosen: str | None) -> Work[Any]:
    """Unless one is chosen, the first sheet that holds a table rather than a cover or notes."""
    if chosen:
        if name := next((name for name in names if name.casefold() == chosen.casefold()), None):
            return _sheet(book, name)
        raise InputError(
            "no-such-sheet",
            "{file} has no sheet “{sheet}”. Its sheets are {sheets}.",
            file=file,
            sheet=chosen,
            sheets=few(names, 12),
        )
    best = None
    for name in names:
        yield Progress(0, 1)
        sheet = _sheet(book, name)
        if sheet.height > 5 and sheet.width > 1:
            return sheet
        if best is None or sheet.height * sheet.width > best.height * best.width:
            best = sheet
    if best is None or not best.height:
        raise limits.empty(file)
    return best


def _sheet(book: Any, name: str) -> Any:
    from python_calamine import MergedCellsNotSupported

    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # OpenDocument
        return book.get_sheet_by_name(name, load_merged_cells=False)


def _fill_merged(rows: list[list[Any]], sheet: Any, path: Path) -> None:
    """A cell that is merged down several rows holds for each of them."""
    from python_calamine import MergedCellsNotSupported

    try:
        ranges = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        ranges = list(merged_ranges(path, sheet.name))
    for (top, left), (bottom, right) in ranges:
        at = left - sheet.start[1]
        if left == right and 0 <= at < sheet.width:
            for row in rows[top + 1 : bottom + 1]:
                row[at] = rows[top][at]


def _text(cell: Any, decimal: str = ".") -> str:
    if type(cell) is str:
        return cell
    if isinstance(cell, bool):
        return str(cell).upper()  # as the spreadsheet shows it
    return written(getattr(cell, "value", cell), decimal)  # an error such as #DIV/0! has a value


def _column(cells: tuple[Any, ...], decimal: str) -> Array | Cells:
    if all(type(cell) in (float, int) or cell == "" for cell in cells):
        return np.array([np.nan if cell == "" else cell for cell in cells], float)
    return Cells.of(np.array([_text(cell, decimal) for cell in cells], object))
