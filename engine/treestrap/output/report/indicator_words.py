"""A table of indicators in a report's sentences, with the table's own labels and digits."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from treestrap.analyses.base import Result
from treestrap.analyses.shared.grid import Line, group_names
from treestrap.analyses.shared.indicator_parts import OfIndicators
from treestrap.analyses.shared.numbers import Digits, level, span_text, with_decimals
from treestrap.core.text import few, joined, tr
from treestrap.data.formulas.spelling import in_words
from treestrap.data.table import find_name

_MOST_TOLD = 5  # above a table, which has the others


class Finding(NamedTuple):
    column: str
    line: Line
    words: str
    is_single: bool = True  # whether it gives just one number


def findings(result: Result) -> Iterator[Finding]:
    """Of a question with all its answers listed, only the commonest."""
    analysis, rows = result.analysis, result.rows
    assert isinstance(analysis, OfIndicators)
    picked = [entry.column for entry in analysis.entries() if entry.answers]
    digits = Digits(rows)
    overall = (line for line in analysis.lines(result) if () in line.rows)
    for _, alike in groupby(overall, lambda line: (rows[line.rows[()]].of, line.under)):
        lines = list(alike)
        column = str(rows[lines[0].rows[()]].of)
        known = [line for line in lines if rows[line.rows[()]].estimate is not None]
        if not lines[0].under or find_name(column, picked):
            for line in known:
                said: str = tr("{estimate} {interval}.", **_numbers(result, digits, line))
                yield Finding(column, line, joined(": ", [line.name, said]))
        elif len(known) == len(lines):  # a withheld answer might be the commonest
            lines.sort(key=lambda each: -(rows[each.rows[()]].estimate or 0))
            said = _commonest(result, digits, lines)
            yield Finding(column, lines[0], joined(": ", [lines[0].under, said]), False)


def _commonest(result: Result, digits: Digits, ranked: Sequence[Line]) -> str:
    """One answer is named alone only if it is clearly ahead."""
    if _furthest_apart(result, [line.rows[()] for line in ranked[:2]]):
        return tr(
            "“{answer}” is the commonest answer, at {estimate} {interval}.",
            answer=ranked[0].label,
            **_numbers(result, digits, ranked[0]),
        )
    answers = (
        tr("“{answer}” at {estimate} {interval}", answer=a.label, **_numbers(result, digits, a))
        for a in ranked[:2]
    )
    return tr("The commonest answers are {answers}.", answers=few(answers))


def table_words(result: Result) -> str:
    """The first indicators, and the groups that stand apart in each."""
    found, among = list(findings(result)), result.analysis.among
    told, digits = found[:_MOST_TOLD], Digits(result.rows)
    said: list[str] = []
    if among and told:
        said.append(tr("These are among those where {condition}.", condition=in_words(among)))
    for each in told:
        said.append(each.words)
        said += _contrasts(result, digits, each.line) if each.is_single else ()
    if len(found) > len(told):
        said.append(tr("The table gives the other indicators."))
    return joined(" ", said)


def _numbers(result: Result, digits: Digits, line: Line) -> dict[str, object]:
    estimate, *ends = with_decimals(result.rows[line.rows[()]], digits, line.decimals)
    limits = span_text(*(each and each.words for each in ends))
    confidence = level(result.analysis.confidence)
    interval = tr("({level} interval {limits})", level=confidence, limits=limits)
    return {"estimate": estimate, "interval": interval if limits else tr("(no interval)")}


def _contrasts(result: Result, digits: Digits, line: Line) -> Iterator[str]:
    """For each breakdown, the two groups whose intervals lie furthest apart, if any do."""
    groups = [group for group in line.rows if group]
    names = dict(zip((line.rows[group] for group in groups), group_names(groups), strict=True))
    for _, alike in groupby(groups, lambda group: group[-1].column):
        if pair := _furthest_apart(result, [line.rows[group] for group in alike]):
            most, least = (with_decimals(result.rows[at], digits, line.decimals)[0] for at in pair)
            yield tr(
                "It is higher for {highest} ({most}) than for {lowest} ({least}), and their "
                "intervals do not overlap.",
                highest=names[pair[0]],
                most=most,
                lowest=names[pair[1]],
                least=least,
            )


def _furthest_apart(result: Result, places: Sequence[int]) -> tuple[int, int] | None:
    lows = {at: low for at in places if (low := result.rows[at].low) is not None}
    highs = {at: high for at in places if (high := result.rows[at].high) is not None}
    if not lows or not highs:
        return None
    top, bottom = max(lows, key=lows.__getitem__), min(highs, key=highs.__getitem__)
    return (top, bottom) if lows[top] > highs[bottom] else None
