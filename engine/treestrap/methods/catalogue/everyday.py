"""The questions, schemes and intervals that suit any data."""

from treestrap.methods.catalogue.entries import Entry, Input, Question

NUMBER = Input("of", "Measurement", "column", "number")
CATEGORY = Input("of", "Answer", "column", "category")
PREDICTORS = Input("on", "Predictors", "columns")
BY = Input("by", "For each group of", "column", "category", optional=True)
BETWEEN = Input("between", "Compare two groups of", "between", "category", optional=True)
_COMPARISONS = (("difference", "Difference"), ("ratio", "Ratio"), ("odds-ratio", "Odds ratio"))
GROUPS = (BY, BETWEEN, Input("compare", "Compare as", "choice", choices=_COMPARISONS[:2]))
SHARE_GROUPS = (BY, BETWEEN, Input("compare", "Compare as", "choice", choices=_COMPARISONS))
SECOND = Input("on", "Second measurement", "column", "number")
BLOCK_LENGTH = Input("block_length", "Block length", "number", optional=True)
MINUS = Input("minus", "Minus (paired)", "column", "number", optional=True)

EVERYDAY_QUESTIONS = (
    Question(
        name="proportion",
        label="Proportion",
        question="How common is…?",
        explanation="The share of people who gave an answer.",
        code="methods.statistics.moments:Proportion",
        gives=("smooth", "describes", "share"),
        inputs=(CATEGORY, Input("level", "Counting", "level", optional=True), *SHARE_GROUPS),
    ),
    Question(
        name="mean",
        label="Mean",
        question="What is the average…?",
        explanation="The total of a measurement divided by the number of people.",
        code="methods.statistics.moments:Mean",
        gives=("smooth", "describes"),
        inputs=(NUMBER, MINUS, *GROUPS),
    ),
    Question(
        name="median",
        label="Median",
        question="What is the typical…?",
        explanation="The middle value: half the people lie below it and half above.",
        code="methods.statistics.quantile:Quantile",
        gives=("describes", "quantile"),
        inputs=(NUMBER, MINUS, *GROUPS),
    ),
    Question(
        name="quantile",
        label="Quantile",
        question="What value do most stay below?",
        explanation="The value that a chosen share of people do not exceed, such as 0.9 for 90%.",
        code="methods.statistics.quantile:Quantile",
        gives=("describes", "quantile"),
        inputs=(NUMBER, Input("q", "Share at or below", "number"), MINUS, *GROUPS),
    ),
    Question(
        name="sd",
        label="Standard deviation",
        question="How much does it vary?",
        explanation="How far the values typically lie from their mean.",
        code="methods.statistics.moments:StandardDeviation",
        gives=("smooth", "describes"),
        inputs=(NUMBER, MINUS, *GROUPS),
    ),
    Question(
        name="ratio",
        label="Ratio of totals",
        question="How much of one for each of another?",
        explanation="The total of one column divided by the total of another.",
        code="methods.statistics.moments:Ratio",
        gives=("smooth", "describes"),
        inputs=(NUMBER, Input("over", "Divided by", "column", "number"), *GROUPS),
    ),
    Question(
        name="means",
        label="Two means together",
        question="Where do two averages lie together?",
        topic="relate",
        explanation="Two means from the same resamples, with a region that holds the pair.",
        code="methods.statistics.moments:Means",
        gives=("smooth", "describes"),
        inputs=(NUMBER, SECOND),
    ),
    Question(
        name="correlation",
        label="Correlation",
        question="Do two measurements go together?",
        topic="relate",
        explanation="Pearson's r: how close the points lie to a straight line, from −1 to 1.",
        code="methods.statistics.correlation:Pearson",
        gives=("smooth", "describes"),
        inputs=(NUMBER, SECOND, BY, BETWEEN),
    ),
    Question(
        name="spearman",
        label="Rank correlation",
        question="Do two rankings go together?",
        topic="relate",
        explanation="Spearman's correlation: Pearson's r of the ranks, which outliers sway less.",
        code="methods.statistics.correlation:Spearman",
        gives=("describes",),
        inputs=(NUMBER, SECOND, BY, BETWEEN),
    ),
    Question(
        name="curve",
        label="Curve",
        question="How does one measurement change with another?",
        topic="relate",
        explanation="The average of one column at each value of another, as a line or a curve.",
        code="methods.statistics.curve:Curve",
        gives=("smooth",),
        inputs=(
            NUMBER,
            Input("on", "Against", "column", "number"),
            Input("shape", "Shape", "choice", choices=(("smooth", "Smooth"), ("line", "Straight"))),
        ),
    ),
    Question(
        name="linear",
        label="Linear regression",
        question="What makes a measurement larger?",
        topic="relate",
        explanation="How much each predictor changes the average, with the others held fixed.",
        code="methods.statistics.regression:Linear",
        gives=("smooth",),
        inputs=(NUMBER, PREDICTORS, BY),
    ),
    Question(
        name="poisson",
        label="Poisson regression",
        question="What makes a count higher?",
        topic="relate",
        explanation="How each predictor multiplies the expected number of events.",
        code="methods.statistics.regression:Poisson",
        gives=("smooth",),
        inputs=(Input("of", "Count", "column", "number"), PREDICTORS, BY),
    ),
    Question(
        name="logistic",
        label="Logistic regression",
        question="What makes a yes more likely?",
        topic="relate",
        explanation="A binomial regression: how each predictor changes the odds of a yes.",
        code="methods.statistics.regression:Logistic",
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
        code="methods.resampling.independent:Rows",
        gives=("independent-units", "plain-units"),
    ),
    Entry(
        name="cluster",
        label="Clusters",
        explanation="Draws whole groups, such as villages or clinics, whose members are alike.",
        code="methods.resampling.independent:Clusters",
        needs=("cluster",),
        gives=("independent-units", "plain-units"),
    ),
    Entry(
        name="moving",
        label="Moving blocks",
        explanation="For rows in time order: draws runs of neighbouring rows.",
        code="methods.resampling.blocks:Moving",
        needs=("no-links",),
        gives=("plain-units",),
        inputs=(BLOCK_LENGTH,),
    ),
    Entry(
        name="circular",
        label="Circular blocks",
        explanation="For rows in time order: draws runs that may wrap from the end to the start.",
        code="methods.resampling.blocks:Circular",
        needs=("no-links",),
        gives=("plain-units",),
        inputs=(BLOCK_LENGTH,),
    ),
    Entry(
        name="stationary",
        label="Stationary blocks",
        explanation="For rows in time order: draws runs of random length, which may wrap round.",
        code="methods.resampling.blocks:Stationary",
        needs=("no-links",),
        gives=("plain-units",),
        inputs=(BLOCK_LENGTH,),
    ),
)

