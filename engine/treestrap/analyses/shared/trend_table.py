"""A trend as a table, a chart and a sentence."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from treestrap.analyses.base import Chart, Result
from treestrap.analyses.shared.grid import (
    Grid,
    Line,
    Placed,
    estimate_heading,
    group_names,
    line_numbers,
)
from treestrap.analyses.shared.numbers import Digits
from treestrap.analyses.shared.roles import tests_in
from treestrap.analyses.shared.scales import reference
from treestrap.analyses.shared.series import Mark
from treestrap.analyses.shared.tables import ResultSheet
from treestrap.analyses.shared.tidy import tidy_sheet
from treestrap.analyses.shared.upright import trend_figure
from treestrap.analyses.shared.wording import in_its_setting
from treestrap.core.text import few, in_quotes, joined, p_text, tr
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.bootstrap.trend_test import Rounds
from treestrap.methods.subject import Factor

_COURSES = {
    "rises": tr("Rising"),
    "falls": tr("Falling"),
    "differs": tr("Uneven"),
    "unclear": tr("Unclear"),
}


def _course(result: Result, index: int, rounds: Sequence[int]) -> str | None:
    """What the test at `index` finds."""
    test, confidence = result.rows[index], result.analysis.confidence
    if test.p_value is None or test.p_any_difference is None:
        return None
    if test.p_value < 1 - confidence:
        found = Rounds.of([result.rows[at] for at in rounds], confidence)
        return "rises" if found and found.rises else "falls"
    return "differs" if test.p_any_difference < 1 - confidence else "unclear"


def _by_group(line: Line) -> Iterator[tuple[str, dict[tuple[Factor, ...], int]]]:
    """Everyone's rounds, and then each group's. A row's first group is its round."""
    found: dict[tuple[Factor, ...], dict[tuple[Factor, ...], int]] = {}
    for groups, at in line.rows.items():
        found.setdefault(groups[1:], {})[groups[:1]] = at
    return zip(group_names(list(found)), found.values(), strict=True)


def trend_sheet(result: Result, lines: Sequence[Line]) -> ResultSheet:
    rounds = list(dict.fromkeys(groups[:1] for line in lines for groups in line.rows))
    rounds.sort(key=lambda groups: result.basis.rounds.index(str(groups[0].level)))
    tests = {own[0]: at for at, own in tests_in(result).items()}
    grid = Grid(result)
    names: dict[int, tuple[str, str]] = {}
    for line in lines:
        each = list(_by_group(line))
        for name, rows in each:
            cells = []
            for at in map(rows.get, rounds):
                cells += [grid.counts(at), grid.estimate(at, line.decimals)]
            own = list(rows.values())
            test = tests[own[0]]
            course = _COURSES.get(_course(result, test, own) or "")
            p_values = result.rows[test].p_value, result.rows[test].p_any_difference
            cells += [Placed(course, test), *(grid.p_value(p, test) for p in p_values)]
            grid.add(replace(line, label=name, under=line.name) if each[1:] else line, cells)
            names |= dict.fromkeys([*own, test], (line.section, line.name))
    header = [tr("Indicator"), *[tr("n/N"), estimate_heading(result, result.rows)] * len(rounds)]
    header += [tr("Trend"), tr("p, trend"), tr("p, any difference")]
    spans = [("", 1), *((group.answer, 2) for (group,) in rounds), (tr("Tests"), 3)]
    return grid.sheet(header, spans, tidy_sheet(result, names))


def trend_charts(result: Result, lines: Sequence[Line], index: int) -> dict[str, Chart]:
    line = next(each for each in lines if index in each.rows.values())
    marks = [
        Mark(result.rows[at], group.answer, name)
        for name, rows in _by_group(line)
        for (group,), at in rows.items()
    ]
    chart = Chart(
        tr("Trend"),
        tr("The estimate in each round, with its interval."),
        lambda: trend_figure(line.name, marks, reference(result, index)),
    )
    return {"Trend": chart}


def courses(result: Result, lines: Sequence[Line]) -> str:
    """Which of these indicators rise overall, which fall, and which do neither."""
    tests = {own[0]: (at, own) for at, own in tests_in(result).items()}
    found: dict[str | None, list[str]] = {}
    for line in lines:
        course = _course(result, *tests[next(iter(line.rows.values()))])
        found.setdefault(course, []).append(in_quotes(line.name))
    names = {course: few(found.get(course, ())) for course in _COURSES}
    said = {
        "rises": tr("There is a rising trend for {names}.", names=names["rises"]),
        "falls": tr("There is a falling trend for {names}.", names=names["falls"]),
        "differs": tr("The rounds differ without a trend for {names}.", names=names["differs"]),
        "unclear": tr("No clear trend is seen for {names}.", names=names["unclear"]),
    }
    return joined(" ", (words for course, words in said.items() if course in found))


def trend_words(
    result: Result, index: int, lines: Sequence[Line], noun: Callable[[Row], str]
) -> str:
    test, rounds = result.rows[index], tests_in(result)[index]
    line = next(each for each in lines if rounds[0] in each.rows.values())
    # A label may name the denominator, with which the sentence starts anyway.
    course, what = _course(result, index, rounds), noun(test) if test.about.among else line.noun
    if course is None or test.p_value is None or test.p_any_difference is None:
        return in_its_setting(test, tr("there is no test of trend for {noun}", noun=what))
    values = {"noun": what, "p": p_text(test.p_value)}
    said = {
        "rises": tr("{noun} tends to rise over the rounds ({p})", **values),
        "falls": tr("{noun} tends to fall over the rounds ({p})", **values),
        "differs": tr(
            "{noun} differs between rounds ({other}), but shows no clear trend ({p})",
            other=p_text(test.p_any_difference),
            **values,
        ),
        "unclear": tr("these data cannot tell whether {noun} rises or falls ({p})", **values),
    }[course]
    known, digits = (
        [at for at in rounds if result.rows[at].estimate is not None],
        Digits(result.rows),
    )
    first, last = (
        tr(
            "{estimate} {interval} in {round}",
            round=result.rows[at].about.groups[0].answer,
            **line_numbers(result, digits, line, at),
        )
        for at in (known[0], known[-1])
    )
    ends = tr("It was {first} and {last}.", first=first, last=last)
    return joined(" ", [in_its_setting(test, said), ends])
