"""The questions, schemes and weightings of respondent-driven surveys."""

from treestrap.catalog.entries import Entry, Question

SURVEY_QUESTIONS: tuple[Question, ...] = ()

SURVEY_SCHEMES = (
    Entry(
        name="trees",
        label="Whole trees",
        explanation="Draws as many whole trees as there are, which keeps recruits with recruiters.",
        code="schemes.independent:Trees",
        needs=("links",),
        gives=("independent-units",),
    ),
    Entry(
        name="baraff",
        label="Tree bootstrap (Baraff)",
        explanation="Redraws the seeds and then each person's recruits; assumes little, and "
        "tends to be wide.",
        code="published.baraff:Baraff",
        needs=("links",),
    ),
    Entry(
        name="neighbourhood",
        label="Neighbourhood",
        explanation="Draws people and takes their recruiters and recruits; assumes that likeness "
        "reaches no further than one link.",
        code="published.neighbourhood:Neighbourhood",
        needs=("links",),
    ),
)

WEIGHTINGS = {
    entry.name: entry
    for entry in (
        Entry(
            name="none",
            label="Unweighted",
            explanation="Everyone counts the same, so the figure describes the sample.",
            code="weights.simple:equal",
        ),
        Entry(
            name="rds2",
            label="RDS-II",
            explanation="People who know more people are found more easily, so they count less.",
            code="weights.simple:inverse_degree",
            needs=("degree",),
        ),
        Entry(
            name="ss",
            label="Successive sampling (Gile)",
            explanation="Like RDS-II, but allows for the share of the population that was sampled.",
            code="weights.successive:successive_sampling",
            needs=("degree", "population"),
        ),
    )
}
