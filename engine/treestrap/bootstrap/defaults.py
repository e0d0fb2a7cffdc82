"""The methods used when the user picks none."""

from treestrap.analysis import Analysis
from treestrap.schemes.base import Scheme
from treestrap.statistics.base import Statistic
from treestrap.statistics.sample import Sample
from treestrap.survey import Survey


def default_scheme(survey: Survey, analysis: Analysis) -> str:
    if analysis.cluster:
        return "cluster"
    return "trees" if survey.forest else "iid"


def default_interval(sample: Sample, statistic: Statistic, scheme: Scheme) -> str:
    return scheme.published_interval or "percentile"
