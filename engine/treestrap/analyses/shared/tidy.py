"""A table's numbers with one estimate in a row, for further work."""

from collections.abc import Mapping

from treestrap.analyses.base import Result
from treestrap.analyses.shared.numbers import RATIOS
from treestrap.analyses.shared.tables import ResultSheet
from treestrap.core.sheet import Cell
from treestrap.core.text import Number, column_words, joined, tr
from treestrap.methods.bootstrap.row import Row

_NAMING = tr("Section"), tr("Indicator"), tr("Column"), tr("Answer"), tr("Breakdown"), tr("Group")
_NUMBERS = (
    tr("n"),
    tr("N"),
    tr("Estimate"),
    tr("Low"),
    tr("High"),
    tr("Std. error"),
    tr("Design effect"),
    tr("p-value"),
)


def tidy_sheet(result: Result, names: Mapping[int, tuple[str, str]]) -> ResultSheet:
    """`names` has the section and the label of each row to list, in the table's order."""
    lines = [
        [*name, *_about(result.rows[at]), *_numbers(result.rows[at])] for at, name in names.items()
    ]
    return ResultSheet(
        result.analysis.title(),
        [*_NAMING, *_NUMBERS],
        lines,
        naming=len(_NAMING),
        result=result,
        sources=[[None] * len(_NAMING) + [at] * len(_NUMBERS) for at in names],
    )


def _about(row: Row) -> list[Cell]:
    outcome, groups = row.about.outcome, row.about.groups
    assert outcome
    return [
        outcome.column,
        None if outcome.level is None else outcome.answer,
        joined(", ", (column_words(group.column) for group in groups)),
        joined(", ", (group.answer for group in groups)) or tr("All"),
    ]


def _numbers(row: Row) -> list[Cell]:
    is_share = row.scale == "share"
    values = row.estimate, row.low, row.high, row.se
    if row.scale in RATIOS:
        values = row.ratio, row.ratio_low, row.ratio_high, None
    return [
        (row.count or 0) if is_share and row.about.role == "estimate" else None,
        row.n,
        *(None if v is None else Number(v, 2 if is_share else 4, is_share) for v in values),
        *(None if v is None else Number(v, 4) for v in (row.design_effect, row.p_value)),
    ]
