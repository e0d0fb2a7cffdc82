"""The diagnostic measures of one indicator, in one site or in all."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import chdtrc

from treestrap.core.arrays import Bools, Floats
from treestrap.core.messages import InputError, error
from treestrap.core.text import joined
from treestrap.data.columns.doubts import Use, require_settled
from treestrap.data.formulas.domain import among, among_words
from treestrap.data.links.forest import Forest
from treestrap.data.rounds import chosen_round
from treestrap.data.sites import inherited, sites_of
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.choices import check
from treestrap.methods.bootstrap.estimator import with_choice
from treestrap.methods.diagnostics.answers import Answers, turns_and_sites
from treestrap.methods.diagnostics.interview_columns import DEVICE, INTERVIEWER
from treestrap.methods.request import Request
from treestrap.methods.statistics.yes import likeliest_level
from treestrap.methods.subject import Factor
from treestrap.methods.weights.chains import MOST_GROUPS, chains_of
from treestrap.methods.weights.choose import weights_for
from treestrap.methods.weights.degrees import degrees
from treestrap.methods.weights.pooling import counted_people

_ABOUT_THE_INTERVIEW = re.compile(rf"^(_|meta[/-])|{DEVICE}|{INTERVIEWER}", re.IGNORECASE)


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


def question_names(survey: Survey) -> list[str]:
    """Those of them that people were asked, as far as their names tell."""
    return [name for name in indicator_names(survey) if not _ABOUT_THE_INTERVIEW.search(name)]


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


class Indicator(Answers):
    def __init__(self, survey: Survey, request: Request, site: str | None = None) -> None:
        self.forest = forest_of(survey)
        check(survey, request)
        assert request.of
        use: Use = "amounts" if request.level is None else "any"
        require_settled(survey.column(request.of).doubts, use)
        survey = among(survey, request.among)
        if request.is_step and request.level:
            survey = survey.with_columns(survey.column(request.of).passing(request.level))
        survey = with_choice(survey, request)
        self.survey, self.site = survey, site
        self.weighting = weights_for(survey, request)
        usable = survey.included & (self.weighting.values > 0) & counted_people(survey, request)
        if (code := chosen_round(survey, request.in_round)) is not None:
            usable &= inherited(survey, str(survey.design.round)) == code
        degree = np.ones(len(survey))
        for each in sites_of(survey):
            if site not in (None, each.name):
                usable[each.people] = False
            elif survey.design.degree and usable[each.people].any():
                degree[each.people] = degrees(survey, request, each.people)[0]
        people = np.flatnonzero(usable & (degree > 0))
        people = people[np.argsort(turns_and_sites(survey)[0][people])]
        self.degree = degree[people]
        self.chains = chains_of(survey, request, people)

        self.column = column = survey.column(request.of)
        if request.level is None:
            self.factor, values = Factor(column.name), column.numbers
        else:
            code = column.code_of(request.level)
            self.factor, values = Factor(column.name, column.levels[code]), column.codes == code
        self.name = self.factor.label
        if request.among:
            self.name = joined(", ", [self.name, among_words(request.among)])
        super().__init__(
            survey,
            people,
            np.where(self.chains.known, values[people], np.nan),
            self.weighting.values[people],
            is_share=request.level is not None,
            sites_keep_shares=self.weighting.name != "none",
        )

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
