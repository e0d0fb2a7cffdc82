"""Rows that sum up other rows, known by their arithmetic and by what they are called."""

import re
from collections.abc import Iterator

import numpy as np

from treestrap.arrays import Floats, Ints
from treestrap.data.answer_words import TOTAL, bare
from treestrap.data.cells import Cells
from treestrap.data.column import Column
from treestrap.data.numerals import is_number
from treestrap.data.table import Table

_MOST_AT_THE_END = 10
_MOST_NAMED = 200  # with more rows called "Total", it is a category
_FEWEST_SUMMED = 5  # among fewer unmarked rows, one may well equal the others by chance
_MOST_COLUMNS = 30  # of numbers, whose arithmetic is checked


def find_totals(table: Table, rows: Ints) -> tuple[list[int], list[int]]:
    """Among the rows, those that are totals for certain, and those that may be."""
    named = _named(table, rows)
    certain, doubtful = _at_the_end(table, rows, named)
    body = rows[~np.isin(rows, certain + doubtful)]
    start = 0
    for at in np.flatnonzero(np.isin(body, list(named))).tolist():
        # A subtotal follows its rows, and a grand total may come first.
        summed = body[start:at] if at else body[~np.isin(body, list(named))]
        if _adds_up(table, int(body[at]), summed, is_marked=True):
            certain.append(int(body[at]))
        start = at + 1
    return sorted(certain), sorted(doubtful)


def _at_the_end(table: Table, rows: Ints, named: set[int]) -> tuple[list[int], list[int]]:
    people = rows[~np.isin(rows, list(named))] if named else rows
    last = rows[-_MOST_AT_THE_END:].tolist()
    usual = people[: max(len(people) - _MOST_AT_THE_END, len(people) // 2)][-20:].tolist()
    marked = []
    while last and (last[-1] in named or _lacks_its_label(table, last[-1], usual)):
        marked.append(last.pop())
    if not marked:
        is_sum = _adds_up(table, int(rows[-1]), people[people != rows[-1]], is_marked=False)
        return [], [int(rows[-1])] if is_sum else []
    certain: list[int] = []
    doubtful: list[int] = []
    for row in reversed(marked):
        above = people[(people < row) & ~np.isin(people, certain + doubtful)]
        since = above[above > max((each for each in named if each < row), default=-1)]
        if any(_adds_up(table, row, each, is_marked=True) for each in (above, since)):
            # One rounded mean among a few numbers may be chance, if no word says otherwise.
            is_plain = certain or row in named or _adds_up(table, row, above, is_marked=False)
            (certain if is_plain else doubtful).append(row)
        elif (row in named or certain) and _holds_only_numbers(table, row):
            doubtful.append(row)
    return certain, doubtful


def _named(table: Table, rows: Ints) -> set[int]:
    """The rows with a word such as Total in one of their first cells."""
    found: set[int] = set()
    for column in list(table.columns.values())[:3]:
        if isinstance(cells := column.data, Cells):
            few = cells.texts if len(cells.texts) < 20_000 else cells.texts[-100:]
            for text in filter(_is_total, few):
                found.update(np.flatnonzero((cells.texts == text)[cells.index]).tolist())
    return found.intersection(rows.tolist()) if 0 < len(found) <= _MOST_NAMED else set()


def _is_total(text: str) -> bool:
    if text.isdecimal():
        return False
    parts = re.split(r"[\s:(]+", text.strip())
    return bare(text) in TOTAL or any(
        bare(word).startswith(("total", "subtotal")) for word in parts
    )


def _lacks_its_label(table: Table, row: int, usual: list[int]) -> bool:
    """Whether the first cell is blank, or a word, where those above have an ID or a number."""
    first, *others = table.columns.values()
    cell, above = first.cell(row).strip(), [first.cell(each).strip() for each in usual]
    if not others or not above or not all(above):
        return False
    have_digits = all(re.search(r"\d", text) for text in above)
    return not cell or (have_digits and not re.search(r"\d", cell))


def _holds_only_numbers(table: Table, row: int) -> bool:
    cells = [text for column in table.columns.values() if (text := column.cell(row).strip())]
    return len(cells) > 1 and all(map(is_number, cells[1:]))


def _adds_up(table: Table, row: int, summed: Ints, is_marked: bool) -> bool:
    """Whether most of the row's numbers are sums, or in a marked row any summary, of the others."""
    if len(summed) < (2 if is_marked else _FEWEST_SUMMED):
        return False
    columns = [column for column in table.columns.values() if is_number(column.cell(row))]
    if not is_marked and not _is_largest(columns[:_MOST_COLUMNS], row, summed):
        return False
    fitting = [_fits(column, row, summed, is_marked) for column in columns[:_MOST_COLUMNS]]
    return any(fitting) and 2 * sum(fitting) >= len(fitting)


def _is_largest(columns: list[Column], row: int, summed: Ints) -> bool:
    """A first look, which spares reading every cell of an ordinary file."""
    some = np.append(summed[-20:], row)
    for column in columns:
        *others, own = np.abs(column.moved(some, some).noted(kind="number").numbers)
        if own > 1.5 * np.fmax.reduce(others) and own >= 0.999 * np.nansum(others):
            return True
    return False


def _fits(column: Column, row: int, summed: Ints, is_marked: bool) -> bool:
    numbers = column.noted(kind="number").numbers
    own, values = numbers[row], numbers[summed][np.isfinite(numbers[summed])]
    if np.count_nonzero(values) < 2:
        return False
    decimals = re.search(r"[.,](\d+)\D*$", column.cell(row)) if own % 1 else None
    rounding = 0.51 * 10.0 ** -len(decimals[1] if decimals else "") + 1e-9 * abs(own)
    if not is_marked:
        return bool(abs(own - values.sum()) <= rounding and abs(own) > abs(values).max())
    return any(abs(own - summary) <= rounding for summary in _summaries(values))


def _summaries(values: Floats) -> Iterator[float]:
    yield from (values.sum(), values.mean(), values.std(ddof=1), values.std())
    yield from (float(np.median(values)), values.min(), values.max(), len(values))
