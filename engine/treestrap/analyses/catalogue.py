"""Every analysis. The window, the command line, Python and projects all go by this list."""

from pkgutil import resolve_name
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from treestrap.analyses.base import Analysis
from treestrap.core.messages import InputError
from treestrap.core.text import tr
from treestrap.methods.catalogue.entries import find

_LISTED = (
    "proportion:Proportion",
    "mean:Mean",
    "median:Median",
    "quantile:AnyQuantile",
    "sd:StandardDeviation",
    "ratio:Ratio",
    "trimmed_mean:TrimmedMean",
    "geometric_mean:GeometricMean",
    "iqr:InterquartileRange",
    "gini:Gini",
    "total:Total",
    "formula:Formula",
    "difference:Difference",
    "experiment:Experiment",
    "means:TwoMeans",
    "correlation:Correlation",
    "spearman:RankCorrelation",
    "curve:Curve",
    "linear:Linear",
    "poisson:Poisson",
    "logistic:Logistic",
    "r_squared:RSquared",
    "adjusted_shares:Adjusted",
    "mediation:Mediation",
    "accuracy:Accuracy",
    "auc:Auc",
    "auc_difference:AucDifference",
    "kappa:Kappa",
    "bland_altman:BlandAltman",
    "alpha:Alpha",
    "indicators:IndicatorTable",
    "cascade:Cascade",
    "risk_factors:RiskFactors",
    "trend:Trend",
    "two_way:TwoWay",
    "change:Change",
    "size.ss_pse:SsPse",
    "multiplier:Multiplier",
    "size.recapture:Recapture",
    "size.consensus:Consensus",
    "compare_methods:CompareMethods",
    "sensitivity:Sensitivity",
)
ANALYSES: dict[str, type[Analysis]] = {
    kind.statistic: kind for kind in (resolve_name(f"treestrap.analyses.{at}") for at in _LISTED)
}
_FIELDS = {name: spec for kind in ANALYSES.values() for name, spec in kind.model_fields.items()}


def analysis_of(statistic: str, **options: Any) -> Analysis:
    """Raises InputError for an option that is wrong, or that only other analyses have."""
    kind = find(ANALYSES, statistic, tr("the statistic"))
    for name, value in list(options.items()):
        is_foreign = name in _FIELDS and name not in kind.model_fields
        if is_foreign and value in (None, (), [], _FIELDS[name].default):
            del options[name]
        elif is_foreign or not _is_offered(kind, name, value):
            raise InputError(
                "option-unused",
                "“{method}” has no use for the option {option} = {given}.",
                method=kind.label,
                option=name,
                given=str(value),
            )
    return kind.parse(**options)


def _is_offered(kind: type[Analysis], name: str, value: object) -> bool:
    option = kind.inputs().get(name)
    return not option or not option.choices or any(value == each for each, _ in option.choices)


def _restored(saved: Any) -> Analysis:
    if isinstance(saved, Analysis):
        return saved
    options = dict(saved)
    return ANALYSES[options.pop("statistic")](**options)


# A field that holds an analysis of any kind.
AnyAnalysis = Annotated[
    Analysis, PlainValidator(_restored), PlainSerializer(lambda analysis: analysis.saved())
]
