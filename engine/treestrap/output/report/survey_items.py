"""What a report offers for a survey with links: its recruitment, and checks of its estimates."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from treestrap.analyses.base import Result
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.core.figure import Figure
from treestrap.core.messages import note
from treestrap.core.sheet import Cell, Sheet
from treestrap.core.text import column_words, joined, tr
from treestrap.core.work import finish
from treestrap.data.rounds import ALL_ROUNDS
from treestrap.data.sites import Site, sites_of
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.diagnostics.indicator import Indicator
from treestrap.methods.request import Request
from treestrap.output.figures.checks import indicator_checks, recruitment_checks
from treestrap.output.figures.trees import map_sites, map_trees, people_by_site, tree_figure
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.report.items import Item, Kind
from treestrap.output.report.recruitment import recruitment_sheet
from treestrap.output.report.scope import main_round, site_words
from treestrap.output.tables.overview import overview
from treestrap.output.tables.trees import tree_sheet
from treestrap.output.writers.document import CHECKS
from treestrap.study.diagnosed import request_like
from treestrap.study.drafting import all_of
from treestrap.study.report_plan import column_key
from treestrap.study.study import Study

TREES = "trees/figure"
_MOST_DRAWN = 2  # a draft draws the checks of so many key indicators; the others are on offer
_MOST_SITES_DRAWN = 4
_ASPECT = 1.2
_KINDS: dict[str, tuple[Kind, str]] = {
    "convergence": ("figure", tr("Convergence")),
    "bottleneck": ("figure", tr("Bottlenecks")),
    "drift": ("figure", tr("Drift from the seeds")),
    "transitions": ("table", tr("Who recruits whom")),
}
_READINGS: dict[str, str] = {
    "convergence": tr("The estimate as people joined. A line that levels off has settled."),
    "bottleneck": tr("The estimate within each recruitment tree. Lines that end close agree."),
}
_HOMOPHILY = note(
    "reader",
    "Homophily is how often people recruited others with their own answer, where 1 is chance.",
)


def about_recruitment(study: Study, export_filter: ExportFilter) -> Iterator[Item]:
    whole, colour = export_filter.survey, export_filter.plan.colour_trees_by
    survey, _ = main_round(whole, study.analyses)
    if not (whole.forest and survey.forest):
        return
    colour = colour if colour in survey.names and not export_filter.identifies(colour) else None
    name = tr("Recruitment trees")
    if colour:
        name = tr("Recruitment trees by {colour}", colour=column_words(colour))
    is_drafted, table = study.report.drafted is not None, partial(recruitment_sheet, survey)
    yield Item("recruitment", "heading", tr("Recruitment"), level=2)
    yield Item("recruitment/table", "table", tr("Seeds, recruits and waves"), table, is_drafted)
    yield Item(TREES, "figure", name, partial(_trees, survey, colour))
    # Of every round, since what may be told is reckoned over the whole survey.
    sheet = partial(tree_sheet, whole, colour)
    yield Item("trees/table", "table", tr("Size and depth of each tree"), sheet, included=False)
    for check in recruitment_checks(survey):
        make = partial(check.make, None)
        yield Item(f"recruitment/{check.key}", "figure", check.title, make, included=False)


def _trees(survey: Survey, colour: str | None) -> Figure:
    sites = people_by_site(survey)
    places = map_sites(survey, sites, _ASPECT) if len(sites) > 1 else map_trees(survey)
    return tree_figure(survey, places, colour)


def about_diagnostics(
    study: Study, export_filter: ExportFilter, results: list[Result]
) -> Iterator[Item]:
    """Checks of each proportion that was estimated. Only a draft includes some unasked."""
    survey = export_filter.survey
    if not survey.forest:
        return
    asked = _first_rows(survey, results)
    key = [name for name in study.key_indicators if name in asked]
    is_drafted = study.report.drafted is not None

    # Within a denominator, too few are left in each tree to draw.
    drawn = [name for name in key if not asked[name][1].about.among][:_MOST_DRAWN]
    # Sites recruit apart, so a line through all of them would move as each one opens.
    sites = _sites_of(survey, asked[drawn[0]][0].in_round) if drawn else []
    by_site = sites if 1 < len(sites) <= _MOST_SITES_DRAWN else []

    def request(name: str) -> Request:
        analysis, row = asked[name]
        among = all_of(row.about.among) or None
        level = row.about.outcome.level if row.about.outcome else None
        return request_like(analysis, survey, name, level).changed(
            among=among, in_round=analysis.in_round
        )

    def made(name: str, check: str, site: str | None = None) -> Sheet | Figure:
        indicator = Indicator(survey, request(name), site)
        checks = {each.key: each for each in indicator_checks(indicator)}
        return checks[check].make(export_filter.ledger)

    def table() -> Sheet:
        return _signs(survey, list(map(request, key or asked)))

    if asked:
        yield Item(CHECKS, "heading", tr("Appendix: checks of the sample"))
        yield Item(
            "diagnostics/table", "table", tr("Signs of trouble in recruitment"), table, is_drafted
        )
    for (check, reading), site in product(_READINGS.items(), by_site):
        name, place = drawn[0], site_words(site, survey, not asked[drawn[0]][0].in_round)
        caption = joined(": ", [_KINDS[check][1], joined(", ", [column_words(name), place])])
        own, make = f"{column_key(name)}/{check}/{site.name}", partial(made, name, check, site.name)
        yield Item(own, "figure", caption, make, is_drafted, reading=reading)
    for name, (check, (kind, title)) in product(dict.fromkeys([*key, *asked]), _KINDS.items()):
        is_ticked = is_drafted and check in _READINGS and name in drawn and len(sites) == 1
        caption, make = joined(": ", [title, column_words(name)]), partial(made, name, check)
        reading = _READINGS.get(check, "")
        yield Item(f"{column_key(name)}/{check}", kind, caption, make, is_ticked, reading=reading)


def _sites_of(survey: Survey, in_round: str | None) -> list[Site]:
    name = str(survey.design.round)
    return [s for s in sites_of(survey) if in_round in (None, ALL_ROUNDS, s.labels.get(name))]


def _first_rows(survey: Survey, results: list[Result]) -> dict[str, tuple[Bootstrapped, Row]]:
    """For each column of answers, how its share was first estimated. A round's come first."""
    asked: dict[str, tuple[Bootstrapped, Row]] = {}
    for result in sorted(results, key=lambda each: not each.analysis.in_round):
        if isinstance(result.analysis, Bootstrapped):
            for row in result.rows:
                if row.of and row.scale == "share" and survey.column(row.of).has_categories:
                    asked.setdefault(row.of, (result.analysis, row))
    return asked


