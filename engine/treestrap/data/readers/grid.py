"""Find the header in the top rows of a grid of cells, below any titles."""

from collections.abc import Container, Sequence

from treestrap.core.messages import InputError
from treestrap.data.columns.dates import is_date
from treestrap.data.columns.meaning import BLANKS
from treestrap.data.columns.numerals import is_number

Rows = Sequence[Sequence[str]]

TOP_ROWS = 60  # the header is looked for in these


def filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell.strip())


def _is_names(row: Sequence[str]) -> bool:
    return not any(map(is_value, row))


def find_header(top: Rows, prose: Container[int] = ()) -> int:
    """The header's row number, or 0 if the first row is data already.

    The rows numbered in `prose` are punctuated like a sentence, unlike the table.
    """
    rows = [(number, row) for number, row in enumerate(top[:TOP_ROWS], 1) if filled(row)]
    widest = max(filled(row) for _, row in rows)
    for at, (number, row) in enumerate(rows[:-1]):
        below, later = rows[at + 1][1], [each for _, each in rows[at + 2 : at + 8]]
        heads_values = _is_names(below) and not all(map(_is_names, later))
        stands_apart = rows[at + 1][0] > number + 1 or number in prose
        if widest == 1:
            stands_apart |= " " in row[0].strip()
            is_title = heads_values and stands_apart and below[0].strip() not in BLANKS
        else:
            # R leaves the first name out, so a gap at the start is no sign of a title.
            ends_early = len(row) < len(below) or not row[len(below) - 1].strip()
            is_small = 2 * filled(row) <= widest and (bool(row[0].strip()) or widest > 2)
            is_fuller = filled(below) > filled(row) and ends_early
            is_title = heads_values and (is_fuller or stands_apart)
            is_title |= is_small and any(_may_head(each, widest) for _, each in rows[at:])
        if not is_title:
            return 0 if _is_data(row, [each for _, each in rows[at + 1 :]]) else number
    return 0 if _is_data(rows[-1][1], []) else rows[-1][0]


def _may_head(row: Sequence[str], widest: int) -> bool:
    return 2 * filled(row) > widest and 2 * sum(map(is_value, row)) < widest + (widest > 2)


def _is_data(row: Sequence[str], below: Rows) -> bool:
    """Beside a number, a word that recurs in its column is an answer and no name."""
    answers = {pair for each in below for pair in enumerate(each)} if not _is_names(row) else ()
    return all(is_value(c) or c.strip() in BLANKS or (at, c) in answers for at, c in enumerate(row))


def header_at(top: Rows, number: int, file: str) -> list[str]:
    if number > len(top) or (number and not filled(top[number - 1])):
        raise InputError(
            "no-such-header",
            "Row {line} of {file} is empty, so it cannot be the header.",
            line=str(number),
            file=file,
        )
    return list(top[number - 1]) if number else []
