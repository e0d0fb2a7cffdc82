"""Read a file, a pasted text or a DataFrame as a table."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from treestrap.core.arrays import Ints
from treestrap.core.messages import InputError
from treestrap.core.text import tr
from treestrap.core.work import Progress, Work
from treestrap.data.choices import Choices
from treestrap.data.columns.cells import trimmed, written
from treestrap.data.columns.column import Column
from treestrap.data.columns.notation import Notation
from treestrap.data.forms.applying import with_form
from treestrap.data.forms.form import Form
from treestrap.data.forms.redcap import dictionary, is_dictionary
from treestrap.data.forms.xlsform import Record, xlsform
from treestrap.data.joins.joining import with_join
from treestrap.data.readers import limits
from treestrap.data.readers.assembly import named
from treestrap.data.readers.delimited import reading_text
from treestrap.data.readers.rounds import stacked
from treestrap.data.readers.source import Source as Source
from treestrap.data.readers.statistical import READERS, reading_statistical
from treestrap.data.readers.workbook import OLE, ZIP, reading_workbook
from treestrap.data.table import Table

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".rdsat", *WORKBOOKS, *READERS)
# The codes of refusals that other choices for reading may overcome.
MENDED_BY_CHOICES = frozenset(
    {"wrong-encoding", "not-a-table", "long-row", "no-such-header", "no-such-sheet", "truncated"}
)
PASTED = tr("Pasted table")


def reading(source: Source, pasted: str | None = None, most_rows: int | None = None) -> Work[Table]:
    """`most_rows` is for a preview."""
    yield Progress(0, 1)
    if pasted is None:
        table = yield from _reading_file(Path(source.path), source.choices, most_rows)
    else:
        choices = source.choices.changed(encoding="utf-8")
        table = yield from reading_text(pasted.encode(errors="replace"), PASTED, choices, most_rows)
    if source.decimal:
        table = table.with_columns(*(c.noted(is_mark_firm=True) for c in table.columns.values()))
    return (yield from adding(table, source))


def adding(table: Table, source: Source, frames: Iterable[Table] = ()) -> Work[Table]:
    """The table with the source's form, joined files, further rounds and file of links.

    `frames` stand in, in their order, for the joined files that have no path.
    """
    given = list(frames)
    if source.form:
        form = yield from reading_form(Path(source.form.path))
        table = with_form(table, form, source.form.language)
    for join in source.joins:
        joined = (
            given.pop(0) if given and not join.source.path else (yield from reading(join.source))
        )
        table = with_join(table, joined, join.own_key, join.their_key, join.repeats)
    for other in source.rounds:
        table = stacked(table, (yield from reading(other.changed(form=source.form))))
    return replace(table, links=(yield from reading(source.links))) if source.links else table


def reading_form(path: Path) -> Work[Form]:
    """An XLSForm or a REDCap dictionary."""
    first = yield from _reading_file(path, Choices(), None)
    if is_dictionary(_records(first)):
        return dictionary(path.name, _records(first))
    if "survey" not in map(str.casefold, first.sheets):
        raise InputError(
            "not-a-form",
            "{file} is neither an XLSForm, which has a sheet “survey”, nor a REDCap dictionary.",
            file=path.name,
        )
    survey = yield from _reading_sheet(path, "survey")
    choices = yield from _reading_sheet(path, "choices")
    settings = yield from _reading_sheet(path, "settings")
    return xlsform(path.name, survey, choices, settings[0] if settings else {})


def _reading_sheet(path: Path, name: str) -> Work[list[Record]]:
    """A form need not have every sheet, nor anything in it."""
    try:
        return _records((yield from _reading_file(path, Choices(sheet=name, header_row=1), None)))
    except InputError as problem:
        if problem.message.code in ("no-such-sheet", limits.empty(path.name).message.code):
            return []
        raise


def _records(table: Table) -> list[Record]:
    columns = table.columns.items()
    return [{name: trimmed(c.cell(row)) for name, c in columns} for row in range(len(table))]


def _reading_file(path: Path, choices: Choices, most_rows: int | None) -> Work[Table]:
    try:
        limits.check_size(path.name, size=path.stat().st_size)
        with path.open("rb") as file:
            start = file.peek(4)[:4]
            if not start:
                raise limits.empty(path.name)
            if start in (ZIP, OLE):
                return (yield from reading_workbook(path, choices, most_rows))
            if choices.sheet:
                raise InputError(
                    "no-such-sheet",
                    "{file} is no workbook, so it has no sheet “{sheet}”.",
                    file=path.name,
                    sheet=choices.sheet,
                )
            if path.suffix.lower() in READERS:
                return (yield from reading_statistical(path, choices, most_rows))
            raw = file.read(limits.MOST_BYTES)
    except OSError as problem:
        raise InputError(
            "cannot-open", "{file} cannot be opened: {reason}.", file=path, reason=problem.strerror
        ) from None
    return (yield from reading_text(raw, path.name, choices, most_rows))


def from_frame(
    frame: pd.DataFrame, name: str = tr("The table"), choices: Choices | None = None
) -> Table:
    """No cell is copied or looked at until an analysis uses its column."""
    if indexed := [name for name in frame.index.names if name and name not in frame.columns]:
        frame = frame.reset_index(indexed)
    if frame.empty:
        raise limits.empty(name)
    limits.check_size(name, len(frame))
    lines = np.arange(2, len(frame) + 2)
    choices = choices or Choices()
    mark = choices.decimal
    notation = Notation(decimal=mark or ".", is_mark_firm=bool(mark), dates=choices.date_order)
    columns = [_column(str(title), cells, notation, lines) for title, cells in frame.items()]
    columns, messages = named(columns, name)
    return Table(name, {column.name: column for column in columns}, lines, tuple(messages))


def _column(name: str, cells: "pd.Series[Any]", notation: Notation, lines: Ints) -> Column:
    if isinstance(cells.dtype, pd.CategoricalDtype):
        order = tuple(map(written, cells.cat.categories))
        return Column(name, cells.array, Notation(kind="category", order=order), lines)
    is_plain = isinstance(cells.dtype, np.dtype) and cells.dtype.kind not in "mM"
    return Column(name, cells.to_numpy() if is_plain else cells.array, notation, lines)
