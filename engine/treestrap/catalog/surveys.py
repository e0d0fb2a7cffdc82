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
    )
}
