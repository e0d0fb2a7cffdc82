"""SPSS, Stata and SAS files, with their labels and declared missing values."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from treestrap.data.cells import Array, Cells, written
from treestrap.data.choices import Choices
from treestrap.data.column import Column
from treestrap.data.meaning import Notation
from treestrap.data.readers import limits
from treestrap.data.table import Table
from treestrap.work import Progress, Work

READERS = {
    ".sav": "read_sav",
    ".zsav": "read_sav",
    ".por": "read_por",
    ".dta": "read_dta",
    ".sas7bdat": "read_sas7bdat",
    ".xpt": "read_xport",
}
_XPORT_RECORD = 80


def reading_statistical(path: Path, choices: Choices, most_rows: int | None) -> Work[Table]:
    import pyreadstat

    suffix = path.suffix.lower()
    read = getattr(pyreadstat, READERS[suffix])
    options: dict[str, Any] = {"encoding": choices.encoding} if suffix != ".por" else {}
    if READERS[suffix] == "read_sav":
        options["user_missing"] = True
    with path.open("rb") as file:
        if b"ENCRYPTED" in file.read(20):
            raise limits.locked(path.name)
    try:
        _, about = read(path, metadataonly=True, **options)
        rows, columns = about.number_rows or 0, about.number_columns
        limits.check_size(path.name, rows, columns, size=8 * rows * columns)
        if suffix == ".xpt":
            _check_last_row(path, sum(about.variable_storage_width.values()))
        yield Progress(0, 1)
        frame, about = read(path, row_limit=most_rows or limits.MOST_ROWS + 1, **options)
        labels = about.variable_value_labels
        # SAS keeps its value labels in a catalogue beside the data.
        catalogues = [path.with_suffix(".sas7bcat"), path.with_name("formats.sas7bcat")]
        if suffix == ".sas7bdat" and (found := next(filter(Path.exists, catalogues), None)):
            formats = pyreadstat.read_sas7bcat(found)[1].value_labels
            labels = {name: formats.get(key, {}) for name, key in about.variable_to_label.items()}
    except (
        pyreadstat.ReadstatError,
        pyreadstat.PyreadstatError,
        ValueError,
        OverflowError,
    ) as problem:
        raise limits.damaged(path.name, problem) from None
    limits.check_size(path.name, len(frame))
    if frame.empty:
        raise limits.empty(path.name)

    lines, found_columns = np.arange(len(frame)) + 2, {}
    for name, cells in frame.items():
        missing = _declared_missing(cells, about.missing_ranges.get(name, []))
        notation = Notation(
            label=about.column_names_to_labels.get(name) or "",
            missing=missing,
            decimal=choices.decimal or ".",
            dates=choices.date_order,
            **_labelling(cells, labels.get(name, {}), missing),
        )
        data: Array | Cells = cells.to_numpy()
        if cells.dtype.kind not in "fiu":
            data = Cells.of(cells.array)
        elif about.readstat_variable_types[name] == "float":
            # Stata's short floats: 99.99 would come out as 99.98999786376953.
            index, distinct = pd.factorize(cells.to_numpy(np.float32), use_na_sentinel=False)
            data = distinct.astype(str).astype(float)[index]
        found_columns[name] = Column(name, data, notation, lines)
        yield Progress(len(found_columns), frame.shape[1])
    return Table(path.name, found_columns, lines, understood=choices)


def _check_last_row(path: Path, width: int) -> None:
    """A transport file does not say how many rows it has, so nothing else would show a loss."""
    raw = path.read_bytes()
    start = raw.index(b"HEADER RECORD*******OBS") + _XPORT_RECORD
    padding = raw[len(raw) - (len(raw) - start) % max(width, 1) :]
    if len(raw) % _XPORT_RECORD or padding.strip(b" "):
        raise limits.damaged(path.name, "its last row is incomplete")


def _declared_missing(cells: "pd.Series[Any]", ranges: list[dict[str, Any]]) -> tuple[str, ...]:
    if not ranges:
        return ()
    values = cells.dropna().unique()
    return tuple(written(v) for v in values if any(r["lo"] <= v <= r["hi"] for r in ranges))


def _labelling(
    cells: "pd.Series[Any]", labels: dict[Any, str], missing: tuple[str, ...]
) -> dict[str, Any]:
    """A column is categories if its answers have labels; not if only 99 or a scale's ends do."""
    if not labels:
        return {}
    in_order = sorted(labels, key=lambda code: (isinstance(code, str), code))
    pairs = tuple((written(code), labels[code].strip() or written(code)) for code in in_order)
    answers = {written(value) for value in cells.dropna().unique()} - {"", *missing}
    labelled = answers & dict(pairs).keys()
    if len(labelled) < 0.75 * len(answers) and (len(answers), len(labelled)) != (3, 2):
        return {"labels": pairs}
    return {"labels": pairs, "kind": "category", "order": tuple(name for _, name in pairs)}
