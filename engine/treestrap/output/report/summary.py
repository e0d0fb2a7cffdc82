"""A report's first page: who took part, and each key indicator in a sentence."""

from collections.abc import Iterator
from datetime import date, timedelta

import numpy as np

from treestrap.analyses.base import Result
from treestrap.analyses.results import sentence
from treestrap.analyses.shared.indicator_words import findings
from treestrap.core.text import capitalised, date_words, few, joined, tr, tr_count
from treestrap.data.formulas.domain import among_words
from treestrap.data.survey import Survey
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.report.sample import MOST_SITES, site_names
from treestrap.output.report.scope import main_round
from treestrap.output.writers.document import ListItem, Section
from treestrap.study.report_plan import analysis_key
from treestrap.study.study import Study

_MOST_INDICATORS = 12
_EPOCH = date(1970, 1, 1)


def summary_section(study: Study, export_filter: ExportFilter, results: list[Result]) -> Section:
    survey, _ = main_round(export_filter.survey, study.analyses)
    drafted = study.report.drafted or ()
    tables = [each for each in results if each.analysis.statistic == "indicators"]
    own = [each for each in tables if analysis_key(each.analysis) in drafted] or tables
    placed = [each for result in own for each in _of_each(result, study.key_indicators)]
    told = [said for _, said in sorted(placed, key=lambda each: each[0])]
    wholes = [
        sentence(result)
        for result in sorted(results, key=lambda each: each.analysis.statistic == "trend")
        if (result.analysis.statistic in ("cascade", "trend") or result.analysis.topic == "size")
        and not export_filter.withheld(result)[result.headline]
    ]
    words = export_filter.text
    opening = joined(" ", [*_who(survey), tr("The main findings are:") if told else ""])
    listed = [ListItem(words(each)) for each in told[:_MOST_INDICATORS]]
    return Section(tr("Summary"), [words(opening), *listed, *map(words, wholes)])


def _who(survey: Survey) -> Iterator[str]:
    count, design, sites = int(survey.included.sum()), survey.design, site_names(survey)
    if survey.forest:
        yield tr_count(
            "This report presents a respondent-driven survey of {count} person.",
            "This report presents a respondent-driven survey of {count} people.",
            count,
        )
    elif design.noun and not design.counts:
        yield tr("This report presents a survey of {count} {noun}.", count=count, noun=design.noun)
    elif not design.counts:
        yield tr_count(
            "This report presents a survey with {count} record.",
            "This report presents a survey with {count} records.",
            count,
        )
    period = _period(survey)
    if sites and period:
        places = few(sites, MOST_SITES)
        yield tr("Fieldwork took place in {sites} {period}.", sites=places, period=period)
    elif sites:
        yield tr("Fieldwork took place in {sites}.", sites=few(sites, MOST_SITES))
    elif period:
        yield tr("Fieldwork took place {period}.", period=period)


def _period(survey: Survey) -> str:
    design = survey.design
    if design.date and survey.column(design.date).kind == "date":
        days = survey.column(design.date).numbers[survey.included]
        if len(known := days[np.isfinite(days)]):
            # To the month, so that no one's day is told.
            first, last = (
                date_words(_EPOCH + timedelta(int(day)), "yMMMM")
                for day in (known.min(), known.max())
            )
            if first == last:
                return tr("in {month}", month=first)
            return tr("between {first} and {last}", first=first, last=last)
    return ""


def _of_each(result: Result, names: tuple[str, ...]) -> Iterator[tuple[int, str]]:
    """The findings, each with its place among the key indicators."""
    whom = result.analysis.among and capitalised(among_words(result.analysis.among))
    for column, _, words, _ in findings(result):
        if not names or column in names:
            yield names.index(column) if names else 0, joined(": ", [whom, words])
