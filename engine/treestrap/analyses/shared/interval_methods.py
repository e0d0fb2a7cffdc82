"""The published methods behind a result's limits, as a methods section cites them."""

from collections.abc import Iterator

from treestrap.methods.bootstrap.row import Result, Row
from treestrap.methods.catalogue import DESIGN_BASED
from treestrap.methods.catalogue.references import CITED

_SERIES = ("moving", "circular", "stationary")


def described(result: Result) -> Iterator[str]:
    short = {name: reference.short for name, reference in CITED.items()}
    is_quantile = result.analysis.statistic in ("median", "quantile")
    for row in result.rows:
        if row.estimate is not None:
            yield from (text.format(**short) for text in _sentences(row, is_quantile))


def _sentences(row: Row, is_quantile: bool) -> Iterator[str]:
    if row.resample == "cluster":
        yield "Clusters were resampled within any strata, with rescaling ({rao_wu})."
    if row.p_value is not None:
        yield "Association was tested with a second-order correction ({rao_scott})."
    if row.interval not in DESIGN_BASED:
        return
    if row.interval == "woodruff" or (row.interval == "adjusted" and is_quantile):
        yield "A quantile’s limits are those of the share below it, as values ({woodruff})."
    if row.interval == "adjusted":
        return
    if row.scale == "share":
        yield "Proportions have score limits ({wilson}) at the effective sample size."
    elif row.scale == "share-gap":
        yield "A difference of proportions joins the two groups’ score limits ({newcombe})."
    elif row.interval != "t" and row.fewest:
        yield "A comparison joins the two groups’ limits ({zou_donner})."
    elif row.interval == "t":
        yield (
            "Limits by Student’s t are the estimate ± t bootstrap standard errors ({efron}), on "
            "the log scale for a positive ratio and on Fisher’s scale for a correlation. For a "
            "mean, the limit on the side of a long tail is corrected for skew ({hall_expansion}; "
            "with fewer than 100 records, {hall})."
        )
    if row.resample == "cluster":
        yield (
            "With clusters, t has the clusters less the strata as its degrees of freedom "
            "({korn_graubard}), and the variance is the cluster jackknife’s where that is larger "
            "({mackinnon})."
        )
    elif row.resample in _SERIES:
        yield (
            "For time series, the variance and degrees of freedom are the equal-weighted cosine "
            "estimator’s ({lazarus}), after prewhitening ({andrews_monahan})."
        )
    elif row.interval != "score":
        yield "With independent records, t has effective degrees of freedom ({satterthwaite})."
