"""SPSS, Stata and SAS files, with their labels and declared missing values."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from treestrap.core.arrays import Floats
from treestrap.core.messages import note
from treestrap.core.text import in_rows, tr
from treestrap.core.work import Progress, Work
from treestrap.data.choices import Choices
from treestrap.data.columns.cells import Array, Cells, written
from treestrap.data.columns.column import Column
from treestrap.data.columns.dates import date_text
from treestrap.data.columns.meaning import fold
from treestrap.data.columns.notation import Notation
from treestrap.data.readers import limits
from treestrap.data.table import Table

READERS = {
    ".sav": "read_sav",
    ".zsav": "read_sav",
    ".por": "read_por",
    ".dta": "read_dta",
    ".sas7bdat": "read_sas7bdat",
    ".xpt": "read_xport",
}
_XPORT_RECORD = 80
# By each program's formats: how many of its units make a day, and its day 0 counted from 1970.
_SPSS_DATES = [(r"([AEJS]?DATE|DATETIME|YMDHMS|MOYR|QYR|WKYR)\d", 86_400, -141_428)]
_STATA_DATES = [(r"%-?t[cC]", 86_400_000, -3_653), (r"%-?t?d", 1, -3_653)]
_SAS_DATES = [
    (r"DATETIME|DATEAMPM|[EBI]S?8601DT|MDYAMPM", 86_400, -3_653),
    (r"(DATE|DDMMYY|MMDDYY|YYMMDD|WEEKDAT|WORDDAT|MONYY|[EBI]S?8601DA)", 1, -3_653),
]
_DATES = {
    "read_sav": _SPSS_DATES,
    "read_por": _SPSS_DATES,
    "read_dta": _STATA_DATES,
    "read_sas7bdat": _SAS_DATES,
    "read_xport": _SAS_DATES,
}
_TIME = re.compile(r"[DM]?TIME\d|HHMM|TOD|TIMEAMPM")  # SPSS and SAS count these in seconds
_FIRST_DAY, _LAST_DAY = -100_000, 100_000  # about the years 1700 and 2240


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
        count, columns = about.number_rows or 0, about.number_columns
        limits.check_size(path.name, count, columns, size=8 * count * columns)
        if suffix == ".xpt":
            _check_last_row(path, sum(about.variable_storage_width.values()))
        yield Progress(0, 1)
        # The library would refuse the whole file for one impossible date.
        options["disable_datetime_conversion"] = True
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

    lines, found_columns, messages = np.arange(len(frame)) + 2, {}, []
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
        days = _as_days(cells, about.original_variable_types.get(name), _DATES[READERS[suffix]])
        if days is not None:
            is_wrong = (days < _FIRST_DAY) | (days > _LAST_DAY)
            absent = cells.map(written).isin(missing).to_numpy() if missing else is_wrong
            data = _dates(np.where(is_wrong | absent, np.nan, days))
            if len(rows := lines[is_wrong]):
                said = note(
                    "impossible-date",
                    "“{column}” has an impossible date in {lines}, which counts as missing.",
                    rows=rows,
                    column=name,
                    lines=in_rows(rows),
                )
                messages.append(said)
        elif _TIME.match(about.original_variable_types.get(name) or ""):
            data = _times(cells.mask(cells.map(written).isin(missing)).to_numpy(float))
        elif cells.dtype.kind not in "fiu":
            data = Cells.of(cells.array)
        elif about.readstat_variable_types[name] == "float":
            # Stata's short floats: 99.99 would come out as 99.98999786376953.
            index, distinct = pd.factorize(cells.to_numpy(np.float32), use_na_sentinel=False)
            data = distinct.astype(str).astype(float)[index]
        found_columns[name] = Column(name, data, notation, lines)
        yield Progress(len(found_columns), frame.shape[1])
    return Table(path.name, found_columns, lines, tuple(messages), choices)


def _as_days(
    cells: "pd.Series[Any]", format: str | None, known: list[tuple[str, int, int]]
) -> Floats | None:
    """Days since 1970, if the column's format is one of dates."""
    for pattern, per_day, first_day in known:
        if re.match(pattern, format or ""):
            return np.asarray(cells.to_numpy(float, na_value=np.nan) / per_day + first_day)
    return None


def _times(seconds: Floats) -> Cells:
    """As the program shows them, such as 9:30:00."""

    def shown(value: float) -> str:
        minutes, rest = divmod(round(abs(value)), 60)
        return f"{'-' if value < 0 else ''}{minutes // 60}:{minutes % 60:02}:{rest:02}"

    index, distinct = pd.factorize(seconds)
    return Cells(index, np.array([*map(shown, distinct.tolist()), ""], object))


def _dates(days: Floats) -> Cells:
    index, distinct = pd.factorize(days)
    return Cells(index, np.array([*map(date_text, distinct.tolist()), ""], object))


def _check_last_row(path: Path, width: int) -> None:
    """A transport file does not say how many rows it has, so nothing else would show a loss."""
    raw = path.read_bytes()
    start = raw.index(b"HEADER RECORD*******OBS") + _XPORT_RECORD
    padding = raw[len(raw) - (len(raw) - start) % max(width, 1) :]
    if len(raw) % _XPORT_RECORD or padding.strip(b" "):
        raise limits.damaged(path.name, tr("its last row is incomplete"))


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
    # Two codes that share a label are still two answers.
    uses = Counter(fold(name) for _, name in pairs)
    pairs = tuple((c, f"{name} ({c})" if uses[fold(name)] > 1 else name) for c, name in pairs)
    answers = {written(value) for value in cells.dropna().unique()} - {"", *missing}
    labelled = answers & dict(pairs).keys()
    if len(labelled) < 0.75 * len(answers) and (len(answers), len(labelled)) != (3, 2):
        return {"labels": pairs}
    return {"labels": pairs, "kind": "category", "order": tuple(name for _, name in pairs)}
