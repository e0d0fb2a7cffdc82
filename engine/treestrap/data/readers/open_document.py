"""The merged cells of an OpenDocument sheet, which the library that reads it does not give."""

import zipfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def merged_ranges(path: Path, sheet: str) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """The first and last row and column of each, counted from 0."""
    with zipfile.ZipFile(path) as package:
        content = package.read("content.xml")
    if b"number-rows-spanned" not in content:
        return
    tables = ElementTree.fromstring(content).iter(f"{_TABLE}table")
    for table in (each for each in tables if each.get(f"{_TABLE}name") == sheet):
        top = 0
        for row in table.iter(f"{_TABLE}table-row"):
            left = 0
            for cell in row:
                down, across = (_count(cell, f"number-{s}-spanned") for s in ("rows", "columns"))
                if down > 1:
                    yield (top, left), (top + down - 1, left + across - 1)
                left += _count(cell, "number-columns-repeated")
            top += _count(row, "number-rows-repeated")


def _count(element: ElementTree.Element, name: str) -> int:
    return int(element.get(_TABLE + name, 1))
