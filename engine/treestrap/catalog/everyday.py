"""The questions, schemes and intervals that suit any data."""

from treestrap.catalog.entries import Entry, Input, Question

NUMBER = Input("of", "Measurement", "column", "number")
CATEGORY = Input("of", "Answer", "column", "category")
PREDICTORS = Input("on", "Predictors", "columns")
BY = Input("by", "For each group of", "column", "category", optional=True)
BETWEEN = Input("between", "Compare two groups of", "between", "category", optional=True)
_COMPARISONS = (("difference", "Difference"), ("ratio", "Ratio"), ("odds-ratio", "Odds ratio"))
GROUPS = (BY, BETWEEN, Input("compare", "Compare as", "choice", choices=_COMPARISONS[:2]))
SHARE_GROUPS = (BY, BETWEEN, Input("compare", "Compare as", "choice", choices=_COMPARISONS))
MINUS = Input("minus", "Minus (paired)", "column", "number", optional=True)

EVERYDAY_QUESTIONS = (
    Question(
        name="proportion",
        label="Proportion",
        question="How common is…?",
        explanation="The share of people who gave an answer.",
        code="statistics.moments:Proportion",
        gives=("smooth", "describes", "share"),
        inputs=(CATEGORY, Input("level", "Counting", "level", optional=True), *SHARE_GROUPS),
    ),
    Question(
        name="mean",
        label="Mean",
        question="What is the average…?",
        explanation="The total of a measurement divided by the number of people.",
        code="statistics.moments:Mean",
        gives=("smooth", "describes"),
        inputs=(NUMBER, MINUS, *GROUPS),
    ),
    Question(
        name="logistic",
        label="Logistic regression",
        question="What makes a yes more likely?",
        explanation="A binomial regression: how each predictor changes the odds of a yes.",
        code="statistics.regression:Logistic",
        gives=("smooth",),
        inputs=(
            CATEGORY,
            Input("level", "Counting as yes", "level", optional=True),
            PREDICTORS,
            BY,
        ),
    ),
)

EVERYDAY_SCHEMES = (
    Entry(
        name="iid",
        label="Rows (iid)",
        explanation="Draws single rows, which assumes that people are independent of each other.",
        code="schemes.independent:Rows",
        gives=("independent-units",),
    ),
)

CLASSIC_INTERVALS = (
    Entry(
        name="percentile",
        label="Percentile",
        explanation="The middle of the replicates, with an equal share cut from each end.",
        code="intervals.classic:percentile",
    ),
)
