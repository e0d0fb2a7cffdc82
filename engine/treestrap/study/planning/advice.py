"""What the simulated surveys say about changing the plan."""

from math import ceil, log

import numpy as np
import pandas as pd

from treestrap.study.planning.plan import SurveyPlan
from treestrap.study.planning.sizes import quantile
from treestrap.study.planning.trials import MOST_SAMPLED, Trial, Trials

_ROUNDED_TO = 10
_FARTHEST = 5  # times the people simulated; past that, extrapolating is guessing
_AT_RANDOM, _SLOWEST = 0.5, 0.25  # margins shrink as this power of the number of people


def people_needed(plan: SurveyPlan, trials: Trials) -> int | None:
    """Roughly how many would meet the aim. None if there is no telling, or too few exist."""
    sized = [each for each in trials if each.name != "more seeds"]
    excesses = np.array([_excess(plan, each) for each in sized])
    if not np.isfinite(excesses).all():
        return None
    everyone = 1 / plan.known_population if plan.known_population else 0
    variances = np.array([1 / each.people - everyone for each in sized])  # of a random sample
    pace = _AT_RANDOM
    if len(sized) > 1:  # in a divided network, more people buy less than in a random sample
        seen = _gains(*sized).mean() / np.log(variances[0] / variances[1])
        pace = float(np.clip(np.nan_to_num(seen), _SLOWEST, _AT_RANDOM))
    nearest = np.abs(np.log(excesses)).argmin()
    people = float(1 / (variances[nearest] / excesses[nearest] ** (1 / pace) + everyone))
    largest = plan.service_count / plan.prevalence if plan.aim == "multiplier" else np.inf
    if people > MOST_SAMPLED * (plan.known_population or largest):
        return None
    if people > _FARTHEST * sized[-1].people:
        return None
    return _ROUNDED_TO * ceil(people / _ROUNDED_TO)


def _excess(plan: SurveyPlan, trial: Trial) -> float:
    """How many times too wide the intervals are."""
    if plan.aim != "change":
        return trial.margin() / plan.margin
    luck = quantile(plan.power) * trial.each("error").std()
    return (trial.margin() + luck) / abs(plan.later - plan.prevalence)


def _gains(planned: Trial, other: Trial) -> "pd.Series[float]":
    """For each run that both have an interval in, the log of the ratio of their margins."""
    ratios = planned.each("margin") / other.each("margin")
    return ratios[ratios.between(0, np.inf, "neither")].map(log)


def narrowing(planned: Trial, other: Trial) -> float:
    """The share by which the other way narrows the interval; 0 if chance could explain it."""
    gains = _gains(planned, other)
    gain = 1 - other.margin() / planned.margin()  # as the table has it
    is_clear = len(gains) > 1 and gains.mean() > 2 * gains.std() / np.sqrt(len(gains))
    return gain if is_clear and 0 < gain < 1 else 0.0
