"""A result as tables: one to read, and two for other programs."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import isnan
from typing import Any

from treestrap.analyses.base import Result
from treestrap.analyses.shared.decisions import method_label, target_text
from treestrap.analyses.shared.marks import Marks
from treestrap.analyses.shared.numbers import RATIOS, Digits, as_quoted, level
from treestrap.analyses.shared.roles import peers
from treestrap.core.messages import note
from treestrap.core.sheet import Cell, Interval, Sheet
from treestrap.core.text import Number, tr
from treestrap.methods.bootstrap.row import ROW_FIELDS, Row
from treestrap.methods.catalogue import INTERVALS, SCHEMES

Columns = dict[str, list[Cell]]
_VERDICTS = {"below": tr("Below"), "above": tr("Above"), "unclear": tr("Cannot tell"), None: None}
FRACTION, ERROR, BIAS, VALID = tr("n/N"), tr("Std. error"), tr("Bias"), tr("Valid replicates")
METHOD = tr("Interval")
_RATIO_LOW, _RATIO_HIGH = tr("Ratio low"), tr("Ratio high")
_IN_POINTS = note(
    "mark", "A difference is in percentage points, and a lift in percent of the control."
)


@dataclass(frozen=True, kw_only=True)
class ResultSheet(Sheet):
    """Its cells come from the result's rows, which say what may leave the program."""

    result: Result


def estimates_sheet(result: Result, names: Columns, without: Collection[str] = ()) -> Sheet:
    """A row for each of the result's rows, with only the columns that apply."""
    rows, confidence = result.rows, level(result.analysis.confidence)
    low, high = tr("{level} low", level=confidence), tr("{level} high", level=confidence)
    counts = {} if FRACTION in without else _counts(rows)
    marks = Marks.of_repeated(result)
    columns = names | counts | _estimates(rows, low, high, marks)
    pairs: dict[str, str] = {low: high, _RATIO_LOW: _RATIO_HIGH}
    headings: dict[str, str] = dict.fromkeys(pairs, tr("{level} interval", level=confidence))
    if scheme := SCHEMES.get(result.analysis.get("beside")):
        beside = _beside(rows, scheme.label)
        first, second = beside
        columns, pairs[first], headings[first] = columns | beside, second, scheme.label
    columns |= _target(result)
    columns[tr("Design effect")] = [rounded(row.design_effect, 1) for row in rows]
    if len({row.interval for row in rows}) > 1:
        columns[METHOD] = [method_label(INTERVALS, row.interval) for row in rows]
    if not counts:
        columns[tr("n")] = [row.n for row in rows]
    if result.drawn.count:
        columns[VALID] = [row.valid_replicates for row in rows]
    used = {name for name, cells in columns.items() if any(c is not None for c in cells)}
    # An open limit keeps its column, or the next would pass for it.
    lower = [first for first, second in pairs.items() if used & {first, second}]
    used |= {*lower, *map(pairs.__getitem__, lower)}
    columns = {name: cells for name, cells in columns.items() if name in used - set(without)}
    is_mixed = {"share-gap", "lift"} <= {row.scale for row in rows}
    return ResultSheet(
        result.analysis.title(),
        list(columns),
        list(zip(*columns.values(), strict=True)),
        [*marks.notes(range(len(rows))), *([_IN_POINTS] if is_mixed else [])],
        naming=len(names.keys() & columns),
        intervals=[(at, headings[name]) for at, name in enumerate(columns) if name in lower],
        workings=[at for at, name in enumerate(columns) if name in (BIAS, VALID)],
        numeric=[at for at, name in enumerate(columns) if name == FRACTION],
        result=result,
    )


def rounded(value: float | None, decimals: int) -> Number | None:
    return None if value is None else Number(value, decimals)


def _counts(rows: Sequence[Row]) -> Columns:
    def fraction(row: Row) -> str:
        if row.count is None and (row.n or row.scale != "share"):
            return str(row.n)
        # Excel would read "3/12" as a date.
        return tr("{count} of {total}", count=str(row.count or 0), total=str(row.n))

    if all(row.count is None for row in rows):
        return {}
    columns: Columns = {FRACTION: list(map(fraction, rows))}
    if any(row.weights != "none" for row in rows):
        columns[tr("Sample %")] = [
            None if row.count is None or not row.n else Number(row.count / row.n, 1, True)
            for row in rows
        ]
    return columns


def _estimates(rows: Sequence[Row], low: str, high: str, marks: Marks) -> Columns:
    name = tr("Estimate")
    if any(row.about.role == "effect" for row in rows):
        name = tr("Coefficient")
    elif all(row.weights != "none" for row in rows):
        are_shares = all(row.scale == "share" for row in rows)
        name = tr("Weighted %") if are_shares else tr("Weighted estimate")
    digits = Digits(rows)
    lines = [
        (*digits.numbers(row), digits.number(row, row.se), digits.number(row, row.bias))
        for row in rows
    ]
    names = [name, low, high, ERROR, BIAS]
    columns: Columns = dict(zip(names, map(list, zip(*lines, strict=True)), strict=True))
    for at, estimate in enumerate(columns[name]):
        if isinstance(estimate, Number) and marks.of(at):
            columns[name][at] = Interval(estimate, mark=marks.of(at))
    if kind := RATIOS.get(rows[0].scale):
        ratios = zip(*map(digits.reading, rows), strict=True)
        columns |= zip((kind, _RATIO_LOW, _RATIO_HIGH), map(list, ratios), strict=True)
    return columns


def _beside(rows: Sequence[Row], method: str) -> Columns:
    """A published bootstrap's limits, on the scale in which the row's own are quoted."""
    digits = Digits(rows)

    def shown(row: Row, limit: float | None) -> Cell:
        return as_quoted(row, limit) if row.scale in RATIOS else digits.number(row, limit)

    return {
        tr("{method} low", method=method): [shown(row, row.beside_low) for row in rows],
        tr("{method} high", method=method): [shown(row, row.beside_high) for row in rows],
    }


def _target(result: Result) -> Columns:
    judged = set(peers(result, result.headline))
    if result.analysis.target is None or len(judged) < 2:
        return {}
    verdicts = [row.verdict if at in judged else None for at, row in enumerate(result.rows)]
    return {
        tr("Against {target}", target=target_text(result, result.headline)): [
            _VERDICTS[v] for v in verdicts
        ]
    }


def rows_sheet(result: Result) -> Sheet:
    """Every field of every row, unrounded."""
    cells = [
        [Number(value) if isinstance(value, float) else value for value in row.as_dict().values()]
        for row in result.rows
    ]
    return Sheet(result.analysis.title(), ROW_FIELDS, cells)


@dataclass(frozen=True)
class _Replicates(Sequence[Sequence[Cell]]):
    """Makes each line when it is asked for, as there may be millions."""

    result: Result

    def __len__(self) -> int:
        return self.result.drawn.count * len(self.result.rows)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        replicate, at = divmod(range(len(self))[index], len(self.result.rows))
        row, value = self.result.rows[at], self.result.replicates.item(replicate, at)
        return replicate + 1, row.group, row.term, None if isnan(value) else Number(value)


def replicates_sheet(result: Result) -> Sheet:
    """One line for each replicate of each row, on the scale of the row's estimate."""
    header = ("replicate", "group", "term", "value")
    return Sheet(
        tr("Replicates of {title}", title=result.analysis.title()), header, _Replicates(result)
    )
