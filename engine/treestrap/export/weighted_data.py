"""The data with their weights and trees, for Stata, SPSS or R."""

import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from treestrap.analysis import Analysis
from treestrap.arrays import Floats, Texts
from treestrap.bootstrap.choices import check
from treestrap.export.files import pick_format, whole_file
from treestrap.export.tables import save_sheet
from treestrap.messages import Message
from treestrap.presentation.sheet import Cell, Number, Sheet
from treestrap.survey import Survey
from treestrap.weights.choose import weights_for
from treestrap.weights.shares import Shares

FORMATS = {"csv": "CSV", "dta": "Stata", "sav": "SPSS", "xlsx": "Excel"}
_RESERVED = re.compile(
    r"all|and|by|byte|double|eq|float|ge|gt|if|in|int|le|long|lt|ne|not|or|str[\dl]+|to|using|with",
    re.IGNORECASE,
)
_LONGEST_NAME = 28  # Stata allows 32, which leaves room for a number
_LONGEST_LABEL = 80


def save_weighted_data(survey: Survey, analysis: Analysis, path: Path) -> tuple[Message, ...]:
    """Returns what there is to say about the weights."""
    suffix = pick_format(path, FORMATS)
    check(
        survey, analysis.changed(of=analysis.of or survey.names[0])
    )  # few weights need an outcome
    weights = weights_for(survey, analysis)
    counted = weights.values > 0
    if survey.forest and analysis.without_seeds:
        counted &= survey.forest.recruiter >= 0
    if analysis.of and isinstance(weights.reweighting, Shares):
        counted &= survey.column(analysis.of).known

    codes = survey.design.identifiers
    columns: dict[str, Floats | Texts] = {}
    for name, column in survey.table.columns.items():
        if column.kind == "number" and name not in codes and not column.is_in_doubt:
            columns[name] = column.numbers
        elif column.kind == "category" and name not in codes:
            columns[name] = np.array([*column.levels, ""], object)[column.codes]
        else:
            columns[name] = column.cells
    added = {f"weight_{weights.name}": np.where(counted, weights.values, np.nan)}
    if forest := survey.forest:
        added |= {"tree": forest.tree + 1.0, "wave": forest.wave.astype(float)}
    if not survey.included.all():
        added["included"] = survey.included.astype(float)
    names = _distinct([*columns, *added])
    arrays = [*columns.values(), *added.values()]

    if suffix in ("csv", "xlsx"):
        rows = [[_cell(value) for value in row] for row in zip(*arrays, strict=True)]
        save_sheet(Sheet("Data with weights", names, rows), path)
    else:
        import pyreadstat

        frame = pd.DataFrame(dict(zip(_distinct(map(_variable, names)), arrays, strict=True)))
        write = pyreadstat.write_dta if suffix == "dta" else pyreadstat.write_sav
        with whole_file(path) as partial:
            write(frame, partial, column_labels=[name[:_LONGEST_LABEL] for name in names])
    return (*survey.messages, *weights.messages)


def _cell(value: float | str) -> Cell:
    if isinstance(value, str):
        return value
    if np.isnan(value):
        return None
    return int(value) if value.is_integer() and abs(value) < 1e15 else Number(float(value))


def _variable(name: str) -> str:
    """A name that both Stata and SPSS accept. The original stays as the variable's label."""
    plain = re.sub(r"[^A-Za-z0-9]+", "_", name)[:_LONGEST_NAME].strip("_")
    return plain if plain[:1].isalpha() and not _RESERVED.fullmatch(plain) else f"v{plain}"


def _distinct(names: Iterable[str]) -> list[str]:
    taken: dict[str, str] = {}
    for name in names:
        free, copy = name, 1
        while free.casefold() in taken:
            copy += 1
            free = f"{name}_{copy}"
        taken[free.casefold()] = free
    return list(taken.values())
