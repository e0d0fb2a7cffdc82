"""A result as a title, one sentence and a table."""

import math

from treestrap.analysis import Analysis
from treestrap.bootstrap.result import ROW_FIELDS, Result, Row
from treestrap.catalog import QUESTIONS
from treestrap.presentation.sheet import Cell, Number, Sheet

_RATIOS = {"log-odds": "Odds ratio", "log-rate": "Rate ratio"}


def title(analysis: Analysis) -> str:
    text = QUESTIONS[analysis.statistic].label
    return f"{text}: {analysis.of}" if analysis.of else text


def level(confidence: float) -> str:
    return f"{confidence * 100:.10g}%"


def number(row: Row, value: float | None) -> Number | None:
    """A value on the row's scale, to the second digit of its standard error."""
    if value is None:
        return None
    percent = row.scale in ("share", "share-gap")
    spread = (row.se or abs(value) / 100 or 1) * (100 if percent else 1)
    return Number(value, max(0, 1 - math.floor(math.log10(spread))), percent)


def _ratio(value: float | None) -> Number | None:
    return None if value is None else Number(value, 2)


def sentence(result: Result) -> str:
    row = result.rows[result.headline]
    if row.estimate is None:
        return f"{row.term} cannot be estimated."
    shown = [number(row, value) for value in (row.estimate, row.low, row.high)]
    subject = f"The {QUESTIONS[result.analysis.statistic].label.lower()} of {row.term}"
    if row.scale in _RATIOS:
        shown = [_ratio(value) for value in (row.ratio, row.ratio_low, row.ratio_high)]
        subject = f"The {_RATIOS[row.scale].lower()} for {row.term}"
    estimate, low, high = shown
    limits = f" ({level(result.analysis.confidence)} interval {low} to {high})"
    group = f" ({row.group})" if row.group else ""
    return f"{subject}{group} is {estimate}{limits if low and high else ''}."


def result_sheet(result: Result) -> Sheet:
    rows, confidence = result.rows, level(result.analysis.confidence)
    columns: dict[str, list[Cell]] = {
        "Group": [row.group for row in rows],
        "Term": [row.term for row in rows],
        "Estimate": [number(row, row.estimate) for row in rows],
        "Std. error": [number(row, row.se) for row in rows],
        "Bias": [number(row, row.bias) for row in rows],
        f"{confidence} low": [number(row, row.low) for row in rows],
        f"{confidence} high": [number(row, row.high) for row in rows],
    }
    if ratio := _RATIOS.get(rows[0].scale):
        columns[ratio] = [_ratio(row.ratio) for row in rows]
        columns["Ratio low"] = [_ratio(row.ratio_low) for row in rows]
        columns["Ratio high"] = [_ratio(row.ratio_high) for row in rows]
    columns["n"] = [row.n for row in rows]
    columns["Valid replicates"] = [row.valid_replicates for row in rows]
    if not any(columns["Group"]):
        del columns["Group"]
    cells = list(zip(*columns.values(), strict=True))
    return Sheet(title(result.analysis), list(columns), cells, result.messages)


def rows_sheet(result: Result) -> Sheet:
    """Every field of every row, unrounded, for other programs to read."""
    cells = [
        [Number(value) if isinstance(value, float) else value for value in vars(row).values()]
        for row in result.rows
    ]
    return Sheet(title(result.analysis), ROW_FIELDS, cells)
