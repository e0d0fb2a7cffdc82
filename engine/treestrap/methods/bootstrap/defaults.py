"""The methods used when the user picks none. docs/coverage.md has the measurements behind them."""

from treestrap.methods.resampling.base import Scheme
from treestrap.methods.resampling.blocks import Circular
from treestrap.methods.resampling.independent import Independent, Rows
from treestrap.methods.resampling.subtrees import effective_number
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.groups import Grouped
from treestrap.methods.statistics.quantile import Quantile
from treestrap.methods.statistics.sample import Sample

# From this many people in every group, the plainest and quickest interval does as well as any.
_MANY_ROWS = 5_000
_MANY_VARYING = 500  # rows' worth of variance; of a rare event, about the number of cases


def default_scheme(sample: Sample) -> str:
    if sample.sampling.cluster:
        return "cluster"
    return "subtrees" if sample.survey.forest else "iid"


def default_interval(sample: Sample, statistic: Statistic, scheme: Scheme) -> str:
    if not isinstance(scheme, Independent | Circular):
        return scheme.published_interval or "percentile"
    if scheme.follows_links:
        return "adjusted"
    terms = statistic.terms
    if terms[0].is_counted:
        return "score"
    if not isinstance(scheme, Rows):
        return "t"
    fewest = min(min(term.kish, term.fewest or term.kish) for term in terms)
    if "product" in sample.request.traits and not (sample.is_weighted or scheme.is_rescaled):
        return "percentile"
    if any(term.link for term in terms):
        return "t"
    if fewest < _MANY_ROWS:
        return "studentized" if "spread" in sample.request.traits else "t"
    return "percentile" if _is_regular(statistic) and not scheme.is_rescaled else "t"


def _is_regular(statistic: Statistic) -> bool:
    """However many the rows, rare events, long tails and a quantile's ties mislead percentiles."""
    if isinstance(statistic, Grouped):
        return all(map(_is_regular, statistic.members))
    if isinstance(statistic, Quantile):
        return False
    squares = statistic.series() ** 2
    return bool(squares.any()) and effective_number(squares) >= _MANY_VARYING
