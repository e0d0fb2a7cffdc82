"""One sentence for each statistical term that heads a column of a table."""

from treestrap.core.text import Text, later, tr

# By the heading's template.
_EXPLANATIONS = {
    later("Estimate"): tr("The best single figure that the data give."),
    later("Weighted %"): tr("The population figure, allowing for who was easier to reach."),
    later("Weighted estimate"): tr("The population figure, allowing for who was easier to reach."),
    later("Sample %"): tr("The share among those who answered, with no weights."),
    later("n/N"): tr("How many gave this answer, out of all who answered."),
    later("n"): tr("How many people the row rests on."),
    later("Coefficient"): tr(
        "The change in the outcome, or in its log odds or log rate, for this term."
    ),
    later("{level} low"): tr("A limit of the interval: the range of values that the data support."),
    later("{level} high"): tr(
        "A limit of the interval: the range of values that the data support."
    ),
    later("{method} low"): tr("The lower limit that this published method gives, to compare with."),
    later("{method} high"): tr(
        "The upper limit that this published method gives, to compare with."
    ),
    later("Std. error"): tr("How far the estimate typically moves from one sample to the next."),
    later("Bias"): tr("How far the average replicate lies from the estimate."),
    later("Odds ratio"): tr("How many times as high the odds of a yes are; 1 means no difference."),
    later("Rate ratio"): tr("How many times as high the expected count is; 1 means no difference."),
    later("Ratio low"): tr("A limit of the ratio's interval."),
    later("Ratio high"): tr("A limit of the ratio's interval."),
    later("Design effect"): tr(
        "How many times as many people this design needs as a simple random sample."
    ),
    later("Against {target}"): tr("Whether the whole interval lies below the target or above it."),
    later("Recruitment homophily"): tr(
        "How many times as often as chance a recruit has the recruiter's answer."
    ),
    later("Population homophily"): tr(
        "Above 1, people have fewer ties outside their own answer than chance would give."
    ),
    later("Differential activity"): tr("Their mean network size divided by everyone else's."),
    later("Interval"): tr("The method that gave this row's limits."),
    later("Valid replicates"): tr("In how many of the resamples this row could be estimated."),
    later("Mean degree"): tr("How many people in the population they know, on average."),
    later("Signs of trouble"): tr(
        "The checks that this indicator failed; each is spelt out below."
    ),
    later("Within it"): tr("The estimate from this tree alone."),
    later("Without it"): tr("The estimate from all the other trees."),
    later("Change"): tr("How far the estimate moves when this tree is left out."),
    later("All recruits"): tr("How many people were recruited by someone with this answer."),
    later("Times drawn"): tr("How often the last resample drew it; 0 means that it was left out."),
    later("Term"): tr(
        "What the row estimates. An intercept is the baseline, with every predictor at zero."
    ),
    later("Tree"): tr(
        "A seed and everyone who was recruited from them. The largest tree is number 1."
    ),
    later("Size"): tr("How many people the tree holds, with its seed."),
    later("Depth"): tr("The tree's last wave; its seed is wave 0."),
}


def explanation(heading: str) -> str | None:
    return _EXPLANATIONS.get(heading.template) if isinstance(heading, Text) else None
