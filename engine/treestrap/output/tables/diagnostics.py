"""The diagnostics as tables."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from treestrap.core.arrays import Bools, Ints
from treestrap.core.messages import InputError, Message, note
from treestrap.core.sheet import Cell, Number, Sheet
from treestrap.core.work import Progress, Work
from treestrap.data.sites import sites_of
from treestrap.data.survey import Survey
from treestrap.methods.catalogue import WEIGHTINGS
from treestrap.methods.diagnostics.flags import NAMES, flags
from treestrap.methods.diagnostics.indicator import Indicator, forest_of
from treestrap.methods.request import Analysis
from treestrap.output.privacy.ledger import Group, answers_of, without_gaps


def _number(value: float, decimals: int, percent: bool = False) -> Number | None:
    return Number(float(value), decimals, percent) if np.isfinite(value) else None


def _estimate(indicator: Indicator, value: float) -> Number | None:
    return _number(value, 1 if indicator.is_share else 2, indicator.is_share)


def titled(title: str, indicator: Indicator) -> str:
    return f"{title}: {indicator.name}" + (f" ({indicator.site})" if indicator.site else "")


def answers(indicator: Indicator, among: Bools | Ints | slice = slice(None)) -> Group:
    """The answers of some of the indicator's people, by default of all."""
    return answers_of(indicator.survey, indicator.column.name, indicator.people[among])


def _weighted(indicator: Indicator) -> Message:
    entry = WEIGHTINGS.get(indicator.weighting.name)
    return note("weights-used", "Weights: {name}.", name=entry.label if entry else "your column")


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
                ratio=f"{homophily.ratio:.2f}",
                chi=f"{homophily.chi_square:.1f}",
                df=homophily.freedom,
                p="p < 0.001" if homophily.p_value < 0.001 else f"p = {homophily.p_value:.3f}",
            )
        )
    header = ["Recruiter", *(name.rpartition(" = ")[2] for name in chains.names), "All recruits"]
    # A row tells of the recruiters as well as of their recruits.
    recruiter = indicator.forest.recruiter[indicator.people]
    people = [
        len(np.unique(recruiter[chains.paired & (chains.source == group)]))
        for group in range(chains.size)
    ]
    source = without_gaps(chains.source, ~chains.is_seed)
    groups = [[answers(indicator, source == group)] for group in range(chains.size)]
    return Sheet(titled("Who recruits whom", indicator), header, rows, notes, people, groups=groups)


def activity_sheet(indicator: Indicator) -> Sheet:
    chains = indicator.chains
    sizes = np.bincount(chains.group[chains.known]).tolist()
    header = ["Answer", "n", "Population homophily", "Mean degree", "Differential activity"]
    rows: list[list[Cell]] = [
        [
            name,
            sizes[group],
            _number(indicator.population_homophily(group), 2),
            _number(indicator.mean_degree(group), 1),
            _number(indicator.differential_activity(group), 2),
        ]
        for group, name in enumerate(chains.names)
    ]
    title = titled("Homophily and activity", indicator)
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
            f"Tree {tree + 1}",
            size,
            *(_estimate(indicator, v) for v in (within, without, without - indicator.estimate)),
        ]
        for tree, size, within, without in numbers
    ]
    header = ["Tree", "n", "Within it", "Without it", "Change"]
    title = titled("Each tree left out", indicator)
    everyone = answers(indicator)
    groups = [[answers(indicator, indicator.tree == tree), everyone] for tree in indicator.trees]
    return Sheet(title, header, rows, [_weighted(indicator)], sizes, groups=groups)


@dataclass(frozen=True)
class Overview:
    sheet: Sheet  # its notes spell out each row's signs of trouble
    subjects: list[tuple[Analysis, str | None]]  # each row's indicator and site


def overview(survey: Survey, analyses: Iterable[Analysis]) -> Work[Overview]:
    """A row for each indicator in each site, as recruitment can go wrong in one site alone."""
    forest_of(survey)
    subjects = [(analysis, site.name) for analysis in analyses for site in sites_of(survey)]
    rows: list[list[Cell]] = []
    groups: list[list[Group]] = []
    notes, people = [], []
    for done, (analysis, site) in enumerate(subjects):
        yield Progress(done, len(subjects))
        cells: list[Cell]
        try:
            indicator = Indicator(survey, analysis, site)
        except InputError as problem:
            name, count, said = str(analysis.of), 0, [replace(problem.message, severity="warning")]
            cells = [None, None, None, "cannot be checked"]
            groups.append([])
        else:
            name, count, said = indicator.name, int(indicator.known.sum()), flags(indicator)
            groups.append([answers(indicator)])
            homophily = indicator.recruitment_homophily
            cells = [
                count,
                _estimate(indicator, indicator.estimate),
                _number(homophily.ratio, 2) if homophily else None,
                "; ".join(NAMES[message.code] for message in said) or "none",
            ]
        rows.append([name, *filter(None, [site]), *cells])
        people.append(count)
        where = {"row": f"{site}: {name}" if site else name}
        notes += [
            replace(m, template="{row}. " + m.template, values=m.values | where, about=(done,))
            for m in said
        ]
    naming = ["Indicator", *["Site"] * any(site for _, site in subjects)]
    header = [*naming, "n", "Estimate", "Recruitment homophily", "Signs of trouble"]
    title = "Diagnostics of every indicator"
    sheet = Sheet(title, header, rows, notes, people, len(naming), groups=groups)
    return Overview(sheet, subjects)
