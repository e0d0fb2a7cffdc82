"""Links, weights, clusters or counts that a file seems to have, and the study does not declare."""

from collections.abc import Iterator
from dataclasses import replace

from treestrap.data.table import Table
from treestrap.links.connect import repeated_ids
from treestrap.links.design import Design
from treestrap.links.findings import Finding
from treestrap.links.guess import guess_design, guess_links
from treestrap.links.guess_sampling import guess_sampling, is_frequency_table, is_named_count
from treestrap.messages import few, note, warning

# An analysis that says how to resample has answered these for itself.
PROPOSALS = ("looks-linked", "looks-designed", "duplicate-id")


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
    elif not design.sampling_columns and (guess := guess_sampling(table)).sampling_columns:
        said = warning(
            "looks-designed",
            "The rows do not seem to be one independent person each, but no design is declared. "
            "The file suggests {design}.",
            design=few(described(guess)),
        )
        yield Finding(said, answers=("use", "decline"))


def described(design: Design) -> list[str]:
    roles = (
        (design.recruiter, "recruiters from “{column}”"),
        (design.coupon, "coupons from “{column}”"),
        (design.is_seed, "seeds from “{column}”"),
        (design.degree, "degrees from “{column}”"),
        (design.site, "sites from “{column}”"),
        (design.weight_column, "weights from “{column}”"),
        (design.strata, "strata from “{column}”"),
        (design.cluster, "clusters from “{column}”"),
        (design.counts, "counts of people from “{column}”"),
    )
    return [template.format(column=name) for name, template in roles if name]


def proposed(table: Table, design: Design, code: str) -> Design:
    """The design once the user has taken up the proposal with this code."""
    if code == "weights-or-counts":
        return design.changed(weight_column=None, counts=design.weight_column)
    if code == "duplicate-id":
        return design.changed(cluster=design.id)
    guess = guess_design(table) if code == "looks-linked" else guess_sampling(table)
    chosen = design.model_dump(exclude_defaults=True)
    return design.changed(**guess.model_dump(exclude_defaults=True) | chosen)


def declined(design: Design, code: str) -> Design:
    return (
        design.changed(no_links=True) if code == "looks-linked" else design.changed(no_design=True)
    )
