"""The methods used when the user picks none. docs/coverage.md has the measurements behind them."""

from treestrap.analysis import Analysis
from treestrap.schemes.base import Scheme
from treestrap.schemes.independent import Independent, Rows
from treestrap.statistics.base import Statistic
from treestrap.statistics.sample import Sample
from treestrap.survey import Survey

# From this many people in every group, the plainest and quickest interval does as well as any.
_MANY_ROWS = 5_000


def default_scheme(survey: Survey, analysis: Analysis) -> str:
    if analysis.cluster:
        return "cluster"
    return "subtrees" if survey.forest else "iid"


def default_interval(sample: Sample, statistic: Statistic, scheme: Scheme) -> str:
    if not isinstance(scheme, Independent):
        return scheme.published_interval or "percentile"
    if not isinstance(scheme, Rows):
        return "adjusted"
    terms = statistic.terms
    if all(term.scale in ("share", "share-gap") for term in terms):
        return "score"
    fewest = min(min(term.kish, term.fewest or term.kish) for term in terms)
    if terms[0].scale != "share" and fewest >= _MANY_ROWS:
        return "percentile"
    return "studentized" if sample.analysis.statistic == "sd" else "adjusted"
