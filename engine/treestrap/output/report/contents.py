"""Everything that a report could hold, in the order and with the captions that the user chose."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Literal

from treestrap.analyses.base import Outcomes, Result
from treestrap.analyses.results import charts_of, decision, result_sheet, sentence
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.core.figure import Figure
from treestrap.core.messages import Message
from treestrap.core.sheet import Sheet
from treestrap.core.text import joined, tr
from treestrap.methods.diagnostics.indicator import Indicator
from treestrap.output.figures.checks import indicator_checks, recruitment_checks
from treestrap.output.figures.trees import map_trees, tree_figure
from treestrap.output.privacy.discretion import NAMES_PEOPLE
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.report.methods import methods_section
from treestrap.output.tables.trees import tree_sheet
from treestrap.output.writers.document import Section
from treestrap.study.diagnosed import request_like
from treestrap.study.report_plan import Pick, analysis_key, column_key
from treestrap.study.study import Study

Kind = Literal["table", "figure", "text"]
METHODS, TREES = "methods", "trees/figure"
_MOST_ROWS_DRAWN = 60  # more would be too small to read on a page, so their figure starts unticked
_NAMES_PEOPLE = Section(tr("A withheld analysis"), [NAMES_PEOPLE.text])
_CHECKS: dict[str, tuple[Kind, str]] = {
    "convergence": ("figure", tr("Convergence")),
    "bottleneck": ("figure", tr("Bottlenecks")),
    "drift": ("figure", tr("Drift from the seeds")),
    "transitions": ("table", tr("Who recruits whom")),
}


@dataclass(frozen=True)
class Item:
    key: str
    kind: Kind
    name: str  # its caption, unless the user writes one
    make: Callable[[], Sheet | Figure | Section]
    included: bool = True
    caption: str = ""
    result: Result | None = None  # what it shows, with small groups already withheld

    @property
    def pick(self) -> Pick:
        return Pick(key=self.key, included=self.included, caption=self.caption)


def list_items(study: Study, export_filter: ExportFilter, outcomes: Outcomes) -> list[Item]:
    """Quick, since nothing is made yet. What the user has said nothing of comes last."""
    shown = [each for each in study.analyses if not export_filter.names_people(each)]
    results = [export_filter.result(r) for a in shown if isinstance(r := outcomes.get(a), Result)]
    methods = partial(methods_section, study, export_filter, results)
    items = {
        item.key: item
        for item in (
            Item(METHODS, "text", tr("Methods"), methods),
            *_about_trees(export_filter),
            *_about_analyses(
                study, export_filter, {**outcomes, **{r.analysis: r for r in results}}
            ),
            *_diagnostics(results, export_filter),
        )
    }
    picked = [
        replace(items.pop(pick.key), included=pick.included, caption=pick.caption)
        for pick in study.report.picks
        if pick.key in items
    ]
    return [*picked, *items.values()]


def lead_of(result: Result, export_filter: ExportFilter) -> str:
    if export_filter.withheld(result)[result.headline]:
        return ""
    return export_filter.text(joined(" ", [sentence(result), decision(result)]))


def _about_trees(export_filter: ExportFilter) -> Iterator[Item]:
    survey, colour = export_filter.survey, export_filter.plan.colour_trees_by
    if survey.forest:
        colour = colour if colour in survey.names and not export_filter.identifies(colour) else None
        name = (
            tr("Recruitment trees by {colour}", colour=colour)
            if colour
            else tr("Recruitment trees")
        )
        yield Item(TREES, "figure", name, lambda: tree_figure(survey, map_trees(survey), colour))
        sheet = partial(tree_sheet, survey, colour)
        yield Item("trees/table", "table", tr("Size and depth of each tree"), sheet, included=False)


def _about_analyses(
    study: Study, export_filter: ExportFilter, outcomes: Outcomes
) -> Iterator[Item]:
    seen: Counter[str] = Counter()
    for analysis in study.analyses:
        asked = analysis_key(analysis)
        seen[asked] += 1
        key, name, result = f"{asked}/{seen[asked]}", analysis.title(), outcomes.get(analysis)
        if export_filter.names_people(analysis):
            yield Item(f"{key}/table", "text", _NAMES_PEOPLE.heading, lambda: _NAMES_PEOPLE)
        elif isinstance(result, Message):
            yield Item(
                f"{key}/table", "text", name, partial(_no_result, name, result, export_filter)
            )
        elif result:
            yield Item(f"{key}/table", "table", name, partial(result_sheet, result), result=result)
            if all(row.estimate is None for row in result.rows):
                continue
            # Given the survey, a figure may draw each person's own point.
            figures = charts_of(result, None if export_filter.fewest else export_filter.survey)
            fits = len(result.rows) <= _MOST_ROWS_DRAWN
            for at, (kind, chart) in enumerate(figures.items()):
                caption = joined(". ", [chart.label, name])
                is_ticked = at == 0 and fits
                yield Item(f"{key}/{kind}", "figure", caption, chart.make, is_ticked, result=result)


def _diagnostics(results: list[Result], export_filter: ExportFilter) -> Iterator[Item]:
    """On offer but not included: recruitment, and checks of each proportion that was estimated."""
    survey = export_filter.survey
    if not survey.forest or not results:
        return
    for check in recruitment_checks(survey):
        make = partial(check.make, None)
        yield Item(f"recruitment/{check.key}", "figure", check.title, make, included=False)

    def made(asked: Bootstrapped, column: str, key: str) -> Sheet | Figure:
        request = request_like(asked, survey, column, asked.get("level"))
        request = request.changed(in_round=asked.in_round)
        checks = {check.key: check for check in indicator_checks(Indicator(survey, request))}
        return checks[key].make(export_filter.ledger)

    for result in results:
        shares = dict.fromkeys(row.of for row in result.rows if row.scale == "share")
        for column, (key, (kind, name)) in product(filter(None, shares), _CHECKS.items()):
            if isinstance(result.analysis, Bootstrapped) and survey.column(column).has_categories:
                make, caption = (
                    partial(made, result.analysis, column, key),
                    joined(": ", [name, column]),
                )
                yield Item(f"{column_key(column)}/{key}", kind, caption, make, included=False)


def _no_result(name: str, reason: Message, export_filter: ExportFilter) -> Section:
    return Section(
        name, [tr("This analysis has no result. {text}", text=export_filter.message(reason).text)]
    )
