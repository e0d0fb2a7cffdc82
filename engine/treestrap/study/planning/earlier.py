"""What an earlier round suggests for the next, in each of its sites."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from treestrap.analyses.proportion import Proportion
from treestrap.analyses.shared.scope import survey_for
from treestrap.core.arrays import Floats, Ints
from treestrap.core.messages import InputError
from treestrap.core.text import tr
from treestrap.core.work import Work, stage
from treestrap.data.links.forest import Forest
from treestrap.data.rounds import rounds_in
from treestrap.data.sites import sites_of
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.estimator import with_choice
from treestrap.methods.statistics.yes import likeliest_level
from treestrap.methods.weights.choose import weights_for
from treestrap.study.planning.likeness import likeness
from treestrap.study.planning.plan import SMALLEST_POPULATION, SurveyPlan

# With fewer of either answer a design effect means little, and a share could tell on someone.
_FEWEST_ANSWERS = 5
_NEARLY_ALL = 0.85  # where fewer answer, the question is taken to be for a subgroup


@dataclass(frozen=True)
class Earlier:
    site: str
    people: int
    values: dict[str, Any]  # for the fields of a plan

    def applied(self, plan: SurveyPlan) -> SurveyPlan:
        aim = plan.aim
        if aim in ("proportion", "subgroup"):
            aim = "subgroup" if self.values["subgroup"] < 1 else "proportion"
        return plan.changed(aim=aim, from_earlier=True, **self.values)


def learning(
    survey: Survey,
    of: str,
    level: str | None = None,
    among: str | None = None,
    in_round: str | None = None,
) -> Work[list[Earlier]]:
    """From the latest round, unless one is named. Sites with too few answers are left out."""
    in_round = in_round or next(reversed(rounds_in(survey)), None)
    level = level or likeliest_level(survey.column(of)) or ""
    question = Proportion.parse(of=of, level=level, among=among, in_round=in_round)
    whole = survey_for(survey, question.changed(among=None))
    narrowed = survey_for(survey, question)
    if not whole.forest or not whole.design.degree:
        raise InputError("needs-links", "The earlier round needs its links and network sizes.")
    request = question.request()
    chosen = with_choice(narrowed, request)
    # Weights that allow for the population's size would hide how unequal the networks are.
    column, weights = chosen.column(of), weights_for(chosen, request.changed(weights="rds2")).values
    trait = np.where(
        column.known & narrowed.included, column.codes == column.code_of(level), np.nan
    )

    found, sites = [], sites_of(whole)
    for at, site in enumerate(sites):
        people = site.people[whole.included[site.people]]
        if min((trait[people] == 1).sum(), (trait[people] == 0).sum()) < _FEWEST_ANSWERS:
            continue
        here = np.isin(np.arange(len(whole)), people)
        work = question.analysing(replace(whole, included=here, narrowing=None))
        result = yield from stage(work, 100 * at // len(sites), 100 * (at + 1) // len(sites))
        row = result.rows[0]
        if row.estimate is None or not row.design_effect:
            continue
        values: dict[str, Any] = {
            "prevalence": _within(row.estimate, 0.001, 0.999, 3),
            "design_effect": _within(row.design_effect, 1, 100, 1),
            **_answering(trait[people], weights[people], bool(among)),
            **_recruiting(whole.forest, people, len(whole.design.issued)),
        }
        values |= likeness(
            whole.forest, trait, people, row.design_effect, values["weighting_effect"]
        )
        if site.population and site.population >= SMALLEST_POPULATION:
            values["population"] = round(site.population)
        name = site.labels.get(whole.design.site or "", tr("Everyone"))
        found.append(Earlier(name, len(people), values))
    if not found:
        raise InputError(
            "too-few",
            "No site has at least {count} people with this answer and as many without it.",
            count=_FEWEST_ANSWERS,
        )
    return found


def _within(value: float, least: float, most: float, digits: int = 2) -> float:
    return round(float(np.clip(value, least, most)), digits)


def _answering(trait: Floats, weights: Floats, has_condition: bool) -> dict[str, float]:
    answered = float(np.average(~np.isnan(trait), weights=weights))
    is_subgroup = has_condition or answered < _NEARLY_ALL
    used = weights[weights > 0]
    return {
        "subgroup": _within(answered, 0.01, 1) if is_subgroup else 1,
        "usable": 1 if is_subgroup else round(answered, 2),
        "weighting_effect": _within(np.mean(used**2) / used.mean() ** 2, 1, 10, 1),  # Kish's
    }


def _recruiting(forest: Forest, people: Ints, coupon_columns: int) -> dict[str, float]:
    """The return rate is that of the first half, whose coupons had time to come back."""
    brought = forest.recruit_counts[people]
    coupons = int(np.clip(coupon_columns or brought.max(), 1, 10))
    return {
        "seeds": int(np.clip((forest.recruiter[people] < 0).sum(), 1, 500)),
        "coupons": coupons,
        "return_rate": _within(brought[: len(people) // 2].mean() / coupons, 0.01, 1),
    }
