"""The schemes and weightings of respondent-driven surveys."""

from treestrap.core.text import tr
from treestrap.methods.catalogue.entries import Entry

SEED_ADJUSTED = "seed-adjusted"
SURVEY_SCHEMES = (
    Entry(
        name="trees",
        label=tr("Whole trees"),
        explanation=tr(
            "Draws as many whole trees as there are, which keeps recruits with recruiters."
        ),
        code="methods.resampling.independent:Trees",
        needs=("links",),
        gives=("independent-units", "plain-units"),
    ),
    Entry(
        name="baraff",
        label=tr("Tree bootstrap (Baraff)"),
        explanation=tr(
            "Redraws the seeds and then each person's recruits; assumes little, and "
            "tends to be wide."
        ),
        code="methods.published.baraff:Baraff",
        needs=("links",),
    ),
    Entry(
        name="neighbourhood",
        label=tr("Neighbourhood"),
        explanation=tr(
            "Draws people and takes their recruiters and recruits; assumes that likeness "
            "reaches no further than one link."
        ),
        code="methods.published.neighbourhood:Neighbourhood",
        needs=("links",),
    ),
    Entry(
        name="salganik",
        label=tr("Salganik"),
        explanation=tr(
            "Simulates one long chain; assumes that a recruit depends only on the "
            "recruiter's answer."
        ),
        code="methods.published.salganik:Salganik",
        needs=("links", "describes"),
    ),
    Entry(
        name="gile",
        label=tr("Gile"),
        explanation=tr(
            "Simulates new surveys of a population of the given size; assumes that it "
            "is divided by nothing but the answer."
        ),
        code="methods.published.simulated:Gile",
        needs=("links", "degree", "population", "describes"),
    ),
    Entry(
        name="hcg",
        label="HCG (Fellows)",
        explanation=tr(
            "Recruits new people into the same trees; assumes the given population size, "
            "and that ties depend only on the answer and degree."
        ),
        code="methods.published.simulated:Hcg",
        needs=("links", "degree", "population", "describes"),
    ),
)

WEIGHTINGS = {
    entry.name: entry
    for entry in (
        Entry(
            name="none",
            label=tr("Unweighted"),
            explanation=tr("Everyone counts the same, so the figure describes the sample."),
            code="methods.weights.simple:equal",
        ),
        Entry(
            name="rds1",
            label="RDS-I",
            explanation=tr(
                "Estimates each answer's share from who recruited whom and from degrees."
            ),
            code="methods.weights.shares:rds1",
            needs=("links", "degree"),
        ),
        Entry(
            name="rds2",
            label="RDS-II",
            explanation=tr(
                "People who know more people are found more easily, so they count less."
            ),
            code="methods.weights.simple:inverse_degree",
            needs=("degree",),
        ),
        Entry(
            name="ss",
            label=tr("Successive sampling (Gile)"),
            explanation=tr(
                "Like RDS-II, but allows for the share of the population that was sampled."
            ),
            code="methods.weights.successive:successive_sampling",
            needs=("degree", "population"),
        ),
        Entry(
            name=SEED_ADJUSTED,
            label=tr("Seed-adjusted"),
            explanation=tr(
                "The usual weights, with the estimate corrected for the pull of seeds who are "
                "alike. This is Treestrap's own method and has not been peer reviewed."
            ),
            code="methods.weights.choose:seed_adjusted",
            needs=("links", "degree", "average", "smooth"),
        ),
        Entry(
            name="hcg",
            label=tr("Homophily configuration graph (HCG)"),
            explanation=tr("Allows both for who recruits whom and for the share that was sampled."),
            code="methods.weights.hcg:hcg",
            needs=("links", "degree", "population"),
        ),
    )
}
