"""One stray cell in a far corner makes a sheet millions of cells, all of which would be read."""

import io
import re
import zipfile
from pathlib import Path

import numpy as np

_DIMENSION = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')
_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"(?:[^>]*/>|.*?</c>)', re.DOTALL)
_SLOW_AREA = 1_000_000  # cells
_ROW_GAP, _COLUMN_GAP = 5_000, 500
_MOST_STRAYS = 10


def without_far_cells(path: Path) -> tuple[io.BytesIO | None, list[str]]:
    """A copy of an xlsx workbook without such cells, if it has any, and their addresses."""
    if not zipfile.is_zipfile(path):
        return None, []
    with zipfile.ZipFile(path) as package:
        sparse = [part for part in package.infolist() if _is_sparse(package, part)]
        cleaned = {part.filename: _cleaned(package.read(part)) for part in sparse}
        addresses = [address for _, found in cleaned.values() for address in found]
        if not addresses:
            return None, []
        with zipfile.ZipFile(copy := io.BytesIO(), "w") as written:
            for name in package.namelist():
                written.writestr(name, cleaned[name][0] if name in cleaned else package.read(name))
    copy.seek(0)
    return copy, addresses


def _is_sparse(package: zipfile.ZipFile, part: zipfile.ZipInfo) -> bool:
    """Whether the sheet spans more cells than it has bytes."""
    if not part.filename.startswith("xl/worksheets/"):
        return False
    with package.open(part) as sheet:
        found = _DIMENSION.search(sheet.read(4_000))
    return bool(found and _column(found[1]) * int(found[2]) > max(_SLOW_AREA, part.file_size))


def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _cleaned(sheet: bytes) -> tuple[bytes, list[str]]:
    cells = [cell for cell in _CELL.finditer(sheet) if cell[0].endswith(b"</c>")]
    last_column = _before_gap([_column(cell[1]) for cell in cells], _COLUMN_GAP)
    last_row = _before_gap([int(cell[2]) for cell in cells], _ROW_GAP)
    far = [cell for cell in cells if _column(cell[1]) > last_column or int(cell[2]) > last_row]
    if len(far) > _MOST_STRAYS:
        return sheet, []
    for cell in reversed(far):
        sheet = sheet[: cell.start()] + sheet[cell.end() :]
    return sheet, [(cell[1] + cell[2]).decode() for cell in far]


def _before_gap(places: list[int], gap: int) -> int:
    used = np.unique(places or [0])
    jumps = np.flatnonzero(np.diff(used) > gap)
    return int(used[jumps[0] if len(jumps) else -1])
