"""Reach inside an analysis, for tests of one piece of it."""

from treestrap.analysis import Analysis
from treestrap.api import open_study
from treestrap.bootstrap.part import Part


def part_of(data, statistic, **options):
    study, table = open_study(data, options)
    return Part(study.prepare(table), Analysis.parse(statistic=statistic, **options))


def codes(result):
    return {message.code for message in result.messages}
