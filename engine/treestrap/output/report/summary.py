"""A report's first page: who took part, and each key indicator in a sentence."""

from collections.abc import Iterator
from datetime import date, timedelta

import numpy as np

from treestrap.analyses.base import Result
from treestrap.analyses.results import sentence
from treestrap.analyses.shared.trend_table import courses
from treestrap.analyses.trend import Trend
from treestrap.core.text import capitalised, date_words, joined, tr, tr_count
from treestrap.data.formulas.domain import among_words
from treestrap.data.survey import Survey
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.report.indicator_words import findings
from treestrap.output.report.sample import about_sites
from treestrap.output.report.scope import main_round
from treestrap.output.writers.document import Section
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
        for result in results
        if (result.analysis.statistic == "cascade" or result.analysis.topic == "size")
        and not export_filter.withheld(result)[result.headline]
    ]
    trends = [said for result in results if (said := _over_the_rounds(result))]
    texts = [joined(" ", _who(survey)), *told[:_MOST_INDICATORS], *wholes, *trends]
    return Section(tr("Summary"), [export_filter.text(text) for text in texts])


def _who(survey: Survey) -> Iterator[str]:
    count, design = int(survey.included.sum()), survey.design
    if survey.forest:
        yield tr_count(
            "This respondent-driven survey covers {count} person.",
            "This respondent-driven survey covers {count} people.",
            count,
        )
    elif not design.counts:
        yield tr("This report covers {count} {noun}.", count=count, noun=survey.noun)
    if design.date and survey.column(design.date).kind == "date":
        days = survey.column(design.date).numbers[survey.included]
        if len(known := days[np.isfinite(days)]):
            # To the month, so that no one's day is told.
            first, last = (
                date_words(_EPOCH + timedelta(int(day)), "yMMMM")
                for day in (known.min(), known.max())
            )
            if first == last:
                yield tr("They took part in {month}.", month=first)
            else:
                yield tr("They took part from {first} to {last}.", first=first, last=last)
    yield from about_sites(survey)


def _of_each(result: Result, names: tuple[str, ...]) -> Iterator[tuple[int, str]]:
    """The findings, each with its place among the key indicators."""
    whom = result.analysis.among and capitalised(among_words(result.analysis.among))
    for column, _, words, _ in findings(result):
        if not names or column in names:
            yield names.index(column) if names else 0, joined(": ", [whom, words])


def _over_the_rounds(result: Result) -> str:
    if not isinstance(result.analysis, Trend) or result.analysis.among:
        return ""
    return courses(result, result.analysis.lines(result))
