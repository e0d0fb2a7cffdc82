"""The charts of a result's estimates, with the one that suits it best first."""

from dataclasses import replace
from functools import partial

from treestrap.analyses.base import Chart, Result
from treestrap.analyses.shared.forest import BARS, FOREST, forest_of
from treestrap.analyses.shared.roles import peers
from treestrap.analyses.shared.stacks import STACKED, is_scale, stacked_figure, stacks_of
from treestrap.core.text import tr

GROUPS = "Groups"  # the key of its chart


def estimate_charts(result: Result, index: int) -> dict[str, Chart]:
    row = result.rows[index]
    explanation = tr("Each estimate as a dot, with its interval as a line.")
    charts = {FOREST: Chart(tr("Dots"), explanation, partial(forest_of, result, index))}
    if row.about.sides:
        # A lone comparison is understood from the groups that it compares.
        groups = next(iter(estimate_charts(result, index - row.about.sides[0]).values()))
        compared = {GROUPS: replace(groups, label=tr("Groups"))}
        return charts | compared if len(peers(result, index)) > 1 else compared | charts
    if row.about.role != "estimate" or row.scale not in ("share", "number") or row.at is not None:
        return charts
    explanation = tr("Each estimate as a bar from zero, with its interval as a line.")
    bars = {BARS: Chart(tr("Bars"), explanation, partial(forest_of, result, index, bars=True))}
    is_same_thing = result.analysis.topic == "check"  # its rows differ in their intervals alone
    charts = bars | charts if row.scale == "share" and not is_same_thing else charts | bars
    if stacks := stacks_of(result, index):
        explanation = tr("The shares of all the answers, side by side up to 100%.")
        stacked = {
            STACKED: Chart(tr("Stacked"), explanation, partial(stacked_figure, result, stacks))
        }
        return stacked | charts if is_scale(stacks) else charts | stacked
    return charts
