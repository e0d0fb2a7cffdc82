"""The published source of each method of population size."""

from treestrap.methods.catalogue.references import Reference

SS_PSE = Reference(
    "Handcock, Gile and Mar 2014",
    "Handcock MS, Gile KJ, Mar CM (2014). Estimating hidden population size using "
    "respondent-driven sampling data. Electronic Journal of Statistics 8(1), 1491–1521.",
)
CHAPMAN = Reference(
    "Chapman 1951",
    "Chapman DG (1951). Some properties of the hypergeometric distribution with applications to "
    "zoological sample censuses. University of California Publications in Statistics 1(7), "
    "131–160.",
)
LOG_LINEAR = Reference(
    "Baillargeon and Rivest 2007",
    "Baillargeon S, Rivest LP (2007). Rcapture: loglinear models for capture-recapture in R. "
    "Journal of Statistical Software 19(5).",
)
LATENT_CLASSES = Reference(
    "Manrique-Vallier 2016",
    "Manrique-Vallier D (2016). Bayesian population size estimation using Dirichlet process "
    "mixtures. Biometrics 72(4), 1246–1254.",
)
TRIANGULATOR = Reference(
    "Fellows, Corcoran and McIntyre 2024",
    "Fellows IE, Corcoran C, McIntyre AF (2024). Triangulating truth and reaching consensus on "
    "population size, prevalence, and more: modeling study. JMIR Public Health and Surveillance "
    "10, e48738.",
)
