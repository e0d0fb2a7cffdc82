"""One sentence for each statistical term that heads a column, an option or a figure."""

import re

_EXPLANATIONS = {
    r"Estimate": "The best single figure that the data give.",
    r"Weighted (%|estimate)": "The population figure, allowing for who was easier to reach.",
    r"Sample %": "The share among those who answered, with no weights.",
    r"n/N": "How many gave this answer, out of all who answered.",
    r"n": "How many people the row rests on.",
    r"Coefficient": "The change in the outcome, or in its log odds or log rate, for this term.",
    r"[\d.]+% (low|high)": "A limit of the interval: the range of values that the data support.",
    r"Std\. error": "How far the estimate typically moves from one sample to the next.",
    r"Bias": "How far the average replicate lies from the estimate.",
    r"Odds ratio": "How many times as high the odds of a yes are; 1 means no difference.",
    r"Rate ratio": "How many times as high the expected count is; 1 means no difference.",
    r"Ratio (low|high)": "A limit of the ratio's interval.",
    r"Design effect": "How many times as many people this design needs as a simple random sample.",
    r"Against .*": "Whether the whole interval lies below the target or above it.",
    r"Recruitment homophily": "How many times as often as chance a recruit has the recruiter's "
    "answer.",
    r"Population homophily": "Above 1, people have fewer ties outside their own answer than chance "
    "would give.",
    r"Differential activity": "Their mean network size divided by everyone else's.",
    r"Interval": "The method that gave this row's limits.",
    r"Valid replicates": "In how many of the resamples this row could be estimated.",
    r"Mean degree": "How many people in the population they know, on average.",
    r"Signs of trouble": "The checks that this indicator failed; each is spelt out below.",
    r"Within it": "The estimate from this tree alone.",
    r"Without it": "The estimate from all the other trees.",
    r"Change": "How far the estimate moves when this tree is left out.",
    r"All recruits": "How many people were recruited by someone with this answer.",
    r"Times drawn": "How often the last resample drew it; 0 means that it was left out.",
    r"Term": "What the row estimates. An intercept is the baseline, with every predictor at zero.",
    r"Tree": "A seed and everyone who was recruited from them. The largest tree is number 1.",
    r"Size": "How many people the tree holds, with its seed.",
    r"Depth": "The tree's last wave; its seed is wave 0.",
}
OPTIONS = {
    "Answer": "The column that holds what people answered.",
    "Counting": "The answer whose share is estimated.",
    "Counting as yes": "This answer counts as a yes, and every other as a no.",
    "Measurement": "A column of numbers, such as age or height.",
    "Second measurement": "Another column of numbers about the same people.",
    "Count": "A column of whole numbers that says how often something happened.",
    "Minus (paired)": "Subtracts another column person by person, as in after minus before.",
    "Divided by": "The column whose total goes below the line.",
    "Share at or below": "Nine in ten people lie at or below the 90% quantile.",
    "For each group of": "Gives a separate estimate for each answer in this column.",
    "In each group of": "Gives the shares separately for each answer in this column.",
    "Compare two groups of": "Estimates each of two groups, and how far apart they are.",
    "Compare as": "A difference subtracts one group from the other, and a ratio divides.",
    "Against": "The measurement along the bottom of the plot.",
    "Shape": "How freely the curve may bend to follow the data.",
    "Predictors": "What might explain the outcome. Each is judged with the others held fixed.",
    "Indicators": "The answers and measurements to estimate, each in its own rows.",
    "Breakdowns": "Every indicator is also estimated within each group of these columns.",
    "Later and earlier round": "The change is the first of these minus the second.",
    "Used the service": "The column that says who used the service whose users were counted.",
    "People the service counted": "How many different people the service's own records hold.",
    "Block length": "How many successive rows are drawn together, as neighbours in time are alike.",
}
FIGURES = {
    "Distribution": "The estimate in each resample (a replicate). Their spread gives the interval.",
    "Forest plot": "Each estimate as a square, with its interval as a line.",
    "Settling": "The limits as replicates are added. Flat lines mean that there are enough.",
    "Curve": "The estimate at each value along the bottom, with its interval.",
    "Data and means": "Each person, with the region that holds the pair of means.",
    "Means close up": "The two means in each resample, with the region that holds the pair.",
}


def explanation(heading: str) -> str | None:
    return next((text for form, text in _EXPLANATIONS.items() if re.fullmatch(form, heading)), None)
