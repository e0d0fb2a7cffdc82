"""The charts of a table of indicators, under the table's own labels and in its order."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from treestrap.analyses.base import Chart, Result
from treestrap.analyses.shared.forest import BARS, FOREST, plot_of, scoped
from treestrap.analyses.shared.grid import Line, chart_marks, groups_in
from treestrap.analyses.shared.roles import peers
from treestrap.analyses.shared.series import MOST_SERIES, Mark
from treestrap.core.text import column_words, few, tr

BY_GROUP = "By group"  # the key of its chart
_MOST_TOGETHER = 24  # bars; more would fill a page with what the table says
_MOST_LINES = 20  # whose names fit on a page


def table_charts(
    usual: Mapping[str, Chart], result: Result, everything: Sequence[Line], index: int
) -> dict[str, Chart]:
    """A table that is too large for one chart gets an overview, and a chart of each line."""
    alike = set(peers(result, index))
    lines = [line for line in everything if alike.intersection(line.rows.values())]
    own = next((line for line in lines if index in line.rows.values()), None)
    if own is None or FOREST not in usual:
        return dict(usual)
    by_group = [
        mark._replace(category=mark.series, series="") for mark in chart_marks(result, [own])
    ]
    columns = dict.fromkeys(column_words(group[-1].column) for group in own.rows if group)
    by = tr("{what} by {groups}", what=own.name, groups=few(columns))
    of_line = scoped(result, by if columns else own.name)
    title, marks = of_line, by_group
    if len(lines) > 1:
        title, marks = _together(result, lines, own) or (of_line, marks)
    charts = {
        key: replace(chart, make=partial(plot_of, result, index, title, marks, key == BARS))
        if key in (BARS, FOREST)
        else chart
        for key, chart in usual.items()
    }
    if marks is by_group or len(by_group) < 2:
        return charts
    make = partial(plot_of, result, index, of_line, by_group, result.rows[index].scale == "share")
    chosen = Chart(tr("By group"), tr("The chosen line of the table, in each group."), make)
    first, *others = charts.items()
    return dict([first, (BY_GROUP, chosen), *others])


def _together(result: Result, lines: Sequence[Line], own: Line) -> tuple[str, list[Mark]] | None:
    """Every line in every group if that fits, or else the estimates for everyone."""
    count = sum(len(each.rows) for each in lines)
    if (
        len(groups_in(lines)) <= MOST_SERIES
        and count <= _MOST_TOGETHER
        and len(lines) <= _MOST_LINES
    ):
        if {each.under for each in lines} == {own.under} != {""}:  # the answers to one question
            answers = [replace(each, under="") for each in lines]
            return scoped(result, own.under), chart_marks(result, answers)
        return "", chart_marks(result, lines)
    if () not in own.rows:
        return None
    pooled = [replace(line, rows={(): line.rows[()]}) for line in lines if () in line.rows]
    start = [line.rows[()] for line in pooled].index(own.rows[()]) // _MOST_LINES * _MOST_LINES
    marks = chart_marks(result, pooled[start : start + _MOST_LINES])
    said = tr("Overall estimates")
    if len(marks) < len(pooled):
        last, count = start + len(marks), len(pooled)
        said = tr(
            "Overall estimates {first} to {last} of {count}",
            first=start + 1,
            last=last,
            count=count,
        )
    return scoped(result, said), marks
