"""The data with their weights and trees, for Stata, SPSS or R."""

from pathlib import Path

import numpy as np

from treestrap.core.arrays import Floats, Texts
from treestrap.core.messages import InputError, Message
from treestrap.core.sheet import Cell, Sheet
from treestrap.core.text import Number, tr
from treestrap.data.columns.column import Column
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.choices import check
from treestrap.methods.catalogue.surveys import SEED_ADJUSTED
from treestrap.methods.request import Request
from treestrap.methods.weights.choose import weights_for
from treestrap.methods.weights.shares import Shares
from treestrap.output.writers.files import pick_format
from treestrap.output.writers.statistical import distinct, holds_plain_numbers, save_statistical
from treestrap.output.writers.tables import save_sheet

FORMATS = {"csv": "CSV", "dta": "Stata", "sav": "SPSS", "xlsx": "Excel"}


def save_weighted_data(survey: Survey, request: Request, path: Path) -> tuple[Message, ...]:
    """Returns what there is to say about the weights."""
    suffix = pick_format(path, FORMATS)
    check(survey, request.changed(of=request.of or survey.names[0]))  # few weights need an outcome
    if request.weights == SEED_ADJUSTED:
        raise InputError(
            "options-conflict",
            "The adjustment for the seeds is made to each estimate, and cannot be saved as "
            "weights.",
        )
    weights = weights_for(survey, request)
    counted = weights.values > 0
    if survey.forest and request.without_seeds:
        counted &= survey.forest.recruiter >= 0
    if request.of and isinstance(weights.reweighting, Shares):
        counted &= survey.column(request.of).known

    added = {f"weight_{weights.name}": np.where(counted, weights.values, np.nan)}
    if forest := survey.forest:
        added |= {"tree": forest.tree + 1.0, "wave": forest.wave.astype(float)}
    if not survey.included.all():
        added["included"] = survey.included.astype(float)
    own = survey.table.columns
    names = distinct([*own, *added])
    columns = [*own.values(), *(Column(name, values) for name, values in added.items())]
    if suffix in ("csv", "xlsx"):
        rows = [list(map(_cell, row)) for row in zip(*map(_values, columns), strict=True)]
        save_sheet(Sheet(tr("Data with weights"), names, rows), path)
    else:
        save_statistical(dict(zip(names, columns, strict=True)), path, suffix)
    return (*survey.messages, *weights.messages)


def _cell(value: float | str) -> Cell:
    if isinstance(value, str):
        return value
    if np.isnan(value):
        return None
    return int(value) if value.is_integer() and abs(value) < 1e15 else Number(float(value))


def _values(column: Column) -> Floats | Texts:
    if holds_plain_numbers(column):
        return column.numbers
    if column.kind == "category":
        return np.array([*column.levels, ""], object)[column.codes]
    return column.cells
