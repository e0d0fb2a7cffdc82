"""CSV, TSV and other delimited text, as Excel saves it in any locale."""

import csv
import io
import re
from itertools import chain, islice

import numpy as np

from treestrap.core.messages import InputError, Message, note
from treestrap.core.text import quoted
from treestrap.core.work import Work
from treestrap.data.choices import Choices
from treestrap.data.columns.numerals import usual_mark
from treestrap.data.readers import limits
from treestrap.data.readers.assembly import assemble
from treestrap.data.readers.grid import TOP_ROWS, Rows, filled, find_header, header_at
from treestrap.data.readers.rdsat import is_rdsat, read_rdsat
from treestrap.data.readers.separators import find_separator, split_rows
from treestrap.data.readers.text_rows import (
    columns_of,
    row_widths,
    short_rows,
    swollen_cells,
    under_header,
)
from treestrap.data.table import Table

# What Excel writes. Any other is the user's to choose.
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le"]
_CODE_PAGES = [f"cp{number}" for number in (*range(1250, 1259), 874, 932, 949)]
_CODE_PAGES += ["gb18030", "big5hkscs"]
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_DOCUMENT = re.compile(r'\s*(%PDF|<(\?xml|!doctype|html|table)|\{\s*"|\[\s*[{[]|\{\\rtf)', re.I)
_SAMPLE_CHARACTERS = 400_000
_MOST_CONTROL = 0.01  # of the characters; with more, the file is not text
_WORDS_SHOWN = 6


def reading_text(raw: bytes, file: str, choices: Choices, most_rows: int | None) -> Work[Table]:
    encoding = choices.encoding or _encoding(raw)
    if not encoding:
        raise _not_text(file)
    how = choices.changed(encoding=encoding)
    try:
        table = yield from _reading(raw, file, how, most_rows)
    except UnicodeError:
        raise InputError(
            "wrong-encoding",
            "{file} is not written in the encoding {encoding}. Choose another.",
            file=file,
            encoding=how.encoding,
        ) from None
    except csv.Error as problem:
        raise limits.open_quote(file, problem.args[0]) from None
    if choices.encoding or how.encoding in _UNICODE or raw.isascii():
        return table
    return table.saying(_guessed_encoding(table))


def _encoding(raw: bytes) -> str | None:
    import chardet

    # A table's first accent may be in its last row.
    found = chardet.detect(
        raw, max_bytes=len(raw), include_encodings=_UNICODE + _CODE_PAGES, no_match_encoding=None
    )
    return found["encoding"]


def _guessed_encoding(table: Table) -> Message:
    """No detector is sure of a few words, so the user is shown some of the file's own."""
    texts = chain(table.columns, *(column.written.texts for column in table.columns.values()))
    words = (word for text in texts if not text.isascii() for word in text.split(" "))
    unusual = dict.fromkeys(islice((word[:30] for word in words if not word.isascii()), 200))
    return note(
        "guessed-encoding",
        "The encoding of {file} is a guess, {encoding}, in which it has the words {values}.",
        file=table.name,
        encoding=table.understood.encoding,
        values=quoted(list(unusual)[:_WORDS_SHOWN], _WORDS_SHOWN),
    )


def _reading(raw: bytes, file: str, how: Choices, most_rows: int | None) -> Work[Table]:
    stream = _opened(raw, how)
    sample = stream.readlines(_SAMPLE_CHARACTERS)
    is_whole = not stream.read(1)
    start = "".join(sample).rstrip("\0")
    if len(_CONTROL.findall(start)) > 1 + _MOST_CONTROL * len(start) or _DOCUMENT.match(start):
        raise _not_text(file)
    if is_rdsat(start):
        return read_rdsat(_opened(raw, how).read(), file, how)
    if sample and len(sample[-1]) > 10 * _SAMPLE_CHARACTERS:
        limits.check_size(file, columns=max(map(sample[-1].count, ",;\t")) + 1)
    # Excel hides this line, so it does not count as a row.
    hint = _SEP_LINE.fullmatch(sample[0]) if sample else None
    if hint:
        sample = sample[1:]
    separator = how.separator or (hint[1] if hint and hint[1].isascii() else find_separator(sample))
    header, how = _split_top(sample, is_whole, file, how.changed(separator=separator))
    if not most_rows and raw.count(b"\n") > limits.MOST_ROWS and b'"' not in raw:
        limits.check_size(file, rows=raw.count(b"\n") - TOP_ROWS)
    stream, above = _opened(raw, how), how.header_row or 0
    if hint:
        stream.readline()
    text = stream.read().replace("\0", " ").encode()  # pandas would end a cell there
    widths = yield from row_widths(text, separator, most_rows and above + most_rows, file)
    padding = int((widths.max() - widths).sum())  # one very long row would widen them all
    limits.check_size(file, rows=len(widths) - above, size=8 * padding)
    lines = np.arange(above, len(widths)) + 1
    data = yield from columns_of(text, separator, widths, above)
    data = under_header(data, len(header), lines, file)
    table = assemble(file, header, data, lines, how)
    if most_rows:
        return table
    is_ended = raw.rstrip(b"\0").endswith((b"\n", b"\r"))
    short = short_rows(data, widths[above:], lines, is_ended, file)
    swollen = swollen_cells(data, lines, separator) if b'"' in raw else ()
    return table.saying(*short, *swollen)


def _split_top(
    sample: list[str], is_whole: bool, file: str, how: Choices
) -> tuple[list[str], Choices]:
    """The header, and the choices that the first rows settle."""
    separator = str(how.separator)
    rows = list(split_rows(sample, separator))[: None if is_whole else -1]
    if not any(map(filled, rows)):
        raise limits.empty(file)
    limits.check_size(file, columns=max(map(len, rows)))
    number = (
        find_header(rows, _prose(sample, separator)) if how.header_row is None else how.header_row
    )
    header, body = header_at(rows, number, file), rows[number:]
    is_numbered = any(line.startswith(f'"1"{separator}') for line in sample[1:])
    header = _widened(header, body, is_numbered)
    cells = islice(chain.from_iterable(body), 20_000)
    decimal = how.decimal or usual_mark(cells, None if separator in ";\t" else ".")
    if not body:
        raise limits.empty(file)
    return header, how.changed(header_row=number, decimal=decimal)


def _opened(raw: bytes, how: Choices) -> "io.TextIOWrapper[io.BytesIO]":
    encoding = "utf-8-sig" if how.encoding == "utf-8" else how.encoding
    return io.TextIOWrapper(io.BytesIO(raw), encoding)  # every line then ends in \n


def _prose(sample: list[str], separator: str) -> list[int]:
    """A title such as “Survey, Lviv” may by chance split into as many cells as the header."""
    spaced = [f"{separator} " in re.sub('".*?"', "", line) for line in sample[:TOP_ROWS]]
    if 2 * sum(spaced) > len(spaced):
        return []
    return [number for number, is_spaced in enumerate(spaced, 1) if is_spaced]


def _widened(header: list[str], body: Rows, is_numbered: bool) -> list[str]:
    widths = {len(row) for row in body if filled(row)}
    if not header:
        return [""] * max(widths)
    if is_numbered and widths == {len(header) + 1}:
        return ["", *header]  # R numbers the rows in quotes, and gives that column no name
    return header


def _not_text(file: str) -> InputError:
    return InputError(
        "not-a-table",
        "{file} is not a table that Treestrap reads: CSV or other text, Excel, OpenDocument, SPSS, "
        "Stata, SAS or RDSAT. If it is text, choose its encoding.",
        file=file,
    )
