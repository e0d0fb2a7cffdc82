"""Links, weights, clusters or counts that a file seems to have, and the study does not declare."""

from collections.abc import Iterator
from dataclasses import replace

from treestrap.core.messages import note, warning
from treestrap.core.text import Text, few, later
from treestrap.data.design import Design
from treestrap.data.links.connect import repeated_ids
from treestrap.data.links.findings import Finding
from treestrap.data.links.guess import guess_design, unusable_coupons
from treestrap.data.links.guess_links import guess_links
from treestrap.data.links.guess_sampling import (
    guess_sampling,
    is_frequency_table,
    is_named_cluster,
    is_named_count,
)
from treestrap.data.table import Table

# An analysis that says how to resample has answered these for itself.
PROPOSALS = ("looks-linked", "looks-designed", "more-design", "duplicate-id")


def with_plain_counts(table: Table, design: Design) -> tuple[Table, Design]:
    """A column called count, in a table with one row for each combination, holds no weights."""
    name = design.weight_column
    if name not in table.columns or design.counts or design.no_design or design.has_links:
        return table, design
    if not (is_named_count(table[name]) and is_frequency_table(table, table[name])):
        return table, design
    said = note(
        "counts-taken",
        "“{column}” says how many people each row stands for, so it is used as counts and not as "
        "weights.",
        column=name,
    )
    return table.saying(said), design.changed(weight_column=None, counts=name)


def proposals(table: Table, design: Design) -> Iterator[Finding]:
    """For a study without links."""
    if not design.no_links and (links := guess_links(table)).has_links:
        said = warning(
            "looks-linked",
            "“{column}” seems to say who recruited whom, but no links are declared. People who "
            "recruited each other are not independent. The file suggests {design}.",
            column=links.link_columns[0],
            design=few(described(guess_design(table)), most=10),
        )
        yield Finding(said, answers=("use", "decline"))
        return
    if not design.no_links and (column := unusable_coupons(table)):
        said = warning(
            "looks-linked",
            "“{column}” seems to hold coupons, but no links could be made of them. Links need the "
            "recruiter's ID, or each issued coupon in a column of its own.",
            column=column,
        )
        yield Finding(said, answers=("decline",))
        return
    if design.no_design:
        return
    if design.weight_column in table.columns and not design.counts:
        weights = table[design.weight_column]
        if is_named_count(weights) or is_frequency_table(table, weights):
            said = warning(
                "weights-or-counts",
                "“{column}” is given as weights, but may say how many people each row stands for.",
                column=weights.name,
            )
            yield Finding(said, answers=("use", "decline"))
    if design.id and not design.cluster and (repeated := repeated_ids(table, design)):
        yield replace(repeated[0], answers=("use", "decline"))
        return
    guess = _undeclared(table, design)
    if guess.sampling_columns and design.sampling_columns:
        said = warning(
            "more-design",
            "Part of the design may be undeclared. The file also suggests {design}.",
            design=few(described(guess)),
        )
        yield Finding(said, answers=("use", "decline"))
    elif guess.sampling_columns:
        said = warning(
            "looks-designed",
            "The rows do not seem to be one independent person each, but no design is declared. "
            "The file suggests {design}.",
            design=few(described(guess)),
        )
        # Each round may number its people afresh, or may follow the same people.
        is_numbering = design.round and guess.sampling_columns == [guess.cluster]
        if is_numbering and not is_named_cluster(str(guess.cluster)):
            yield Finding(said, answers=("decline", "use"))
        else:
            yield Finding(said, answers=("use", "decline"))


def _undeclared(table: Table, design: Design) -> Design:
    """The guessed roles that the design leaves empty, for columns that it does not use."""
    if design.counts:
        return Design()
    guess = guess_sampling(table).model_dump(exclude_defaults=True)
    used = design.sampling_columns
    roles = {r: name for r, name in guess.items() if not getattr(design, r) and name not in used}
    return Design() if used and roles.keys() & {"counts", "failures"} else Design(**roles)


def described(design: Design) -> list[str]:
    roles = (
        (design.recruiter, later("recruiters from “{column}”")),
        (design.coupon, later("coupons from “{column}”")),
        (design.is_seed, later("seeds from “{column}”")),
        (design.degree, later("degrees from “{column}”")),
        (design.site, later("sites from “{column}”")),
        (design.weight_column, later("weights from “{column}”")),
        (design.strata, later("strata from “{column}”")),
        (design.cluster, later("clusters from “{column}”")),
        (design.counts, later("counts of people from “{column}”")),
        (design.successes, later("successes from “{column}”")),
        (design.failures, later("failures from “{column}”")),
    )
    return [Text("phrase", template, {"column": name}) for name, template in roles if name]


def proposed(table: Table, design: Design, code: str) -> Design:
    """The design once the user has taken up the proposal with this code."""
    if code == "weights-or-counts":
        return design.changed(weight_column=None, counts=design.weight_column)
    if code == "duplicate-id":
        return design.changed(cluster=design.id)
    guess = guess_design(table) if code == "looks-linked" else _undeclared(table, design)
    chosen = design.model_dump(exclude_defaults=True)
    return design.changed(**guess.model_dump(exclude_defaults=True) | chosen)


def declined(design: Design, code: str) -> Design:
    return (
        design.changed(no_links=True) if code == "looks-linked" else design.changed(no_design=True)
    )
