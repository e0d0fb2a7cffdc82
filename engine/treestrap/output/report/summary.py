"""A report's first page: who took part, and each key indicator in a sentence."""

from collections.abc import Iterator
from datetime import date, timedelta

import numpy as np

from treestrap.analyses.base import Result
from treestrap.analyses.results import sentence
from treestrap.analyses.shared.indicator_parts import OfIndicators
from treestrap.analyses.shared.wording import Facts
from treestrap.core.text import date_words, joined, tr, tr_count
from treestrap.data.survey import Survey
from treestrap.output.privacy.export_filter import ExportFilter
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
    findings = [said for _, said in sorted(placed, key=lambda each: each[0])]
    wholes = [
        sentence(result)
        for result in results
        if (result.analysis.statistic == "cascade" or result.analysis.topic == "size")
        and not export_filter.withheld(result)[result.headline]
    ]
    texts = [joined(" ", _who(survey)), *findings[:_MOST_INDICATORS], *wholes]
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


def _of_each(result: Result, names: tuple[str, ...]) -> Iterator[tuple[int, str]]:
    """The indicators that one number sums up, each with its place among the key indicators."""
    assert isinstance(result.analysis, OfIndicators)
    for line in result.analysis.lines(result):
        if line.under or () not in line.rows:
            continue
        facts = Facts(result, result.rows[line.rows[()]])
        if facts.value and (not names or facts.row.of in names):
            said = tr(
                "{indicator}: {estimate} {interval}.",
                indicator=line.label,
                estimate=facts.value,
                interval=facts.interval,
            )
            yield names.index(str(facts.row.of)) if names else 0, said
