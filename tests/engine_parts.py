"""Reach inside an analysis, for tests of one piece of it."""

from treestrap.analyses.catalogue import analysis_of
from treestrap.analyses.results import charts_of
from treestrap.scripting.opening import open_study


def part_of(data, statistic, **options):
    study, table = open_study(data, options)
    return analysis_of(statistic, **options).plan(study.prepare(table)).parts[0]


def codes(result):
    return {message.code for message in result.messages}


def figures_for(result, survey=None, index=None):
    """The function that makes each of a result's figures."""
    return {key: chart.make for key, chart in charts_of(result, survey, index).items()}


def as_other(analysis, statistic, **changes):
    """Another analysis with the same options."""
    return analysis_of(statistic, **dict(analysis) | changes)
