"""Rows that sum up other rows, known by their arithmetic and by what they are called."""

import re
from collections.abc import Callable
from functools import partial
from itertools import islice

import numpy as np

from treestrap.core.arrays import Floats, Ints
from treestrap.data.columns.answer_words import TOTAL, bare
from treestrap.data.columns.cells import Cells
from treestrap.data.columns.column import Column
from treestrap.data.columns.numerals import is_number, read_numbers
from treestrap.data.table import Table

Summaries = Callable[[Floats, float], list[float]]  # of the values, given the row's own

_MOST_AT_THE_END = 10
_MOST_NAMED = 200  # with more rows called "Total", it is a category
_FEWEST_SUMMED = 5  # among fewer unmarked rows, one may well equal the others by chance
_MOST_COLUMNS = 30  # of numbers, whose arithmetic is checked
_MOST_SCANNED = 2_000  # rows in which subtotals are looked for without a word to mark them
_TOTAL_WORD = re.compile(r"(sub|sous)?tota(l|ls|le|les|ux)|(gesamt|teil)?ergebnis|итог")


def find_totals(table: Table, rows: Ints) -> tuple[list[int], list[int]]:
    """Among the rows, those that are totals for certain, and those that may be."""
    named = _named(table, rows)
    certain, doubtful = _at_the_end(table, rows, named)
    body = rows[~np.isin(rows, certain + doubtful)]
    certain += _named_subtotals(table, body, named)
    body = body[~np.isin(body, certain)]
    subtotals = _unnamed_subtotals(table, body)
    doubtful += subtotals + _unnamed_totals(table, body[~np.isin(body, subtotals)], named)
    return sorted(certain), sorted({*doubtful, *_table_below(table, rows)} - {*certain})


def _table_below(table: Table, rows: Ints) -> list[int]:
    """A small table of summaries under the data, set apart by empty rows and without IDs."""
    last = rows[-2 * _MOST_AT_THE_END :]
    for at in np.flatnonzero(np.diff(table.lines[last]) > 1).tolist():
        above, below = rows[rows <= last[at]], last[at + 1 :].tolist()
        usual = above[-20:].tolist()
        if len(above) > len(below) and all(_lacks_its_label(table, row, usual) for row in below):
            return list(below) if any(_with_number(table, row) for row in below) else []
    return []


