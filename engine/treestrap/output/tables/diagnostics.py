"""The diagnostics as tables."""

import numpy as np

from treestrap.core.arrays import Bools, Ints
from treestrap.core.messages import Message, note
from treestrap.core.sheet import Cell, Group, Sheet
from treestrap.core.text import Number, joined, numeral, p_text, tr
from treestrap.methods.catalogue import WEIGHTINGS
from treestrap.methods.diagnostics.indicator import Indicator
from treestrap.output.privacy.ledger import answers_of, without_gaps


def finite(value: float, decimals: int, percent: bool = False) -> Number | None:
    return Number(float(value), decimals, percent) if np.isfinite(value) else None


def estimate_cell(indicator: Indicator, value: float) -> Number | None:
    return finite(value, 1 if indicator.is_share else 2, indicator.is_share)


def titled(title: str, indicator: Indicator) -> str:
    name = indicator.name
    if indicator.site:
        name = tr("{name} ({site})", name=name, site=indicator.site)
    return joined(": ", [title, name])


def answers(indicator: Indicator, among: Bools | Ints | slice = slice(None)) -> Group:
    """The answers of some of the indicator's people, by default of all."""
    return answers_of(indicator.survey, indicator.column.name, indicator.people[among])


def _weighted(indicator: Indicator) -> Message:
    entry = WEIGHTINGS.get(indicator.weighting.name)
    return note(
        "weights-used", "Weights: {name}.", name=entry.label if entry else tr("your column")
    )


def transitions_sheet(indicator: Indicator) -> Sheet:
    chains = indicator.chains
    pairs = chains.transitions.astype(int).tolist()
    rows = [[name, *own, sum(own)] for name, own in zip(chains.names, pairs, strict=True)]
    notes = []
    if homophily := indicator.recruitment_homophily:
        notes.append(
            note(
                "recruitment-homophily",
                "Recruitment homophily is {ratio}, where 1 is chance (chi-square {chi} on {df} df, "
                "{p}; the test treats pairs as independent).",
                ratio=numeral(homophily.ratio, ".2f"),
                chi=numeral(homophily.chi_square, ".1f"),
                df=homophily.freedom,
                p=p_text(homophily.p_value),
            )
        )
    header = [tr("Recruiter"), *(each.answer for each in chains.factors), tr("All recruits")]
    # A row tells of the recruiters as well as of their recruits.
    recruiter = indicator.forest.recruiter[indicator.people]
    people = [
        len(np.unique(recruiter[chains.paired & (chains.source == group)]))
        for group in range(chains.size)
    ]
    source = without_gaps(chains.source, ~chains.is_seed)
    groups = [[answers(indicator, source == group)] for group in range(chains.size)]
    return Sheet(
        titled(tr("Who recruits whom"), indicator), header, rows, notes, people, groups=groups
    )


def activity_sheet(indicator: Indicator) -> Sheet:
    chains = indicator.chains
    sizes = np.bincount(chains.group[chains.known]).tolist()
    header = [
        tr("Answer"),
        tr("n"),
        tr("Population homophily"),
        tr("Mean degree"),
        tr("Differential activity"),
    ]
    rows: list[list[Cell]] = [
        [
            name,
            sizes[group],
            finite(indicator.population_homophily(group), 2),
            finite(indicator.mean_degree(group), 1),
            finite(indicator.differential_activity(group), 2),
        ]
        for group, name in enumerate(chains.names)
    ]
    title = titled(tr("Homophily and activity"), indicator)
    # Differential activity gives the mean degree of all the others too.
    degree, people = str(indicator.survey.design.degree), indicator.people
    groups = [
        [Group(degree, people[chains.group == group]), Group(degree, people[chains.known])]
        for group in range(chains.size)
    ]
    return Sheet(title, header, rows, [_weighted(indicator)], sizes, groups=groups)


def left_out_sheet(indicator: Indicator) -> Sheet:
    sizes = indicator.by_tree(1).astype(int).tolist()
    numbers = zip(
        indicator.trees, sizes, indicator.within_trees, indicator.without_trees, strict=True
    )
    rows: list[list[Cell]] = [
        [
            tr("Tree {tree}", tree=tree + 1),
            size,
            *(estimate_cell(indicator, v) for v in (within, without, without - indicator.estimate)),
        ]
        for tree, size, within, without in numbers
    ]
    header = [tr("Tree"), tr("n"), tr("Within it"), tr("Without it"), tr("Change")]
    title = titled(tr("Each tree left out"), indicator)
    everyone = answers(indicator)
    groups = [[answers(indicator, indicator.tree == tree), everyone] for tree in indicator.trees]
    return Sheet(title, header, rows, [_weighted(indicator)], sizes, groups=groups)
