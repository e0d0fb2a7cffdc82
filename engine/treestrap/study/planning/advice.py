"""What the simulated surveys say about changing the plan."""

from math import ceil, isfinite

import numpy as np

from treestrap.study.planning.plan import SurveyPlan
from treestrap.study.planning.sizes import quantile
from treestrap.study.planning.trials import MOST_SAMPLED, Trial

_ROUNDED_TO = 10


def people_needed(plan: SurveyPlan, trial: Trial) -> int | None:
    """Roughly how many would meet the aim, if margins shrink as in a random sample.

    None if there is no telling, or if the population is too small.
    """
    excess = trial.margin() / plan.margin
    if plan.aim == "change":
        luck = quantile(plan.power) * trial.each("error").std()
        excess = (trial.margin() + luck) / abs(plan.later - plan.prevalence)
    if not isfinite(excess):
        return None
    everyone = 1 / plan.known_population if plan.known_population else 0
    people = 1 / ((1 / trial.people - everyone) / excess**2 + everyone)
    largest = plan.service_count / plan.prevalence if plan.aim == "multiplier" else np.inf
    if people > MOST_SAMPLED * (plan.known_population or largest):
        return None
    return _ROUNDED_TO * ceil(people / _ROUNDED_TO)


def narrowing(planned: Trial, other: Trial) -> float:
    """The share by which the other way narrows the interval; 0 if chance could explain it."""
    margins = [each.each("margin").to_numpy() for each in (planned, other)]
    count = min(map(len, margins))
    before, after = (np.log(each[:count]) for each in margins)
    given = np.isfinite(before) & np.isfinite(after)
    gains = before[given] - after[given]
    if len(gains) < 2 or gains.mean() < 2 * gains.std(ddof=1) / np.sqrt(len(gains)):
        return 0.0
    gain = 1 - other.margin() / planned.margin()  # as the table has it
    return max(gain, 0.0) if isfinite(gain) else 0.0