def _at_the_end(table: Table, rows: Ints, named: set[int]) -> tuple[list[int], list[int]]:
    people = rows[~np.isin(rows, list(named))] if named else rows
    last = rows[-_MOST_AT_THE_END:].tolist()
    usual = people[: max(len(people) - _MOST_AT_THE_END, len(people) // 2)][-20:].tolist()
    marked = []
    while last and (last[-1] in named or _lacks_its_label(table, last[-1], usual)):
        marked.append(last.pop())
    certain: list[int] = []
    doubtful: list[int] = []
    for row in reversed(marked):
        above = people[(people < row) & ~np.isin(people, certain + doubtful)]
        since = above[above > max((each for each in named if each < row), default=-1)]
        if any(_adds_up(table, row, each, _summaries) for each in (above, since)):
            # Someone may well have the largest or the middle value, and be called Max.
            if row in named:
                is_plain = any(_adds_up(table, row, each, _sum_or_mean) for each in (above, since))
            else:
                is_plain = _is_plain_sum(table, row, above)
            (certain if certain or is_plain else doubtful).append(row)
        elif (row in named or certain) and _holds_only_numbers(table, row):
            doubtful.append(row)
    return certain, doubtful


def _named_subtotals(table: Table, rows: Ints, named: set[int]) -> list[int]:
    """A subtotal follows its rows, and a grand total may come first."""
    is_named = np.isin(rows, list(named))
    found, start = [], 0
    for at in np.flatnonzero(is_named).tolist():
        if _adds_up(table, int(rows[at]), rows[start:at] if at else rows[~is_named], _sum_or_mean):
            found.append(int(rows[at]))
        start = at + 1
    return found


def _unnamed_subtotals(table: Table, rows: Ints) -> list[int]:
    """Rows that each sum up those since the one before, from the top of the table down."""
    if not 2 * _FEWEST_SUMMED <= len(rows) <= _MOST_SCANNED:
        return []
    columns = _with_number(table, int(rows[0]))
    if not columns:
        return []
    numbers = np.nan_to_num([column.numbers[rows] for column in columns]).T
    found, start = [], 0
    while start < len(rows):
        block = numbers[start:]
        above, largest = block.cumsum(axis=0) - block, np.maximum.accumulate(block, axis=0)
        fits = np.isclose(block, above, rtol=1e-6) & (block >= 10) & (block == largest)
        fits[:3] = False
        ends = np.flatnonzero(2 * fits.sum(axis=1) >= len(columns))
        if not len(ends):
            break
        found.append(int(rows[start + ends[0]]))
        start += int(ends[0]) + 1
    return found if len(found) > 1 and start >= len(rows) - _MOST_AT_THE_END else []


def _unnamed_totals(table: Table, rows: Ints, named: set[int]) -> list[int]:
    """The first row, or one near the end together with the summaries and notes below it."""
    if len(rows) <= _FEWEST_SUMMED:
        return []
    first, others = int(rows[0]), rows[1:]
    if _is_plain_sum(table, first, others):
        return [first]
    if first in named and _is_largest(_with_number(table, first), first, others):
        return [first]
    for at in range(max(len(rows) - 4, 1), len(rows)):
        if _is_plain_sum(table, int(rows[at]), rows[:at]):
            below = rows[at + 1 :].tolist()
            summaries = [row for row in below if _adds_up(table, row, rows[:at], _summaries)]
            return [int(rows[at]), *summaries]
    return []


def _named(table: Table, rows: Ints) -> set[int]:
    """The rows with a word such as Total in one of their first cells."""
    found: set[int] = set()
    for column in list(table.columns.values())[:3]:
        if isinstance(cells := column.data, Cells):
            few = cells.texts if len(cells.texts) < 20_000 else cells.texts[-100:]
            for text in filter(_is_total, few):
                own = rows[(cells.texts == text)[cells.index[rows]]]
                if not _is_category(table, own, rows):
                    found.update(own.tolist())
    return found


def _is_category(table: Table, own: Ints, rows: Ints) -> bool:
    """As “Average” among ratings: the word recurs, and not just below what it sums up."""
    if len(own) < 2 or len(own) > _MOST_NAMED:
        return len(own) > 1
    ends = np.searchsorted(rows, own)
    serial = next(iter(table.columns.values())).numbers
    if (serial[own] == serial[rows[ends - 1]] + 1).all():  # they are numbered as people are
        return True
    blocks = (rows[start:end] for start, end in zip([0, *ends[:-1] + 1], ends, strict=True))
    sums = sum(map(partial(_adds_up, table, summaries=_sum_or_mean), own.tolist(), blocks))
    return sums < max(2, 0.7 * len(own))


def _is_total(text: str) -> bool:
    if text.isdecimal():
        return False
    parts = re.split(r"[\s:(]+", text.strip())
    return bare(text) in TOTAL or any(_TOTAL_WORD.fullmatch(bare(word)) for word in parts)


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


def _with_number(table: Table, row: int) -> list[Column]:
    columns = (column for column in table.columns.values() if is_number(column.cell(row)))
    return list(islice(columns, _MOST_COLUMNS))


def _is_plain_sum(table: Table, row: int, summed: Ints) -> bool:
    """Whether the arithmetic is beyond chance, with no word to go by."""
    if len(summed) < _FEWEST_SUMMED or not _is_largest(_with_number(table, row), row, summed):
        return False
    return _adds_up(table, row, summed, _sum)


def _adds_up(table: Table, row: int, summed: Ints, summaries: Summaries) -> bool:
    """Whether most of the row's numbers are one of these summaries of the others."""
    if len(summed) < 2:
        return False
    fitting = [_fits(column, row, summed, summaries) for column in _with_number(table, row)]
    return any(fitting) and 2 * sum(fitting) >= len(fitting)


def _is_largest(columns: list[Column], row: int, summed: Ints) -> bool:
    """A first look, which spares reading every cell of an ordinary file."""
    some = [*summed[-20:].tolist(), row]
    for column in columns:
        texts = np.array([column.cell(each).strip() for each in some], object)
        *others, own = np.abs(read_numbers(texts, column.notation.decimal).values)
        if own > 1.5 * np.fmax.reduce(others) and own >= 0.9 * np.nansum(others):
            return True
    return False


def _fits(column: Column, row: int, summed: Ints, summaries: Summaries) -> bool:
    numbers = (column if column.kind == "number" else column.noted(kind="number")).numbers
    own, values = numbers[row], numbers[summed][np.isfinite(numbers[summed])]
    if np.count_nonzero(values) < 2:
        return False
    decimals = re.search(r"[.,](\d+)\D*$", column.cell(row)) if own % 1 else None
    rounding = 0.51 * 10.0 ** -len(decimals[1] if decimals else "") + 1e-9 * abs(own)
    return any(abs(own - summary) <= rounding for summary in summaries(values, own))


def _sum(values: Floats, own: float) -> list[float]:
    return [values.sum()] if abs(own) > abs(values).max() else []


def _sum_or_mean(values: Floats, own: float) -> list[float]:
    """A whole number may be the rounded mean by chance."""
    is_exact = own % 1 or own == values.mean()
    return [values.sum(), values.mean()] if is_exact else [values.sum()]


def _summaries(values: Floats, own: float) -> list[float]:
    spreads = [values.std(ddof=1), values.std(), values.min(), values.max()]
    return [values.sum(), values.mean(), float(np.median(values)), len(values), *spreads]
