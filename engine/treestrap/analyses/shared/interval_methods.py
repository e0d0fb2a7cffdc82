"""The published methods behind a result's limits, as a methods section cites them."""

from collections.abc import Iterator

from treestrap.analyses.base import Result
from treestrap.core.text import tr
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.catalogue import DESIGN_BASED
from treestrap.methods.catalogue.references import CITED

_SERIES = ("moving", "circular", "stationary")


def described(result: Result, is_quantile: bool) -> Iterator[str]:
    alike = {
        (r.resample, r.interval, r.scale, bool(r.fewest)): r
        for r in result.rows
        if r.estimate is not None
    }
    for row in alike.values():
        yield from _sentences(row, is_quantile)


def _sentences(row: Row, is_quantile: bool) -> Iterator[str]:
    if row.resample == "cluster":
        yield tr(
            "Clusters were resampled within any strata, with rescaling ({rao_wu}).",
            rao_wu=CITED["rao_wu"].cited,
        )
    if row.interval not in DESIGN_BASED:
        return
    if row.interval == "woodruff" or (row.interval == "adjusted" and is_quantile):
        yield tr(
            "A quantile’s limits are those of the share below it, as values ({woodruff}).",
            woodruff=CITED["woodruff"].cited,
        )
    if row.interval == "adjusted":
        return
    if row.scale == "share" and row.interval == "score":
        yield tr(
            "Proportions have score limits ({wilson}) at the effective sample size.",
            wilson=CITED["wilson"].cited,
        )
    elif row.scale == "share-gap" and row.interval == "score":
        yield tr(
            "A difference of proportions joins the two groups’ score limits ({newcombe}).",
            newcombe=CITED["newcombe"].cited,
        )
    elif row.interval != "t" and row.fewest:
        yield tr(
            "A comparison joins the two groups’ limits ({zou_donner}).",
            zou_donner=CITED["zou_donner"].cited,
        )
    elif row.interval == "t":
        yield tr(
            "Limits by Student’s t are the estimate ± t bootstrap standard errors ({efron}), on "
            "the log scale for a positive ratio and on Fisher’s scale for a correlation. For a "
            "mean, the limit on the side of a long tail is corrected for skew ({hall_expansion}; "
            "with fewer than 100 records, {hall}).",
            efron=CITED["efron"].cited,
            hall_expansion=CITED["hall_expansion"].cited,
            hall=CITED["hall"].cited,
        )
    if row.resample == "cluster":
        yield tr(
            "With clusters, t has the clusters less the strata as its degrees of freedom "
            "({korn_graubard}), and the variance is the cluster jackknife’s where that is larger "
            "({mackinnon}).",
            korn_graubard=CITED["korn_graubard"].cited,
            mackinnon=CITED["mackinnon"].cited,
        )
    elif row.resample in _SERIES:
        yield tr(
            "For time series, the variance and degrees of freedom are the equal-weighted cosine "
            "estimator’s ({lazarus}), after prewhitening ({andrews_monahan}).",
            lazarus=CITED["lazarus"].cited,
            andrews_monahan=CITED["andrews_monahan"].cited,
        )
    elif row.interval != "score":
        yield tr(
            "With independent records, t has effective degrees of freedom ({satterthwaite}).",
            satterthwaite=CITED["satterthwaite"].cited,
        )
