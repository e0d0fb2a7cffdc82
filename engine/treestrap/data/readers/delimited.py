"""CSV, TSV and other delimited text, as Excel saves it in any locale."""

import csv
import io
import re
from itertools import chain, islice

import numpy as np

from treestrap.data.choices import Choices
from treestrap.data.numerals import usual_mark
from treestrap.data.readers import limits
from treestrap.data.readers.assembly import assemble
from treestrap.data.readers.chunks import column_kinds, reading_columns
from treestrap.data.readers.grid import TOP_ROWS, Rows, filled, find_header, header_at
from treestrap.data.readers.misshapen import short_rows, swollen_cells
from treestrap.data.readers.rdsat import is_rdsat, read_rdsat
from treestrap.data.readers.records import finding_rows
from treestrap.data.readers.separators import find_separator, split_rows
from treestrap.data.table import Table
from treestrap.messages import InputError
from treestrap.work import Work, stage

# Any other is the user's to choose.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "cp1251"]
_UTF8 = ("ascii", "utf-8", "utf-8-sig")

_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
_PLAIN_WORDS = re.compile(rb"[\t-@][\t-~]*[\t-@]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_DOCUMENT = re.compile(r'\s*(%PDF|<(\?xml|!doctype|html|table)|\{\s*"|\[\s*[{[]|\{\\rtf)', re.I)
_SAMPLE_CHARACTERS = 400_000
_BLOCK = 2**14


def reading_text(raw: bytes, file: str, choices: Choices, most_rows: int | None) -> Work[Table]:
    encoding = choices.encoding or _encoding(raw)
    if not encoding:
        raise _not_text(file)
    how = choices.changed(encoding=encoding)
    try:
        return (yield from _reading(raw, file, how, most_rows))
    except UnicodeError:
        text = "{file} is not written in the encoding {encoding}. Choose another."
        raise InputError("wrong-encoding", text, file=file, encoding=how.encoding) from None
    except csv.Error as problem:
        raise limits.open_quote(file, problem.args[0]) from None


def _encoding(raw: bytes) -> str | None:
    import chardet

    # Only words that are not plain ASCII tell encodings apart. In a table they are few and may be
    # far down, so chardet is shown those alone.
    blocks = (raw[at : at + _BLOCK] for at in range(0, len(raw), _BLOCK))
    sample = b"".join(islice((each for each in blocks if not each.isascii()), 64)) or raw[:_BLOCK]
    words = _PLAIN_WORDS.sub(b" ", sample)
    return chardet.detect(words, include_encodings=_ENCODINGS, no_match_encoding=None)["encoding"]


def _reading(raw: bytes, file: str, how: Choices, most_rows: int | None) -> Work[Table]:
    stream = _opened(raw, how)
    sample = stream.readlines(_SAMPLE_CHARACTERS)
    is_whole = not stream.read(1)
    if _CONTROL.search(start := "".join(sample)) or _DOCUMENT.match(start):
        raise _not_text(file)
    if is_rdsat(start):
        return read_rdsat(_opened(raw, how).read(), file, how)
    if sample and len(sample[-1]) > 10 * _SAMPLE_CHARACTERS:
        limits.check_size(file, columns=max(map(sample[-1].count, ",;\t")) + 1)
    # Excel hides this line, so it does not count as a row.
    hint = _SEP_LINE.fullmatch(sample[0]) if sample else None
    sample = sample[bool(hint) :]
    separator = how.separator or (hint[1] if hint and hint[1].isascii() else find_separator(sample))
    header, body, how = _split_top(sample, is_whole, file, how.changed(separator=separator))
    text = raw if how.encoding in _UTF8 else raw.decode(str(how.encoding)).encode()
    everything = yield from stage(finding_rows(text, separator, bool(hint), file), 20, 30)
    records = everything.part(how.header_row or 0, most_rows)
    kinds = column_kinds(header, [] if is_whole else body, how.decimal)
    data = yield from stage(reading_columns(records, kinds, how.decimal, file), 30, 100)
    lines = np.arange(len(records)) + records.first
    table = assemble(file, header, data, lines, how)
    if most_rows:
        return table
    short = yield from short_rows(records, data, file)
    return table.saying(*short, *swollen_cells(data, lines, separator))


def _split_top(
    sample: list[str], is_whole: bool, file: str, how: Choices
) -> tuple[list[str], Rows, Choices]:
    """The header, the first rows below it, and the choices that they settle."""
    separator = str(how.separator)
    rows = list(split_rows(sample, separator))[: None if is_whole else -1]
    if not any(map(filled, rows)):
        raise limits.empty(file)
    limits.check_size(file, columns=max(map(len, rows)))
    number = (
        find_header(rows, _prose(sample, separator)) if how.header_row is None else how.header_row
    )
    header, body = header_at(rows, number, file), rows[number:]
    header = _widened(header, body, is_numbered=f'\n"1"{separator}' in "".join(sample))
    cells = islice(chain.from_iterable(body), 20_000)
    decimal = how.decimal or usual_mark(cells, None if separator in ";\t" else ".")
    if long := [n for n, row in enumerate(body, number + 1) if filled(row[len(header) :])]:
        raise limits.long_row(file, long[0])
    if not body:
        raise limits.empty(file)
    return header, body, how.changed(header_row=number, decimal=decimal)


def _opened(raw: bytes, how: Choices) -> "io.TextIOWrapper[io.BytesIO]":
    encoding = "utf-8-sig" if how.encoding == "utf-8" else how.encoding
    return io.TextIOWrapper(io.BytesIO(raw), encoding)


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
