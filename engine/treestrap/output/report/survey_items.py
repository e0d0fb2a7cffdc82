"""What a report offers for a survey with links: its recruitment, and checks of its estimates."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from treestrap.analyses.base import Result
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.indicator_lines import answer_label
from treestrap.core.figure import Figure
from treestrap.core.messages import note
from treestrap.core.sheet import Cell, Sheet
from treestrap.core.text import column_words, few, joined, tr
from treestrap.core.work import finish
from treestrap.data.formulas.domain import among_words
from treestrap.data.rounds import ALL_ROUNDS
from treestrap.data.sites import Site, sites_of
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.diagnostics.indicator import Indicator
from treestrap.methods.request import Request
from treestrap.output.figures.checks import indicator_checks, recruitment_checks
from treestrap.output.figures.trees import map_sites, map_trees, people_by_site, tree_figure
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.report.check_figures import MOST_SITES, bottlenecks, convergence_of_sites
from treestrap.output.report.items import Item, Kind
from treestrap.output.report.recruitment import recruitment_sheet, seeds_lines, seeds_sheet
from treestrap.output.report.sample import about_trees
from treestrap.output.report.scope import main_round, site_words
from treestrap.output.tables.overview import Verdict, overview
from treestrap.output.tables.trees import tree_sheet
from treestrap.output.writers.document import CHECKS, Section
from treestrap.study.diagnosed import request_like
from treestrap.study.drafting import all_of
from treestrap.study.report_plan import column_key
from treestrap.study.study import Study

TREES = "trees/figure"
_MOST_DRAWN = 2  # a draft draws the checks of so many key indicators; the others are on offer
_MOST_SITES_DRAWN = 4
_ASPECT, _TREES_HEIGHT = 1.45, 12.5  # centimetres at most, which leaves room for the table
_OFFERED: dict[str, tuple[Kind, str]] = {
    "drift": ("figure", tr("Drift from the seeds")),
    "transitions": ("table", tr("Who recruits whom")),
}
_CONVERGENCE = tr("The estimate as people joined. A line that levels off has settled.")
_BOTTLENECKS = tr(
    "Each line is the estimate within one recruitment tree. Lines that end close agree."
)
_IN_STEPS = tr("To protect people, each step adds several respondents.")
_HOMOPHILY = note(
    "reader",
    "Homophily is how often people recruited others with their own answer, where 1 is chance.",
)


def about_recruitment(
    study: Study, export_filter: ExportFilter, results: list[Result]
) -> Iterator[Item]:
    whole, colour = export_filter.survey, export_filter.plan.colour_trees_by
    survey, _ = main_round(whole, study.analyses)
    if not (whole.forest and survey.forest):
        return
    colour = colour if colour in survey.names and not export_filter.identifies(colour) else None
    name = tr("Recruitment trees")
    if colour:
        name = tr("Recruitment trees by {colour}", colour=column_words(colour))
    is_drafted, table = study.report.drafted is not None, partial(recruitment_sheet, survey)
    said = [joined(" ", about_trees(survey))] if is_drafted else []
    yield Item("recruitment", "heading", tr("Recruitment"), partial(Section, "", said), level=2)
    yield Item("recruitment/table", "table", tr("Seeds, recruits and waves"), table, is_drafted)
    yield Item(TREES, "figure", name, partial(_trees, survey, colour))
    if any(seeds_lines(results, study.key_indicators)):
        caption = tr("Key indicators among the seeds and among their recruits")
        seeds = partial(seeds_sheet, whole, results, study.key_indicators)
        are_enough = survey.seed_count >= 2 * export_filter.fewest
        yield Item(
            "recruitment/characteristics", "table", caption, seeds, is_drafted and are_enough
        )
    # Of every round, since what may be told is reckoned over the whole survey.
    sheet = partial(tree_sheet, whole, colour)
    yield Item("trees/table", "table", tr("Size and depth of each tree"), sheet, included=False)
    for check in recruitment_checks(survey):
        make = partial(check.make, None)
        yield Item(f"recruitment/{check.key}", "figure", check.title, make, included=False)


def _trees(survey: Survey, colour: str | None) -> Figure:
    sites = people_by_site(survey)
    places = map_sites(survey, sites, _ASPECT) if len(sites) > 1 else map_trees(survey)
    return replace(tree_figure(survey, places, colour), height=_TREES_HEIGHT)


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

    def request(name: str) -> Request:
        analysis, row = asked[name]
        among = all_of(row.about.among) or None
        level = row.about.outcome.level if row.about.outcome else None
        return request_like(analysis, survey, name, level).changed(
            among=among, in_round=analysis.in_round
        )

    def made(name: str, check: str) -> Sheet | Figure:
        checks = {each.key: each for each in indicator_checks(Indicator(survey, request(name)))}
        return checks[check].make(export_filter.ledger)

    def table() -> Sheet:
        return _signs(survey, list(map(request, key or asked)))

    if asked:
        yield Item(CHECKS, "heading", tr("Appendix: checks of the sample"))
        yield Item(
            "diagnostics/table", "table", tr("Signs of trouble in recruitment"), table, is_drafted
        )
    for name in dict.fromkeys([*key, *asked]):
        in_round, is_ticked = asked[name][0].in_round, is_drafted and name in drawn
        sites = {site_words(s, survey, not in_round): s for s in _sites_of(survey, in_round)}
        own = _Checks(export_filter, name, partial(request, name), sites)
        yield from own.convergence(is_ticked)
        if name in key or len(sites) == 1:
            is_first = name in drawn[:1] and len(sites) <= _MOST_SITES_DRAWN
            yield from own.bottlenecks(is_ticked and (is_first or len(sites) == 1))
        for check, (kind, title) in _OFFERED.items():
            caption, make = joined(": ", [title, column_words(name)]), partial(made, name, check)
            yield Item(f"{column_key(name)}/{check}", kind, caption, make, included=False)


@dataclass(frozen=True)
class _Checks:
    """The figures of one indicator."""

    export_filter: ExportFilter
    name: str
    request: Callable[[], Request]
    sites: dict[str, Site]  # by what a reader calls them

    def convergence(self, is_ticked: bool) -> Iterator[Item]:
        def make(places: list[str]) -> Figure:
            indicators = {place: self._indicator(place) for place in places}
            return convergence_of_sites(indicators, self.export_filter.ledger)

        for start in range(0, len(self.sites), MOST_SITES):
            places = list(self.sites)[start : start + MOST_SITES]
            caption = tr("Convergence of “{name}”", name=column_words(self.name))
            if len(self.sites) > 1:
                caption = tr("{what} in {sites}", what=caption, sites=few(places, MOST_SITES))
            key = f"{column_key(self.name)}/convergence{start or ''}"
            yield self._item(key, caption, partial(make, places), is_ticked, _CONVERGENCE)

    def bottlenecks(self, is_ticked: bool) -> Iterator[Item]:
        def make(place: str) -> Figure:
            return bottlenecks(self._indicator(place), self.export_filter.ledger)

        for place, site in self.sites.items():
            key = f"{column_key(self.name)}/bottleneck"
            caption = tr("Bottleneck plot of “{name}”", name=column_words(self.name))
            if len(self.sites) > 1:
                key = f"{key}/{site.name}"
                caption = tr("{what} in {sites}", what=caption, sites=place)
            yield self._item(key, caption, partial(make, place), is_ticked, _BOTTLENECKS)

    def _indicator(self, place: str) -> Indicator:
        return Indicator(self.export_filter.survey, self.request(), self.sites[place].name)

    def _item(
        self, key: str, caption: str, make: Callable[[], Figure], is_ticked: bool, reading: str
    ) -> Item:
        reading = joined(" ", [reading, _IN_STEPS if self.export_filter.fewest else ""])
        return Item(key, "figure", caption, make, is_ticked, reading=reading)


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
            rows.append(
                [_label(found.verdicts[own[0][1]]), *[None] * (len(sheet.header) - sheet.naming)]
            )
            sources.append(None)
        for site, at in own:
            name = site_words(site, survey, not request.in_round)
            rows.append(
                [
                    name if len(own) > 1 else _label(found.verdicts[at]),
                    *sheet.rows[at][sheet.naming :],
                ]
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


def _label(verdict: Verdict) -> str:
    """As the report's other tables have it."""
    assert verdict.indicator
    among = verdict.request.among
    return joined(", ", [answer_label(verdict.indicator.factor), among and among_words(among)])
