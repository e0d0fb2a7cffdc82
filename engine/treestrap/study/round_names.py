"""Follow rounds whose names have changed, through all that mentions them."""

from collections.abc import Mapping
from typing import Any

from treestrap.analyses.base import Analysis
from treestrap.core.spec import Spec
from treestrap.data.columns.cells import as_key
from treestrap.data.columns.meaning import fold
from treestrap.data.round_order import year_in
from treestrap.data.steps import BaseStep, OnRow
from treestrap.study.study import Study


def with_round_names(study: Study, names: Mapping[str, str]) -> Study:
    """Analyses always take the new name.

    Corrections, labels and population sizes do so only if it is of the same year as the old.
    """
    column, sizes = study.design.round, study.design.population
    same = {fold(old): new for old, new in names.items() if year_in(old) == year_in(new)}
    if isinstance(sizes, tuple):
        parts = ((key.partition(","), size) for key, size in sizes)
        sizes = tuple((_follow(key, same) + comma + site, n) for (key, comma, site), n in parts)
    every = {fold(old): new for old, new in names.items()}
    return study.changed(
        design=study.design.changed(population=sizes),
        steps=[_step(step, column, same) for step in study.steps],
    ).with_analyses([_analysis(each, column, every) for each in study.analyses])


def _analysis(analysis: Analysis, column: str | None, names: Mapping[str, str]) -> Analysis:
    changes = {"in_round": _follow(analysis.in_round, names)}
    for field in ("between", "against"):
        if (compared := analysis.get(field)) and compared[0] == column:
            changes[field] = (column, *_follow(compared[1:], names))
    return analysis.changed(**changes)


def _step(step: BaseStep, column: str | None, names: Mapping[str, str]) -> BaseStep:
    if isinstance(step, OnRow):
        cells = dict(step.row.key)
        if column in cells:
            cells[column] = as_key(_follow(cells[column], names))
        return step.changed(row=step.row.changed(key=tuple(cells.items())))
    followed: BaseStep = _follow(step, names) if step.reads == (column,) else step
    return followed


def _follow(value: Any, names: Mapping[str, str]) -> Any:
    if isinstance(value, Spec):
        own = {n: _follow(each, names) for n, each in value if n not in ("column", "columns")}
        return value.model_copy(update=own)
    if isinstance(value, tuple):
        return tuple(_follow(each, names) for each in value)
    return names.get(fold(value), value) if isinstance(value, str) else value
