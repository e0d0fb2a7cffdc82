"""Withhold a table's small groups, and whatever would tell what they hold."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from typing import Any

import numpy as np

from treestrap.analysis import Analysis
from treestrap.bootstrap.result import Result, Row, about_rows
from treestrap.messages import Message, note

WITHHELD = "withheld"
SMALL_GROUPS = note(
    "withheld",
    "To protect people, rows that describe fewer than five are withheld, as is any row that would "
    "give them away by subtraction, and anything said about those rows.",
)
NAMES_PEOPLE = note(
    "names-people", "The rows are labelled with respondent IDs or coupon codes, so are withheld."
)
# Every optional field of a row goes, so that one added later is withheld too.
_BLANK: dict[str, Any] = {
    spec.name: None
    for spec in fields(Row)
    if spec.default is None and spec.name not in ("group", "by", "at", "fewest")
}
_ADDING_UP = ("proportion", "mean", "means", "indicators", "two-way", "methods", "sensitivity")


def small_rows(result: Result, fewest: int, others: Iterable[Analysis]) -> list[bool]:
    """Which rows to withhold, in a study that also has the `others`.

    A total less the groups on show describes the rest. Where those are still too few, the smallest
    group on show joins them, which is the least that hides them.
    """
    rows, analysis = result.rows, result.analysis
    hidden = [0 < (row.fewest or row.n) < fewest for row in rows]
    if analysis.between or not _has_total(analysis, others):
        return hidden
    breakdowns: dict[tuple[str, str], list[int]] = {}
    for at, row in enumerate(rows):
        if row.by and row.n:
            breakdowns.setdefault((row.term, row.by), []).append(at)
    for groups in breakdowns.values():
        shown = [at for at in groups if not hidden[at]]
        if shown and 0 < sum(rows[at].n for at in groups if hidden[at]) < fewest:
            hidden[min(shown, key=lambda at: rows[at].n)] = True
    return hidden


def _has_total(analysis: Analysis, others: Iterable[Analysis]) -> bool:
    """Whether the total of its groups is in the table, or follows from another one."""
    own = _summed(analysis)
    elsewhere = (_summed(other) for other in others if other.by != analysis.by)
    return bool(analysis.indicators) or any(own & columns for columns in elsewhere)


def _summed(analysis: Analysis) -> set[str]:
    """The columns whose shares or means it gives."""
    names = (analysis.of, *analysis.on, *analysis.indicators)
    return set(filter(None, names)) if analysis.statistic in _ADDING_UP else set()


def without_rows(result: Result, hidden: Sequence[bool]) -> Result:
    # A stand-in interval would show that everyone in the group gave the same answer.
    shown = (row.interval for row, hide in zip(result.rows, hidden, strict=True) if not hide)
    usual = next(shown, WITHHELD)
    return replace(
        result,
        rows=tuple(
            replace(row, interval=usual, valid_replicates=0, **_BLANK) if hide else row
            for row, hide in zip(result.rows, hidden, strict=True)
        ),
        messages=discreet(result.messages, hidden, result.rows),
        replicates=np.where(hidden, np.nan, result.replicates),
        extras={name: np.where(hidden, np.nan, extra) for name, extra in result.extras.items()},
    )


def without_anyone(result: Result) -> Result:
    """In place of a result whose rows, or whose very question, name respondents."""
    row = Row(term=WITHHELD, n=0, weights=WITHHELD, resample=WITHHELD, interval=WITHHELD)
    analysis = Analysis(statistic="mean", of=WITHHELD, replicates=result.analysis.replicates)
    return Result(analysis, (row,), (NAMES_PEOPLE,), np.full((len(result.replicates), 1), np.nan))


def discreet(
    messages: Iterable[Message], hidden: Sequence[bool], rows: Sequence[Row] = ()
) -> tuple[Message, ...]:
    """“Nobody or everybody gave the answer”, said of three people, gives all three away."""
    kept = []
    for message in messages:
        shown = [at for at in message.about if not hidden[at]]
        if len(shown) == len(message.about):
            kept.append(message)
        elif shown:
            kept.append(about_rows(message, rows, shown))
    return tuple(dict.fromkeys([*kept, SMALL_GROUPS]))
