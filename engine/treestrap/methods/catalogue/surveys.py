"""The questions, schemes and weightings of respondent-driven surveys."""

from treestrap.methods.catalogue.entries import Entry, Input, Question
from treestrap.methods.catalogue.everyday import BY, CATEGORY

_OUTCOME = (Input("of", "Answer", "column"), Input("level", "Counting", "level", optional=True))

SURVEY_QUESTIONS = (
    Question(
        name="indicators",
        label="Indicator table",
        question="How common is each of many things?",
        explanation="One table of many indicators, overall and in each breakdown.",
        code="analyses.indicators:indicator_table",
        composite=True,
        gives=("smooth", "describes"),
        inputs=(
            Input("indicators", "Indicators", "columns"),
            Input("breakdowns", "Breakdowns", "columns", "category", optional=True),
        ),
    ),
    Question(
        name="two-way",
        label="Two-way table",
        question="Do two answers go together?",
        topic="relate",
        explanation="The shares of each answer in each group, with a test of association.",
        code="analyses.two_way:two_way",
        composite=True,
        gives=("smooth", "describes", "share"),
        inputs=(CATEGORY, Input("by", "In each group of", "column", "category")),
    ),
    Question(
        name="change",
        label="Change between rounds",
        question="What changed since the last round?",
        explanation="A share or mean in two rounds, each weighted by itself, and the change.",
        code="analyses.change:change",
        composite=True,
        gives=("smooth", "describes"),
        inputs=(*_OUTCOME, Input("between", "Later and earlier round", "between", "category"), BY),
    ),
    Question(
        name="multiplier",
        label="Population size (multiplier)",
        question="How large is the population?",
        explanation="How many people a service counted, divided by the share who used it.",
        code="analyses.multiplier:multiplier",
        composite=True,
        gives=("describes", "share"),
        inputs=(
            Input("of", "Used the service", "column", "category"),
            Input("level", "Counting as yes", "level"),
            Input("service_count", "People the service counted", "number"),
        ),
    ),
    Question(
        name="methods",
        label="Compare methods",
        question="Do the bootstraps agree?",
        topic="check",
        explanation="One estimate with the interval of every bootstrap, and what each assumes.",
        code="analyses.methods:compare_methods",
        composite=True,
        only={"resample": ()},
        needs=("links",),
        gives=("describes",),
        inputs=_OUTCOME,
    ),
    Question(
        name="sensitivity",
        label="Population sensitivity",
        question="Does the population size matter?",
        topic="check",
        explanation="How an estimate moves with the population size that is assumed.",
        code="analyses.methods:population_sensitivity",
        composite=True,
        only={"weights": ("ss", "hcg")},
        needs=("degree",),
        gives=("smooth", "describes"),
        inputs=_OUTCOME,
    ),
)

SURVEY_SCHEMES = (
    Entry(
        name="trees",
        label="Whole trees",
        explanation="Draws as many whole trees as there are, which keeps recruits with recruiters.",
        code="methods.resampling.independent:Trees",
        needs=("links",),
        gives=("independent-units", "plain-units"),
    ),
    Entry(
        name="baraff",
        label="Tree bootstrap (Baraff)",
        explanation="Redraws the seeds and then each person's recruits; assumes little, and "
        "tends to be wide.",
        code="methods.published.baraff:Baraff",
        needs=("links",),
    ),
    Entry(
        name="neighbourhood",
        label="Neighbourhood",
        explanation="Draws people and takes their recruiters and recruits; assumes that likeness "
        "reaches no further than one link.",
        code="methods.published.neighbourhood:Neighbourhood",
        needs=("links",),
    ),
    Entry(
        name="salganik",
        label="Salganik",
        explanation="Simulates one long chain; assumes that a recruit depends only on the "
        "recruiter's answer.",
        code="methods.published.salganik:Salganik",
        needs=("links", "describes"),
    ),
    Entry(
        name="gile",
        label="Gile",
        explanation="Simulates new surveys of a population of the given size; assumes that it "
        "is divided by nothing but the answer.",
        code="methods.published.simulated:Gile",
        needs=("links", "degree", "population", "describes"),
    ),
    Entry(
        name="hcg",
        label="HCG (Fellows)",
        explanation="Recruits new people into the same trees; assumes the given population size, "
        "and that ties depend only on the answer and degree.",
        code="methods.published.simulated:Hcg",
        needs=("links", "degree", "population", "describes"),
    ),
)

WEIGHTINGS = {
    entry.name: entry
    for entry in (
        Entry(
            name="none",
            label="Unweighted",
            explanation="Everyone counts the same, so the figure describes the sample.",
            code="methods.weights.simple:equal",
        ),
        Entry(
            name="rds1",
            label="RDS-I",
            explanation="Estimates each answer's share from who recruited whom and from degrees.",
            code="methods.weights.shares:rds1",
            needs=("links", "degree"),
        ),
        Entry(
            name="rds2",
            label="RDS-II",
            explanation="People who know more people are found more easily, so they count less.",
            code="methods.weights.simple:inverse_degree",
            needs=("degree",),
        ),
        Entry(
            name="ss",
            label="Successive sampling (Gile)",
            explanation="Like RDS-II, but allows for the share of the population that was sampled.",
            code="methods.weights.successive:successive_sampling",
            needs=("degree", "population"),
        ),
        Entry(
            name="hcg",
            label="Homophily configuration graph (HCG)",
            explanation="Allows both for who recruits whom and for the share that was sampled.",
            code="methods.weights.hcg:hcg",
            needs=("links", "degree", "population"),
        ),
    )
}
