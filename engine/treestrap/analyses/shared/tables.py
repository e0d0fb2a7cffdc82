"""A result as tables: one to read, and two for other programs."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isnan
from typing import Any

from treestrap.analyses.shared.decisions import method_label, target_text
from treestrap.analyses.shared.numbers import RATIOS, Digits, decimals_for, level
from treestrap.analyses.shared.roles import peers, roles
from treestrap.analyses.shared.wording import plain, statistic_name
from treestrap.core.sheet import Cell, Number, Sheet
from treestrap.methods.bootstrap.row import ROW_FIELDS, Result
from treestrap.methods.catalogue import INTERVALS
from treestrap.methods.request import ALL_ROUNDS, Analysis

Columns = dict[str, list[Cell]]
_VERDICTS = {"below": "Below", "above": "Above", "unclear": "Cannot tell", None: None}


def title(analysis: Analysis) -> str:
    subject = plain(analysis.of) or ", ".join(analysis.indicators[:3])
    subject += ", …" * (len(analysis.indicators) > 3)
    for word, name in (("=", analysis.level), ("−", analysis.minus), ("÷", analysis.over)):
        subject += f" {word} {name}" if name else ""
    if analysis.on:
        together = analysis.statistic in ("correlation", "spearman", "means")
        subject += f" {'and' if together else 'on'} {', '.join(map(plain, analysis.on))}"
    if analysis.between:
        name, first, second = analysis.between
        subject += f", {plain(name)} = {first} against {plain(name)} = {second}"
    if groups := ", ".join(filter(None, [analysis.by, *analysis.breakdowns])):
        subject += f" by {groups}"
    if analysis.in_round:
        subject += ", all rounds" if analysis.in_round == ALL_ROUNDS else f", {analysis.in_round}"
    return ": ".join(filter(None, [statistic_name(analysis), subject.strip()]))


def result_sheet(result: Result) -> Sheet:
    """A row for each of the result's rows, with only the columns that apply."""
    rows = result.rows
    names = _names(result)
    columns = names | _counts(result) | _estimates(result) | _target(result)
    columns["Design effect"] = [_rounded(row.design_effect, 1) for row in rows]
    if len({row.interval for row in rows}) > 1:
        columns["Interval"] = [method_label(INTERVALS, row.interval) for row in rows]
    if "n/N" not in columns:
        columns["n"] = [row.n for row in rows]
    columns["Valid replicates"] = [row.valid_replicates for row in rows]
    if result.analysis.indicators:  # a report's main table, which goes without the workings
        del columns["Std. error"], columns["Bias"]
        if all(row.valid_replicates == len(result.replicates) for row in rows):
            del columns["Valid replicates"]
    confidence = level(result.analysis.confidence)
    pairs = {f"{confidence} low": f"{confidence} high", "Ratio low": "Ratio high"}
    used = {name for name, cells in columns.items() if any(c is not None for c in cells)}
    # An open limit keeps its column, or the next would pass for it.
    lower = [low for low, high in pairs.items() if used & {low, high}]
    used |= {*lower, *map(pairs.__getitem__, lower)}
    columns = {name: cells for name, cells in columns.items() if name in used}
    cells = list(zip(*columns.values(), strict=True))
    return Sheet(
        title(result.analysis),
        list(columns),
        cells,
        result.messages,
        naming=len(names.keys() & columns),
        intervals=[(at, f"{confidence} interval") for at, n in enumerate(columns) if n in lower],
        workings=[at for at, name in enumerate(columns) if name in ("Bias", "Valid replicates")],
        result=result,
    )


def _rounded(value: float | None, decimals: int) -> Number | None:
    return None if value is None else Number(value, decimals)


def _names(result: Result) -> Columns:
    rows, analysis = result.rows, result.analysis
    terms: list[Cell] = [row.term for row in rows]
    groups: list[Cell] = [row.group for row in rows]
    match analysis.statistic:
        case "curve":
            places = [row.at for row in rows if row.at is not None]
            step = (max(places) - min(places)) / len(places) if places else 0
            decimals = max(decimals_for(step or 1, 2), 0)
            return {f"At {analysis.on[0]}": [_rounded(row.at, decimals) for row in rows]}
        case "indicators":
            return {"Indicator": terms, "Group": groups}
        case "methods":
            return {"Method": groups}
        case "sensitivity":
            return {"Assumed": groups}
    return {"Group": groups, "Term": terms}


def _counts(result: Result) -> Columns:
    rows = result.rows
    # Where every row has the same people, their number is enough.
    if result.analysis.statistic in ("methods", "sensitivity") or all(
        r.count is None for r in rows
    ):
        return {}
    columns: Columns = {  # Excel would read "3/12" as a date
        "n/N": [str(row.n) if row.count is None else f"{row.count} of {row.n}" for row in rows]
    }
    if any(row.weights != "none" for row in rows):
        columns["Sample %"] = [
            None if row.count is None or not row.n else Number(row.count / row.n, 1, True)
            for row in rows
        ]
    return columns


def _estimates(result: Result) -> Columns:
    rows, confidence = result.rows, level(result.analysis.confidence)
    name = "Coefficient" if "effect" in roles(result) else "Estimate"
    if name == "Estimate" and all(row.weights != "none" for row in rows):
        name = "Weighted %" if all(row.scale == "share" for row in rows) else "Weighted estimate"
    digits = Digits(rows)
    names = [name, f"{confidence} low", f"{confidence} high", "Std. error", "Bias"]
    lines = [
        (*digits.numbers(row), digits.number(row, row.se), digits.number(row, row.bias))
        for row in rows
    ]
    columns: Columns = dict(zip(names, map(list, zip(*lines, strict=True)), strict=True))
    if kind := RATIOS.get(rows[0].scale):
        ratios = zip(*map(digits.reading, rows), strict=True)
        columns |= zip((kind, "Ratio low", "Ratio high"), map(list, ratios), strict=True)
    return columns


def _target(result: Result) -> Columns:
    judged = set(peers(result, result.headline))
    if result.analysis.target is None or len(judged) < 2:
        return {}
    verdicts = [row.verdict if at in judged else None for at, row in enumerate(result.rows)]
    return {f"Against {target_text(result, result.headline)}": [_VERDICTS[v] for v in verdicts]}


def rows_sheet(result: Result) -> Sheet:
    """Every field of every row, unrounded."""
    cells = [
        [Number(value) if isinstance(value, float) else value for value in vars(row).values()]
        for row in result.rows
    ]
    return Sheet(title(result.analysis), ROW_FIELDS, cells)


@dataclass(frozen=True)
class _Replicates(Sequence[Sequence[Cell]]):
    """Makes each line when it is asked for, as there may be millions."""

    result: Result

    def __len__(self) -> int:
        return self.result.replicates.size

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        replicate, at = divmod(range(len(self))[index], len(self.result.rows))
        row, value = self.result.rows[at], self.result.replicates.item(replicate, at)
        return replicate + 1, row.group, row.term, None if isnan(value) else Number(value)


def replicates_sheet(result: Result) -> Sheet:
    """One line for each replicate of each row, on the scale of the row's estimate."""
    header = ("replicate", "group", "term", "value")
    return Sheet(f"Replicates of {title(result.analysis)}", header, _Replicates(result))
