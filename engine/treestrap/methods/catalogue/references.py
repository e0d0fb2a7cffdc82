"""The published source of each method that a report can name."""

from collections.abc import Sequence
from dataclasses import dataclass

from treestrap.core.text import Text, parts_of


@dataclass(frozen=True)
class Reference:
    short: str  # as it is cited in the text
    full: str

    @property
    def cited(self) -> Text:
        return Text("citation", self.short, {"full": self.full})


RDS = Reference(
    "Heckathorn 1997",
    "Heckathorn DD (1997). Respondent-driven sampling: a new approach to the study of hidden "
    "populations. Social Problems 44(2), 174–199.",
)
BOOTSTRAP = Reference(
    "Davison and Hinkley 1997",
    "Davison AC, Hinkley DV (1997). Bootstrap Methods and Their Application. Cambridge "
    "University Press.",
)
_GILE = Reference(
    "Gile 2011",
    "Gile KJ (2011). Improved inference for respondent-driven sampling data with application to "
    "HIV prevalence estimation. Journal of the American Statistical Association 106(493), 135–146.",
)
_FELLOWS = Reference(
    "Fellows 2019",
    "Fellows IE (2019). Respondent-driven sampling and the homophily configuration graph. "
    "Statistics in Medicine 38, 131–150.",
)

ROCH_ROHE = Reference(
    "Roch and Rohe 2018",
    "Roch S, Rohe K (2018). Generalized least squares can overcome the critical threshold in "
    "respondent-driven sampling. Proceedings of the National Academy of Sciences 115(41), "
    "10299–10304.",
)

# By the name that a weighting or a resampling scheme has in the catalogue.
SOURCES = {
    "rds1": Reference(
        "Salganik and Heckathorn 2004",
        "Salganik MJ, Heckathorn DD (2004). Sampling and estimation in hidden populations using "
        "respondent-driven sampling. Sociological Methodology 34, 193–240.",
    ),
    "rds2": Reference(
        "Volz and Heckathorn 2008",
        "Volz E, Heckathorn DD (2008). Probability based estimation theory for respondent driven "
        "sampling. Journal of Official Statistics 24(1), 79–97.",
    ),
    "ss": _GILE,
    "gile": _GILE,
    "hcg": _FELLOWS,
    "baraff": Reference(
        "Baraff et al. 2016",
        "Baraff AJ, McCormick TH, Raftery AE (2016). Estimating uncertainty in respondent-driven "
        "sampling using a tree bootstrap method. Proceedings of the National Academy of Sciences "
        "113(51), 14668–14673.",
    ),
    "neighbourhood": Reference(
        "Yauck et al. 2022",
        "Yauck M, Moodie EEM, Apelian H, et al. (2022). Neighborhood bootstrap for "
        "respondent-driven sampling. Journal of Survey Statistics and Methodology. "
        "doi:10.1093/jssam/smab057.",
    ),
    "salganik": Reference(
        "Salganik 2006",
        "Salganik MJ (2006). Variance estimation, design effects, and sample size calculations for "
        "respondent-driven sampling. Journal of Urban Health 83(S1), 98–112.",
    ),
    "moving": Reference(
        "Künsch 1989",
        "Künsch HR (1989). The jackknife and the bootstrap for general stationary observations. "
        "Annals of Statistics 17(3), 1217–1241.",
    ),
    "stationary": Reference(
        "Politis and Romano 1994",
        "Politis DN, Romano JP (1994). The stationary bootstrap. Journal of the American "
        "Statistical Association 89(428), 1303–1313.",
    ),
}


# The sources of the limits that are used without links.
CITED = {
    "andrews_monahan": Reference(
        "Andrews and Monahan 1992",
        "Andrews DWK, Monahan JC (1992). An improved heteroskedasticity and autocorrelation "
        "consistent covariance matrix estimator. Econometrica 60(4), 953–966.",
    ),
    "efron": Reference(
        "Efron and Tibshirani 1993",
        "Efron B, Tibshirani RJ (1993). An Introduction to the Bootstrap. Chapman and Hall.",
    ),
    "hall_expansion": Reference(
        "Hall 1983",
        "Hall P (1983). Inverting an Edgeworth expansion. Annals of Statistics 11(2), 569–576.",
    ),
    "hall": Reference(
        "Hall 1992",
        "Hall P (1992). On the removal of skewness by transformation. Journal of the Royal "
        "Statistical Society B 54(1), 221–228.",
    ),
    "korn_graubard": Reference(
        "Korn and Graubard 1999",
        "Korn EL, Graubard BI (1999). Analysis of Health Surveys. Wiley.",
    ),
    "lazarus": Reference(
        "Lazarus et al. 2018",
        "Lazarus E, Lewis DJ, Stock JH, Watson MW (2018). HAR inference: recommendations for "
        "practice. Journal of Business and Economic Statistics 36(4), 541–559.",
    ),
    "mackinnon": Reference(
        "MacKinnon et al. 2023",
        "MacKinnon JG, Nielsen MØ, Webb MD (2023). Fast and reliable jackknife and bootstrap "
        "methods for cluster-robust inference. Journal of Applied Econometrics 38(5), 671–694.",
    ),
    "newcombe": Reference(
        "Newcombe 1998",
        "Newcombe RG (1998). Interval estimation for the difference between independent "
        "proportions: comparison of eleven methods. Statistics in Medicine 17(8), 873–890.",
    ),
    "rao_wu": Reference(
        "Rao and Wu 1988",
        "Rao JNK, Wu CFJ (1988). Resampling inference with complex survey data. Journal of the "
        "American Statistical Association 83(401), 231–241.",
    ),
    "satterthwaite": Reference(
        "Satterthwaite 1946",
        "Satterthwaite FE (1946). An approximate distribution of estimates of variance "
        "components. Biometrics Bulletin 2(6), 110–114.",
    ),
    "wilson": Reference(
        "Wilson 1927",
        "Wilson EB (1927). Probable inference, the law of succession, and statistical inference. "
        "Journal of the American Statistical Association 22(158), 209–212.",
    ),
    "woodruff": Reference(
        "Woodruff 1952",
        "Woodruff RS (1952). Confidence intervals for medians and other position measures. "
        "Journal of the American Statistical Association 47(260), 635–646.",
    ),
    "zou_donner": Reference(
        "Zou and Donner 2008",
        "Zou GY, Donner A (2008). Construction of confidence limits about effect measures: a "
        "general approach. Statistics in Medicine 27(10), 1693–1702.",
    ),
}


def cited_in(paragraphs: Sequence[str]) -> list[str]:
    parts = (part for text in paragraphs for part in parts_of(text) if isinstance(part, Text))
    return sorted({part.values["full"] for part in parts if part.kind == "citation"})
