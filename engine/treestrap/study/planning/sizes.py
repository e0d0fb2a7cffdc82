"""The usual formulas for a sample size."""

from math import ceil, sqrt
from statistics import NormalDist

from treestrap.core.messages import InputError
from treestrap.core.text import Number
from treestrap.study.planning.plan import SurveyPlan

quantile = NormalDist().inv_cdf


def sample_size(plan: SurveyPlan) -> int:
    """The people to enrol, in each round."""
    answers = plan.design_effect * _at_random(plan) / plan.denominator
    if population := plan.known_population:
        answers /= 1 + (answers - 1) / population
    people = ceil(answers / plan.usable)
    if population and people > population:
        raise InputError(
            "out-of-reach", "Even the whole population would give too few usable answers."
        )
    return people


def design_effect_for(plan: SurveyPlan, people: int) -> float:
    """The design effect with which the formula would give so many people."""
    answers = people * plan.usable
    if population := plan.known_population:
        answers *= (population - 1) / (population - answers)
    return answers * plan.denominator / _at_random(plan)


def _at_random(plan: SurveyPlan) -> float:
    """The size of a simple random sample that would do."""
    z, p = quantile((1 + plan.confidence) / 2), plan.prevalence
    if plan.aim == "change":
        later, mean = plan.later, (p + plan.later) / 2
        if later == p:
            raise InputError("no-change", "The two shares are the same, so there is no change.")
        without = sqrt(2 * mean * (1 - mean))
        with_change = sqrt(p * (1 - p) + later * (1 - later))
        return ((z * without + quantile(plan.power) * with_change) / (later - p)) ** 2
    if plan.aim == "multiplier":
        of_count = 0 if plan.count_is == "exact" else 1 / plan.service_count
        left = (plan.margin / z) ** 2 - of_count
        if left <= 0:
            raise InputError(
                "out-of-reach",
                "No sample is enough, because the count alone is uncertain by {least}. Allow a "
                "wider margin, or count more people.",
                least=Number(z * sqrt(of_count), 1, percent=True),
            )
        return (1 - p) / (p * left)
    return z**2 * p * (1 - p) / plan.margin**2
