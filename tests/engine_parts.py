"""Reach inside an analysis, for tests of one piece of it."""

from treestrap.api import open_study
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.request import Analysis


def part_of(data, statistic, **options):
    study, table = open_study(data, options)
    return Estimator(study.prepare(table), Analysis.parse(statistic=statistic, **options))


def codes(result):
    return {message.code for message in result.messages}