def _signs(survey: Survey, requests: list[Request]) -> Sheet:
    """Each indicator over its sites, in the round that it was estimated in."""
    found, sites = finish(overview(survey, requests)), sites_of(survey)
    sheet = found.sheet
    places = {(each.request, each.site): at for at, each in enumerate(found.verdicts) if each.count}
    rows: list[list[Cell]] = []
    sources: list[int | None] = []  # each row's place in the overview
    for request in requests:
        own = [
            (site, places[request, site.name]) for site in sites if (request, site.name) in places
        ]
        if len(own) > 1:
            rows.append([sheet.rows[own[0][1]][0], *[None] * (len(sheet.header) - sheet.naming)])
            sources.append(None)
        for site, at in own:
            name = site_words(site, survey, not request.in_round)
            rows.append(
                [name if len(own) > 1 else sheet.rows[at][0], *sheet.rows[at][sheet.naming :]]
            )
            sources.append(at)
    return Sheet(
        sheet.title,
        [sheet.header[0], *sheet.header[sheet.naming :]],
        rows,
        [_HOMOPHILY],
        people=[0 if at is None else sheet.people[at] for at in sources],
        groups=[() if at is None else sheet.groups[at] for at in sources],
        indented=[line for line, at in enumerate(sources) if at is not None and None in sources],
    )
