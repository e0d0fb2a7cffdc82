"""The indicator table: many columns, overall and in each breakdown."""

from functools import partial

from treestrap.analyses.shared.composite import plain, those_that_work
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.plan import Plan, each_choice
from treestrap.methods.request import Analysis


def indicator_table(survey: Survey, analysis: Analysis) -> Plan:
    for name in (*analysis.indicators, *analysis.breakdowns):
        survey.column(name)  # a wrong name is a wrong call, not a fault of one row

    def part(own: Analysis, by: str | None) -> Estimator:
        return Estimator(survey, own.changed(by=by), by or "All")

    return those_that_work(
        (f"“{name}” by “{by}”" if by else f"“{name}”", partial(part, own, by))
        for name in dict.fromkeys(analysis.indicators)
        for own in each_choice(survey, plain(survey, analysis, name))
        for by in dict.fromkeys([None, *analysis.breakdowns])
        if by != name
    )
