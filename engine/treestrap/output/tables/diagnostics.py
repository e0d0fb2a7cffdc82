"""The diagnostics as tables."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from treestrap.core.arrays import Bools, Ints
from treestrap.core.messages import InputError, Message, note
from treestrap.core.sheet import Cell, Group, Sheet
from treestrap.core.text import Number, joined, numeral, p_text, tr
from treestrap.core.work import Progress, Work
from treestrap.data.sites import sites_of
from treestrap.data.survey import Survey
from treestrap.methods.catalogue import WEIGHTINGS
from treestrap.methods.diagnostics.flags import NAMES, flags
from treestrap.methods.diagnostics.indicator import Indicator, forest_of
from treestrap.methods.request import Request
from treestrap.output.privacy.ledger import answers_of, without_gaps


def _number(value: float, decimals: int, percent: bool = False) -> Number | None:
    return Number(float(value), decimals, percent) if np.isfinite(value) else None


def _estimate(indicator: Indicator, value: float) -> Number | None:
    return _number(value, 1 if indicator.is_share else 2, indicator.is_share)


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
    header = [tr("Recruiter"), *(str(each.level) for each in chains.factors), tr("All recruits")]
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
            _number(indicator.population_homophily(group), 2),
            _number(indicator.mean_degree(group), 1),
            _number(indicator.differential_activity(group), 2),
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
            *(_estimate(indicator, v) for v in (within, without, without - indicator.estimate)),
        ]
        for tree, size, within, without in numbers
    ]
    header = [tr("Tree"), tr("n"), tr("Within it"), tr("Without it"), tr("Change")]
    title = titled(tr("Each tree left out"), indicator)
    everyone = answers(indicator)
    groups = [[answers(indicator, indicator.tree == tree), everyone] for tree in indicator.trees]
    return Sheet(title, header, rows, [_weighted(indicator)], sizes, groups=groups)


@dataclass(frozen=True)
class Overview:
    sheet: Sheet  # its notes spell out each row's signs of trouble
    subjects: list[tuple[Request, str | None]]  # each row's indicator and site


def overview(survey: Survey, analyses: Iterable[Request]) -> Work[Overview]:
    """A row for each indicator in each site, as recruitment can go wrong in one site alone."""
    forest_of(survey)
    subjects = [(request, site.name) for request in analyses for site in sites_of(survey)]
    rows: list[list[Cell]] = []
    groups: list[list[Group]] = []
    notes, people = [], []
    for done, (request, site) in enumerate(subjects):
        yield Progress(done, len(subjects))
        cells: list[Cell]
        try:
            indicator = Indicator(survey, request, site)
        except InputError as problem:
            name, count, said = str(request.of), 0, [replace(problem.message, severity="warning")]
            cells = [None, None, None, tr("cannot be checked")]
            groups.append([])
        else:
            name, count, said = indicator.name, int(indicator.known.sum()), flags(indicator)
            groups.append([answers(indicator)])
            homophily = indicator.recruitment_homophily
            cells = [
                count,
                _estimate(indicator, indicator.estimate),
                _number(homophily.ratio, 2) if homophily else None,
                joined("; ", (NAMES[message.code] for message in said)) or tr("none"),
            ]
        rows.append([name, *filter(None, [site]), *cells])
        people.append(count)
        notes += [replace(each.at(joined(": ", [site, name])), about=(done,)) for each in said]
    naming = [tr("Indicator")]
    if any(site for _, site in subjects):
        naming.append(tr("Site"))
    header = [*naming, tr("n"), tr("Estimate"), tr("Recruitment homophily"), tr("Signs of trouble")]
    title = tr("Diagnostics of every indicator")
    sheet = Sheet(title, header, rows, notes, people, len(naming), groups=groups)
    return Overview(sheet, subjects)
