"""The diagnostic measures of one indicator, in one site or in all."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import chdtrc

from treestrap.core.arrays import Bools, Floats, Ints
from treestrap.core.messages import InputError, error
from treestrap.data.columns.doubts import Use, require_settled
from treestrap.data.links.forest import Forest
from treestrap.data.sites import recruitment_order, sites_of
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.choices import check
from treestrap.methods.bootstrap.estimator import with_choice
from treestrap.methods.request import Request
from treestrap.methods.statistics.yes import likeliest_level
from treestrap.methods.subject import Factor
from treestrap.methods.weights.chains import MOST_GROUPS, chains_of
from treestrap.methods.weights.choose import weights_for
from treestrap.methods.weights.degrees import degrees


def forest_of(survey: Survey) -> Forest:
    """Raises InputError with whatever keeps the survey from having one."""
    if survey.forest:
        return survey.forest
    errors = (message for message in survey.messages if message.severity == "error")
    otherwise = error("needs-links", "This needs recruitment links.")
    raise InputError(next(errors, otherwise))


def indicator_names(survey: Survey) -> list[str]:
    """The columns that hold a few answers and are no part of the design."""
    taken = {*survey.design.columns, "wave", "seed", "tree"}
    return [
        name
        for name, column in survey.table.columns.items()
        if name not in taken
        and column.has_categories
        and 2 <= len(column.levels) <= MOST_GROUPS
        and np.bincount(column.codes + 1)[1:].max() > 1
    ]


def request_for(survey: Survey, name: str, level: str | None = None, **options: object) -> Request:
    """A measurement's mean, or the share of an answer: the given one, or the likeliest."""
    column = survey.column(name)
    if level is None and column.kind == "number" and not column.has_categories:
        return Request.parse(traits=("smooth", "describes"), of=name, **options)
    level = level or likeliest_level(column)
    return Request.parse(of=name, level=level, **options)


@dataclass(frozen=True)
class Homophily:
    ratio: float  # recruits like their recruiter ÷ those expected by chance
    beyond_chance: float  # from 0 for chance to 1 for always alike (Cohen's kappa)
    chi_square: float
    freedom: int
    p_value: float


