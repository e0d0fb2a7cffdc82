"""What a report's reader is told of a message. One that is not listed here is not told at all.

Messages are written for the analyst, and often end in advice. So a report takes a message only
by its code, and most of them in other words.
"""

from collections.abc import Iterable
from dataclasses import replace
from string import Formatter

from treestrap.core.messages import Message
from treestrap.core.text import Text, column_words, joined, later, tr, with_parts
from treestrap.output.privacy.irregularities import for_readers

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
    "multiplier-assumes": later(
        "The count is taken as exact, and as covering the same people, area and period as the "
        "survey's question."
    ),
    "never-recruited": _NO_RECRUITS,
    "never-recruits": _NO_RECRUITS,
    "no-interval": later("There is no interval for {term}."),
    "no-test": later("No test could be made."),
    "no-variation": _TIED,
    "not-converged": later("The estimate had not settled when recruitment ended."),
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
    "one-tree": later("Some estimates rest on one recruitment tree, and may describe only it."),
    # Of the whole survey.
    "duplicate-id": later("Some participants share an ID."),
    "filtered": later("The analyses use {count} of the {total} records."),
    "no-answers": later("Some participants have no answers, and stayed in the trees."),
    "no-recruiter": later("Some participants have no recruiter, and start a tree."),
    "own-recruiter": later("Some participants are recorded as their own recruiter."),
    "seed-with-recruiter": later("Some seeds are also recorded as having a recruiter."),
    "site-missing": later("Some participants have no site on record."),
    "stale-row-step": later("A recorded correction could not be made, as its record has changed."),
    "total-row": later("Rows that total the others were left out."),
    "unlinked-tops": later("Trees that start with someone who is not a seed: {count}."),
}
# These are written for a reader already. A test looks for advice in their words.
AS_THEY_ARE = frozenset(
    {
        "absent-level", "among-unknown", "association", "assumes", "block-length", "cascade",
        "cascade-gaps", "cascade-skipped", "counts-answers", "counts-unweighted", "empty-group",
        "filtered-in-trees", "formula-undefined", "level-chosen", "mark", "maybe-firth",
        "missing-values", "multiple-choice", "names-people", "negative-time", "no-estimate",
        "no-population", "not-adjusted", "pointwise-band", "pooled", "reader",
        "recruitment-homophily", "trend-tests", "rounds-pooled", "seed-pull",
        "weights-used", "withheld",
    }
)  # fmt: skip
# The methods text says these in its own way, or they concern only the analyst.
NOT_FOR_READERS = frozenset({"accepted", "degrees-replaced", "rounds-differ"})


def labelled(message: Message) -> Message:
    """With labels for the columns that it names."""

    def label(part: str) -> str:
        return part if isinstance(part, Text) else column_words(part)

    named = message.values.keys() & {"column", "columns", "name", "of", "by"}
    return message.with_values(**{name: with_parts(message.values[name], label) for name in named})


def for_reader(message: Message, show_ids: bool = False) -> Message | None:
    message = labelled(message)
    if message.code in AS_THEY_ARE:
        return message
    if (counted := for_readers(message)) is not message:
        named = message.values.get("ids") or message.values.get("coupons")
        if not (show_ids and named):
            return counted
        said = tr("{said} ({ids})", said=counted.text, ids=named)
        return replace(message, code="reader", template="{text}", values={"text": said}, places=())
    template = REWORDED.get(message.code)
    names = {name for _, name, *_ in Formatter().parse(template or "") if name}
    if template and names <= {"term", *message.values}:
        return replace(message, template=template)
    return None


def gathered(messages: Iterable[Message]) -> list[Message]:
    """What is said alike of several places is said once, of them all."""
    alike: dict[str, list[Message]] = {}
    for message in messages:
        alike.setdefault(replace(message, places=()).text, []).append(message)
    return [_of_all(each) for each in alike.values()]


def _of_all(messages: list[Message]) -> Message:
    places = dict.fromkeys(joined(", ", each.places) for each in messages)
    if len(places) == 1 or "" in places:
        return min(messages, key=lambda each: len(each.places))
    about = tuple(sorted({at for each in messages for at in each.about}))
    return replace(messages[0], places=(joined("; ", places),), about=about)


def is_left_out(message: Message) -> bool:
    """Whether it is a warning of which the reader learns nothing, so that the analyst must."""
    is_warning = message.severity != "note" and message.code not in NOT_FOR_READERS
    return is_warning and for_reader(message) is None