CLASSIC_INTERVALS = (
    Entry(
        name="t",
        label="Student's t",
        explanation="The estimate plus and minus t standard errors, which allows for few rows or "
        "clusters, with Hall's correction for a long tail.",
        code="methods.intervals.design_based:design_based",
        needs=("plain-units", "no-links"),
    ),
    Entry(
        name="woodruff",
        label="Woodruff",
        explanation="Limits for the share of people below the quantile, read back as values.",
        code="methods.intervals.design_based:design_based",
        needs=("plain-units", "no-links", "quantile"),
    ),
    Entry(
        name="percentile",
        label="Percentile",
        explanation="The middle of the replicates, with an equal share cut from each end.",
        code="methods.intervals.classic:percentile",
    ),
    Entry(
        name="basic",
        label="Basic",
        explanation="The percentile limits, mirrored about the estimate.",
        code="methods.intervals.classic:basic",
    ),
    Entry(
        name="normal",
        label="Normal",
        explanation="The estimate less its bias, plus and minus a multiple of the standard error.",
        code="methods.intervals.classic:normal",
    ),
    Entry(
        name="bc",
        label="Bias-corrected",
        explanation="Percentile limits, shifted if most replicates lie to one side.",
        code="methods.intervals.classic:bias_corrected",
    ),
    Entry(
        name="bca",
        label="BCa",
        explanation="Percentile limits, corrected for both bias and skew.",
        code="methods.intervals.classic:bca",
    ),
    Entry(
        name="studentized",
        label="Studentized",
        explanation="Scales each replicate by its own standard error, which suits small samples.",
        code="methods.intervals.classic:studentized",
        needs=("smooth", "independent-units"),
    ),
    Entry(
        name="score",
        label="Score (Wilson)",
        explanation="An interval for a proportion that works even if nobody or everybody said yes.",
        code="methods.intervals.design_based:score",
        needs=("share",),
    ),
)