class Indicator:
    """Arrays have an entry for each person, in the order of recruitment."""

    def __init__(self, survey: Survey, request: Request, site: str | None = None) -> None:
        self.forest = forest_of(survey)
        check(survey, request)
        assert request.of
        use: Use = "amounts" if request.level is None else "any"
        require_settled(survey.column(request.of).doubts, use)
        survey = with_choice(survey, request)
        self.survey, self.site = survey, site
        self.weighting = weights_for(survey, request)
        usable = survey.included & (self.weighting.values > 0)
        degree = np.ones(len(survey))
        for each in sites_of(survey):
            if site not in (None, each.name):
                usable[each.people] = False
            elif survey.design.degree and usable[each.people].any():
                degree[each.people] = degrees(survey, request, each.people)[0]
        order = recruitment_order(survey)
        self.people = people = order[(usable & (degree > 0))[order]]
        self.weights, self.degree = self.weighting.values[people], degree[people]
        self.tree, self.wave = self.forest.tree[people], self.forest.wave[people]
        self.chains = chains_of(survey, request, people)
        self.known = self.chains.known

        self.column = column = survey.column(request.of)
        self.is_share = request.level is not None
        if request.level is None:
            self.name, values = column.name, column.numbers
        else:
            code = column.code_of(request.level)
            self.name, values = Factor(column.name, column.levels[code]).label, column.codes == code
        self.values = np.where(self.known, values[people], 0.0)
        self.estimate = self.mean(self.values, self.known)

    def mean(self, values: Floats, among: Bools) -> float:
        total = self.weights[among].sum()
        return float(self.weights[among] @ values[among] / total) if total else np.nan

    @cached_property
    def spread(self) -> float:
        return float(np.sqrt(self.mean((self.values - self.estimate) ** 2, self.known)))

    def running(self, tree: int | None = None) -> Floats:
        """RDS-II on the first one, two, … respondents of the survey, or of one tree."""
        own = slice(None) if tree is None else self.tree == tree
        weights = (self.known / self.degree)[own]
        totals = np.cumsum(weights)
        return np.cumsum(weights * self.values[own]) / np.where(totals > 0, totals, np.nan)

    @cached_property
    def trees(self) -> Ints:
        """The trees in which somebody answered."""
        return np.unique(self.tree[self.known])

    def by_tree(self, values: Floats | float) -> Floats:
        return np.bincount(self.tree, self.known * values)[self.trees].astype(float)

    @cached_property
    def within_trees(self) -> Floats:
        return self.by_tree(self.weights * self.values) / self.by_tree(self.weights)

    @cached_property
    def without_trees(self) -> Floats:
        """The estimate with each tree left out. Each site keeps its share of the total."""
        site = np.zeros(len(self.survey), np.intp)
        for index, each in enumerate(sites_of(self.survey)):
            site[each.people] = 0 if self.weighting.name == "none" else index
        cell = self.tree * (site.max() + 1) + site[self.people]

        def rest(values: Floats) -> tuple[Floats, Floats]:
            sums = np.bincount(cell, values, (self.tree.max() + 1) * (site.max() + 1))
            table = sums.reshape(-1, site.max() + 1)
            return table.sum(axis=0), table.sum(axis=0) - table[self.trees]

        whole, left = rest(self.weights)
        factor = whole / np.where(left > 0, left, np.inf)
        top = (rest(self.weights * self.values)[1] * factor).sum(axis=1)
        bottom = (rest(self.weights * self.known)[1] * factor).sum(axis=1)
        return np.asarray(top / np.where(bottom > 0, bottom, np.nan))

    @cached_property
    def recruitment_homophily(self) -> Homophily | None:
        pairs = self.chains.transitions
        rows, columns = pairs.sum(axis=1), pairs.sum(axis=0)
        freedom = (np.count_nonzero(rows) - 1) * (np.count_nonzero(columns) - 1)
        expected = np.outer(rows, columns) / max(pairs.sum(), 1)
        if not (freedom and expected.trace()):
            return None
        possible = expected > 0
        chi_square = float(((pairs - expected)[possible] ** 2 / expected[possible]).sum())
        alike, chance = pairs.trace(), expected.trace()
        kappa = (alike - chance) / (pairs.sum() - chance)
        p_value = float(chdtrc(freedom, chi_square))
        return Homophily(alike / chance, kappa, chi_square, int(freedom), p_value)

    def mean_degree(self, group: int) -> float:
        return self.mean(self.degree, self.chains.group == group)

    def differential_activity(self, group: int) -> float:
        """The group's mean degree ÷ that of everyone else who answered."""
        others = self.known & (self.chains.group != group)
        return self.mean_degree(group) / self.mean(self.degree, others)

    def population_homophily(self, group: int) -> float:
        """Ties between the group and the rest that chance would give ÷ those estimated."""
        inside, size = self.chains.group == group, len(self.survey)
        recruiter = self.forest.recruiter[self.people]

        def of_recruits(values: Floats | Bools) -> Floats:
            return np.bincount(recruiter + 1, values, size + 1)[self.people + 1].astype(float)

        recruits = of_recruits(np.ones(len(recruiter)))
        kept = (recruits > 0) & (of_recruits(~self.known) == 0)
        share_inside = of_recruits(inside) / np.maximum(recruits, 1)
        across = np.where(inside, 1 - share_inside, share_inside)
        ours, theirs, crossing = (
            self.mean(self.degree * part, kept & self.known) for part in (inside, ~inside, across)
        )
        return 2 * ours * theirs / (self.mean(self.degree, kept) * crossing) if crossing else np.nan
