"""Find what separates the cells of a text file."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from treestrap.data.columns.numerals import is_number

_SEPARATORS = "\t;|,"  # the first wins a tie, as commas also turn up inside cells


def split_rows(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    """Raises csv.Error, holding the row's number, for a cell that never seems to end."""
    done = 0
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t"):
            yield row
            done += 1
    except csv.Error:
        raise csv.Error(done + 1) from None


def whole_rows(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    """The same for a whole file, which must not end within quotation marks."""
    rows = enumerate(split_rows(chain(lines, ["\n"]), separator), 1)
    number, row = next(rows)
    for following in rows:
        yield row
        number, row = following
    if row:  # the empty line that was added has become part of a cell
        raise csv.Error(number)


def find_separator(sample: list[str]) -> str:
    """The one that splits the most rows into the same number of cells."""
    lines = [line for line in sample[:300] if line.strip()]
    if not lines:
        return ","
    # Below a name, lines such as 61,5 are one column with a decimal comma.
    first = next((at for at, line in enumerate(lines) if is_number(line)), 0)
    if first and "," not in re.sub('^".*"|, ', "", lines[first - 1]):
        split = [line for line in lines[first:] if any(s in line for s in _SEPARATORS)]
        if all(map(is_number, split)) and not any(s in lines[first - 1] for s in "\t;|"):
            return ";" if split else ","

    def agreement(separator: str) -> float:
        widths = Counter(len(row) for row in split_rows(lines, separator))
        width, count = max(widths.items(), key=lambda pair: (pair[0] > 1, pair[1]))
        split = widths.total() - widths[1]
        return (count + split) / 2 / widths.total() if width > 1 else 0

    best = max(_SEPARATORS, key=agreement)
    if agreement(best) > 0.4:
        return best
    if agreement(" ") > 0.9 and any(map(is_number, lines[-1].split())):
        return " "
    # There is one column, so any commas belong to its cells.
    return "\t" if "," in "".join(lines) else ","
