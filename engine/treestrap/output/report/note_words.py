"""The messages that a report's reader is told, by their codes."""

from treestrap.core.text import later

_TOO_NARROW = later("The interval of {term} may be too narrow.")
_ALL_TOO_NARROW = later(
    "The method does not allow for the likeness between records, so the intervals are probably "
    "too narrow."
)
_ONE_TREE = later(
    "Nearly everyone behind {term} comes from one recruitment tree, so it may describe only the "
    "part of the population that this tree reached."
)
_ONE_TREE_THERE = later(
    "{strata} has only one recruitment tree, so its interval may be too narrow."
)
_SEEDS = later("The estimate may depend on the choice of seeds.")
_FIRTH = later("The predictors tell some outcomes perfectly, so Firth's correction is used.")
_NO_RECRUITS = later("Recruitment between some groups was too rare for these weights to be sure.")
_TIED = later("Many gave the same answer, so the interval of {term} has little or no width.")
_OPEN = later("The interval of {term} is open at one end.")

REWORDED = {
    "aliased": later("{terms} cannot be estimated from these data."),
    "bottleneck": later("The recruitment trees disagree, so the seeds may sway the estimate."),
    "dominant-tree": _ONE_TREE,
    "empty-transitions": _NO_RECRUITS,
    "extreme-limit": _TOO_NARROW,
    "extreme-quantile": later("Few values lie beyond this quantile, so it is uncertain."),
    "few-blocks": _TOO_NARROW,
    "few-observations": later(
        "A group behind {term} has fewer than {few} people, so its interval may be too narrow."
    ),
    "firth-replicates": later("Some resamples for {term} use Firth's correction."),
    "iid-with-links": _ALL_TOO_NARROW,
    "influential-tree": later("The estimate depends much on one recruitment tree."),
    "interval-fallback": later("The interval of {term} has percentile limits."),
    "invalid-replicates": later(
        "{count} of {total} resamples could not estimate {term}, so its interval is less sure."
    ),
    "large-bias": later("The estimate of {term} may be biased."),
    "limit-among-limits": _OPEN,
    "lone-unit": later("{strata} has only one of the {units}, so intervals may be too narrow."),
    "never-recruited": _NO_RECRUITS,
    "never-recruits": _NO_RECRUITS,
    "no-interval": later("There is no interval for {term}."),
    "no-test": later("No test could be made."),
    "no-variation": _TIED,
    "not-converged": later("The estimate had not settled when recruitment ended."),
    "one-tree": later("Some estimates rest on one recruitment tree, and may describe only it."),
    "one-tree-stratum": _ONE_TREE_THERE,
    "pooled-by-sample": later(
        "Where sites are pooled, each counts by the size of its sample, not of its population."
    ),
    "score-fallback": later("Where nobody or everybody gave an answer, the interval is Wilson's."),
    "seed-bias": _SEEDS,
    "separation": _FIRTH,
    "serial-correlation": _ALL_TOO_NARROW,
    "slow-series": later("The series moves slowly, so the interval of {term} is wide."),
    "sparse-table": later("Some cells hold few people, so the test is rough."),
    "strong-dependence": later(
        "For {term}, the answers follow the recruitment chains closely, so the interval may be "
        "too narrow."
    ),
    "subtrees-unadjusted": _ALL_TOO_NARROW,
    "tied-quantile": _TIED,
    "too-few-for-limit": _OPEN,
    "unbounded": _OPEN,
    "unweighted": later("The figures are unweighted, so they describe the sample only."),
    "branches-differ": _SEEDS,
    "common-sites": later("For “{column}”, the rounds are compared in {sites} only."),
    "counted-as-negative": later("For “{column}”, every other answer counts as negative."),
    "formula-withheld": later("This summary could single out a few people."),
    "opposed-items": later("These items run against the others, which lowers alpha: {items}."),
    "silent-sites": later("“{column}” has no data from {sites}."),
    "several-answers": later("Some questions allowed several answers."),
    "site-left-out": later("{left_out} is left out of every estimate, totals included."),
    "strong-homophily": later("People tend to recruit others with their own answer."),
    "unlike-categories": later("“{a}” and “{b}” do not have the same categories."),
    # Of a population's size.
    "chains-disagree": later("The limits of the latent classes are rough."),
    "consensus-assumes": later(
        "The consensus assumes that the estimates are of one population and err independently."
    ),
    "estimates-disagree": later(
        "The estimates lie further apart than their intervals allow, so at least one is biased."
    ),
    "guess-decides": later(
        "The prior guess decides this size more than the data do: it moves from {lower} to "
        "{higher} as the guess changes. It is not independent evidence."
    ),
    "list-within-list": later("Everyone on one list is on the other too, so there is no interval."),
    "models-disagree": later(
        "Models that fit about equally well give from {least} to {most} people."
    ),
    "on-no-list": later("Those who are on none of the lists are left out."),
    "sites-together": later("The lists of all sites are taken together."),
    "size-impossible": later(
        "This size is below the number of people known to exist, so it cannot be right."
    ),
    "source-lost": later("It gave no usable size, and is left out."),
    # Of the whole survey.
    "duplicate-id": later("Some participants share an ID."),
    "filtered": later("The analyses use {count} of the {total} records."),
    "no-answers": later("Some participants have no answers, and stayed in the trees."),
    "no-recruiter": later("Some participants have no recruiter, and start a tree."),
    "own-recruiter": later("Some participants are recorded as their own recruiter."),
    "rejected-submissions": later("Submissions that were rejected at review are included."),
    "repeated-rows": later("Records that repeat an earlier one are included."),
    "seed-with-recruiter": later("Some seeds are also recorded as having a recruiter."),
    "site-missing": later("Some participants have no site on record."),
    "stale-row-step": later("A recorded correction could not be made, as its record has changed."),
    "total-row": later("Rows that total the others were left out."),
    "unlinked-tops": later("Trees that start with someone who is not a seed: {count}."),
}
# These are written for a reader already. A test looks for advice in their words.
AS_THEY_ARE = frozenset(
    {
        "absent-level", "adjusted-for", "among-unknown", "association", "assumes", "at-least",
        "at-most", "block-length", "cascade", "cascade-gaps", "cascade-skipped", "coarse-order",
        "column-shares", "consensus-prior", "counts-answers", "counts-unweighted",
        "degrees-capped", "empty-group", "few-recaptures", "filtered-in-trees",
        "formula-undefined", "guess-taken", "hold-together", "idle-answer", "incomplete-total",
        "interviews-left-out", "level-chosen", "list-counts", "list-names", "mark", "maybe-firth",
        "mediation-assumes", "missing-values", "models-left-out", "models-many", "much-missing",
        "multiple-choice", "multiplier-count", "names-people", "negative-time", "no-estimate",
        "no-population", "no-visibility", "not-adjusted", "pointwise-band", "pooled",
        "population-taken-as-known", "predictive-values", "reader", "recapture-assumes",
        "recruitment-homophily", "rounds-pooled", "seed-pull", "ss-pse-assumes", "too-early",
        "trend-tests", "two-lists", "unweighted-model", "unweighted-total", "weights-used",
        "withheld",
        "multiplier-assumes", "weights-agree",
    }
)  # fmt: skip
# The methods text says these in its own way, or they concern only the analyst.
NOT_FOR_READERS = frozenset({"accepted", "degrees-replaced", "model-gone", "rounds-differ"})
