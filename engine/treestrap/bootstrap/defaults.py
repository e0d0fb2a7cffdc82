"""The methods used when the user picks none."""

from treestrap.analysis import Analysis
from treestrap.schemes.base import Scheme
from treestrap.schemes.independent import Independent
from treestrap.statistics.base import Statistic
from treestrap.statistics.sample import Sample
from treestrap.survey import Survey


def default_scheme(survey: Survey, analysis: Analysis) -> str:
    if analysis.cluster:
        return "cluster"
    return "subtrees" if survey.forest else "iid"


def default_interval(sample: Sample, statistic: Statistic, scheme: Scheme) -> str:
    if scheme.published_interval:
        return scheme.published_interval
    return "adjusted" if sample.survey.forest and isinstance(scheme, Independent) else "percentile"
