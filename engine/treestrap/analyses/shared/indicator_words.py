"""A table of indicators in sentences, with the table's own labels and digits."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from treestrap.analyses.base import Result
from treestrap.analyses.shared.grid import Line, group_names, line_numbers
from treestrap.analyses.shared.indicator_parts import OfIndicators
from treestrap.analyses.shared.numbers import Digits, with_decimals
from treestrap.core.text import capitalised, few, joined, tr, tr_count
from treestrap.data.formulas.domain import among_words
from treestrap.data.table import find_name

_MOST_TOLD = 5  # above a table, which has the others


class Finding(NamedTuple):
    column: str
    line: Line
    words: str  # as an item of a list
    commonest: str = ""  # the sentence, if it is about a question's commonest answers

    @property
    def is_single(self) -> bool:
        """Whether it gives just one number."""
        return not self.commonest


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
                said: str = tr("{estimate} {interval}", **_numbers(result, digits, line))
                yield Finding(column, line, joined(": ", [line.name, said]))
        elif len(known) == len(lines):  # a withheld answer might be the commonest
            lines.sort(key=lambda each: -(rows[each.rows[()]].estimate or 0))
            yield Finding(column, lines[0], *_commonest(result, digits, lines))


def _commonest(result: Result, digits: Digits, ranked: Sequence[Line]) -> tuple[str, str]:
    """As an item and as a sentence. One answer is named alone only if it is clearly ahead."""
    first, second = (
        tr("“{answer}” at {estimate} {interval}", answer=a.label, **_numbers(result, digits, a))
        for a in ranked[:2]
    )
    values = {"question": ranked[0].under, "first": first, "second": second}
    if _furthest_apart(result, [line.rows[()] for line in ranked[:2]]):
        return (
            joined(": ", [ranked[0].under, tr("most often {answers}", answers=first)]),
            tr("For “{question}”, the commonest answer is {first}.", **values),
        )
    return (
        joined(": ", [ranked[0].under, tr("most often {answers}", answers=few([first, second]))]),
        tr("For “{question}”, the commonest answers are {first} and {second}.", **values),
    )


def table_words(result: Result) -> str:
    """The first indicators, and the groups that stand apart in each."""
    found, digits = list(findings(result)), Digits(result.rows)
    # Each question's commonest answers take two lines.
    lengths = accumulate(1 if each.is_single else 2 for each in found)
    told = [each for each, length in zip(found, lengths, strict=True) if length <= _MOST_TOLD]
    said, follows_share = [_whom(result) if told else ""], False
    for each in told:
        is_share = each.is_single and not each.line.measure
        if is_share and follows_share:
            numbers = _numbers(result, digits, each.line)
            said.append(
                tr("For “{name}” it is {estimate} {interval}.", name=each.line.name, **numbers)
            )
        else:
            said.append(each.commonest or _stated(result, digits, each.line))
        said += _contrasts(result, digits, each.line) if each.is_single else ()
        follows_share = is_share
    if len(found) > len(told):
        said.append(tr("The table gives the other indicators."))
    return joined(" ", said)


def line_words(result: Result, line: Line) -> str:
    """One line: overall, and across its first breakdown. Empty unless its groups differ."""
    rows, digits = result.rows, Digits(result.rows)
    estimates = {group: rows[at].estimate for group, at in line.rows.items()}
    known = [group for group, estimate in estimates.items() if group and estimate is not None]
    groups = [group for group in known if group[-1].column == known[0][-1].column]
    if estimates.get(()) is None or len({estimates[group] for group in groups}) < 2:
        return ""
    names = dict(zip(known, group_names(known), strict=True))
    low, *_, high = sorted(groups, key=lambda group: estimates[group] or 0)
    least, most = (with_decimals(rows[line.rows[g]], digits, line.decimals)[0] for g in (low, high))
    spread = tr(
        "It ranges from {least} for {lowest} to {most} for {highest}.",
        least=least,
        lowest=names[low],
        most=most,
        highest=names[high],
    )
    counted = tr_count(
        "It rests on {count} answer.", "It rests on {count} answers.", rows[line.rows[()]].n
    )
    return joined(" ", [_whom(result), _stated(result, digits, line), counted, spread])


def _whom(result: Result) -> str:
    among = result.analysis.among
    return tr("These estimates are {among}.", among=among_words(among)) if among else ""


def _stated(result: Result, digits: Digits, line: Line) -> str:
    said = tr("{noun} is {estimate} {interval}", noun=line.noun, **_numbers(result, digits, line))
    return capitalised(tr("{said}.", said=said))


def _numbers(result: Result, digits: Digits, line: Line) -> dict[str, object]:
    return line_numbers(result, digits, line, line.rows[()])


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
