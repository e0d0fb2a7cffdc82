"""Everything that a report could hold, in the order and with the words that the user chose."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from treestrap.analyses.base import Outcomes, Result
from treestrap.analyses.results import decision, result_sheet, sentence
from treestrap.analyses.shared.bootstrapped import DISTRIBUTION, SETTLING
from treestrap.analyses.shared.indicator_parts import OfIndicators
from treestrap.analyses.shared.indicator_words import table_words
from treestrap.core.messages import Message
from treestrap.core.text import in_english, joined, tr
from treestrap.output.privacy.discretion import NAMES_PEOPLE
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.report.captions import Naming
from treestrap.output.report.items import Item, arranged
from treestrap.output.report.methods import methods_section
from treestrap.output.report.preparation import preparation_section
from treestrap.output.report.summary import summary_section
from treestrap.output.report.survey_items import about_diagnostics, about_recruitment
from treestrap.output.writers.document import Section
from treestrap.study.display import Entry
from treestrap.study.report_plan import analysis_key
from treestrap.study.study import Study

METHODS, REFERENCES = "methods", "references"
_MOST_ROWS_DRAWN = 60  # more would be too small to read on a page, so their figure starts unticked
_OF_THE_BOOTSTRAP = (DISTRIBUTION, SETTLING)
_ONLY_AUTHORS_KNOW = tr(
    "STROBE-RDS also asks for formative research, eligibility, how the seeds were chosen, coupons "
    "and incentives. Write them here."
)
# In a drafted report, the sections of analyses that have no group, after those of the themes.
_KEY, _SIZE, _FURTHER = tr("Key indicators"), tr("Population size"), tr("Further results")
_BY_STATISTIC = {"cascade": tr("Cascade"), "risk-factors": tr("Associated factors")}
_BY_STATISTIC |= dict.fromkeys(("trend", "change"), tr("Trends"))
_CLOSING: list[str] = [*dict.fromkeys(_BY_STATISTIC.values()), _SIZE, _FURTHER]


def list_items(study: Study, export_filter: ExportFilter, outcomes: Outcomes) -> list[Item]:
    """Quick, since nothing is made yet."""
    shown = [each for each in study.analyses if not export_filter.names_people(each)]
    results = [export_filter.result(r) for a in shown if isinstance(r := outcomes.get(a), Result)]
    outcomes = {**outcomes, **{each.analysis: each for each in results}}
    is_drafted = study.report.drafted is not None
    summary = partial(summary_section, study, export_filter, results)
    methods = partial(methods_section, study, export_filter, results)
    preparation = partial(preparation_section, study, export_filter, results)
    hint = _ONLY_AUTHORS_KNOW if export_filter.survey.forest else ""
    offered = [
        Item("summary", "heading", tr("Summary"), summary, included=is_drafted),
        Item("introduction", "heading", tr("Introduction")),
        Item(METHODS, "heading", tr("Methods"), methods, hint=hint),
        Item("results", "heading", tr("Results")),
        *about_recruitment(study, export_filter, results),
        *_about_analyses(study, export_filter, outcomes),
        Item("discussion", "heading", tr("Discussion"), stays_empty=is_drafted),
        Item(REFERENCES, "heading", tr("References")),
        *about_diagnostics(study, export_filter, results),
        Item("preparation", "heading", tr("Appendix: preparation of the data"), preparation),
    ]
    return arranged(offered, study.report)


def lead_of(result: Result, export_filter: ExportFilter) -> str:
    if export_filter.withheld(result)[result.headline]:
        return ""
    said = table_words(result) if result.analysis.statistic == "indicators" else sentence(result)
    return export_filter.text(joined(" ", [said, decision(result)]))


def _about_analyses(
    study: Study, export_filter: ExportFilter, outcomes: Outcomes
) -> Iterator[Item]:
    """Each group is a section. Without any group, the results need no heading of their own."""
    seen: Counter[str] = Counter()
    # By their English words, so that the language cannot join two sections or move one.
    sections: dict[str, tuple[str, list[Item]]] = {}
    for entry in study.entries:
        asked = analysis_key(entry.analysis)
        seen[asked] += 1
        section = _section_of(entry, study)
        naming = Naming(entry, study, section)
        result = outcomes.get(entry.analysis)
        items = _about(entry, f"{asked}/{seen[asked]}", naming.name, export_filter, result)
        _, own = sections.setdefault(in_english(section), (section, []))
        own += (replace(item, retitled=partial(naming.of_figure, item)) for item in items)
    if "" in sections:
        usual = _FURTHER if len(sections) > 1 else tr("Estimates")
        _, own = sections.setdefault(in_english(usual), (usual, []))
        own += sections.pop("")[1]
    closing = list(map(in_english, _CLOSING))
    for key in sorted(sections, key=lambda each: closing.index(each) if each in closing else -1):
        heading, own = sections[key]
        if len(sections) > 1 or export_filter.survey.forest or key != "Estimates":
            yield Item(f"group/{key}", "heading", heading, level=2)
        yield from own


def _section_of(entry: Entry, study: Study) -> str:
    analysis, drafted = entry.analysis, study.report.drafted
    if entry.display.group or drafted is None:
        return entry.display.group
    if analysis.topic == "size":
        return _SIZE
    return _BY_STATISTIC.get(analysis.statistic, _KEY if analysis_key(analysis) in drafted else "")


def _about(
    entry: Entry, key: str, name: str, export_filter: ExportFilter, result: Result | Message | None
) -> Iterator[Item]:
    if export_filter.names_people(entry.analysis):
        name = tr("A withheld analysis")
        yield Item(f"{key}/table", "text", name, partial(_saying, name, NAMES_PEOPLE.text))
    elif isinstance(result, Message):
        none = partial(_saying, name, tr("These data give no result for this analysis."))
        yield Item(f"{key}/table", "text", name, none, hint=result.text)
    elif result:
        yield Item(f"{key}/table", "table", name, partial(result_sheet, result), result=result)
        if any(row.estimate is not None for row in result.rows):
            yield from _figures(entry, key, name, export_filter, result)


def _figures(
    entry: Entry, key: str, name: str, export_filter: ExportFilter, result: Result
) -> Iterator[Item]:
    """The first is ticked, with its table, if it draws the estimates or the user chose it."""
    # Given the survey, a figure may draw each person's own point.
    survey = None if export_filter.fewest else export_filter.survey
    charts = entry.display.charts(result, survey, export_filter.style)
    left_out = (pick.key for pick in export_filter.plan.picks if not pick.included)
    # The chart of a table of indicators keeps to what fits a page.
    fits = len(result.rows) <= _MOST_ROWS_DRAWN or isinstance(result.analysis, OfIndicators)
    fits = fits and f"{key}/table" not in left_out
    for at, (kind, chart) in enumerate(charts.items()):
        is_first = at == 0 and (kind not in _OF_THE_BOOTSTRAP or kind == entry.display.chart)
        caption = name if is_first else joined(". ", [chart.label, name])
        yield Item(f"{key}/{kind}", "figure", caption, chart.make, is_first and fits, result=result)


def _saying(name: str, said: str) -> Section:
    return Section("", [tr("{place}: {said}", place=name, said=said)])
