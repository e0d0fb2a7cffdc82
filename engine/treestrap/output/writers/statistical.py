"""Columns as Stata and SPSS files, with numbers, dates and value labels kept as such."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from treestrap.core.messages import InputError
from treestrap.core.text import tr
from treestrap.data.columns.column import Column
from treestrap.output.writers.files import whole_file

_RESERVED = re.compile(
    r"all|and|by|byte|double|eq|float|ge|gt|if|in|int|le|long|lt|ne|not|or|str[\dl]+|to|using|with",
    re.IGNORECASE,
)
_LONGEST_NAME = 28  # Stata allows 32, which leaves room for a number
_LONGEST_LABEL = 80
_LARGEST_CODE = 2_147_483_620  # that Stata can label


def save_statistical(columns: Mapping[str, Column], path: Path, suffix: str) -> None:
    import pyreadstat

    variables = dict(zip(distinct(map(_variable, columns)), columns.items(), strict=True))
    values, value_labels, labels = {}, {}, []
    for variable, (name, column) in variables.items():
        values[variable], own = _values(column)
        if own:
            value_labels[variable] = own
        labels.append((column.notation.label or name)[:_LONGEST_LABEL])
    write, read = getattr(pyreadstat, f"write_{suffix}"), getattr(pyreadstat, f"read_{suffix}")
    frame = pd.DataFrame(values)
    with whole_file(path) as partial:
        try:
            write(frame, partial, column_labels=labels, variable_value_labels=value_labels)
            # The library does not notice if its last block finds no room.
            if len(read(partial, usecols=list(frame.columns[:1]))[0]) < len(frame):
                raise pyreadstat.ReadstatError(tr("the file is incomplete"))
        except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError) as problem:
            raise InputError(
                "cannot-write",
                "{file} could not be written ({reason}). If the disk is full, choose another.",
                file=path,
                reason=problem,
            ) from None


def holds_plain_numbers(column: Column) -> bool:
    """Not if a cell such as <40 or TND would be lost as a number."""
    has_words = column.is_written and (column.meaning.strays.any() or column.meaning.limits)
    is_plain = column.kind == "number" and not column.is_in_doubt and not has_words
    return is_plain and not _has_leading_zeros(column)


def _has_leading_zeros(column: Column) -> bool:
    """As postal codes and telephone numbers have."""
    return column.is_written and any(re.fullmatch(r"0\d{3,}", t) for t in column.meaning.texts)


def _values(column: Column) -> tuple[Any, dict[int, str]]:
    """The column as the library takes it, and its value labels."""
    codes = {name: code for code, name in column.notation.labels}
    labels = {int(code): name for name, code in codes.items() if _is_code(code)}
    if holds_plain_numbers(column):
        return column.numbers, labels
    if column.kind == "date" and not column.is_in_doubt:
        return _dates(column), {}
    if column.kind == "text" and isinstance(column.data, np.ndarray):  # IDs that came as numbers
        return column.data, {}
    if column.kind != "category" or _has_leading_zeros(column):
        return column.cells, {}
    keeps_labels = all(_is_code(codes[name]) for name in column.levels if name in codes)
    are_numbers = np.isfinite(column.numbers[column.known]).all()
    if keeps_labels and are_numbers and not column.notation.numbers_from:
        return column.numbers, labels
    # Labels of codes that are no whole numbers cannot be kept, so the categories are numbered.
    if column.notation.order:
        return np.where(column.known, column.codes + 1, np.nan), dict(enumerate(column.levels, 1))
    return np.array([*column.levels, ""], object)[column.codes], {}


def _is_code(text: str) -> bool:
    return bool(re.fullmatch(r"-?\d+", text)) and abs(int(text)) <= _LARGEST_CODE


def _dates(column: Column) -> "pd.Series[Any]":
    has_times = bool((column.numbers[column.known] % 1).any())
    moments = [
        None if np.isnan(days) else datetime(1970, 1, 1) + timedelta(seconds=round(days * 86_400))
        for days in column.numbers.tolist()
    ]
    return pd.Series(
        [each and (each if has_times else each.date()) for each in moments], dtype=object
    )


def _variable(name: str) -> str:
    """A name that both Stata and SPSS accept. The original stays as the variable's label."""
    plain = re.sub(r"[^A-Za-z0-9]+", "_", name)[:_LONGEST_NAME].strip("_")
    return plain if plain[:1].isalpha() and not _RESERVED.fullmatch(plain) else f"v{plain}"


def distinct(names: Iterable[str]) -> list[str]:
    taken: dict[str, str] = {}
    for name in names:
        free, copy = name, 1
        while free.casefold() in taken:
            copy += 1
            free = f"{name}_{copy}"
        taken[free.casefold()] = free
    return list(taken.values())
