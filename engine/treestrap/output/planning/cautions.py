"""Where the simulated surveys speak against a plan."""

from math import sqrt

from treestrap.core.messages import Message, note, warning
from treestrap.core.text import Number, numeral
from treestrap.study.planning.advice import people_needed
from treestrap.study.planning.plan import SurveyPlan
from treestrap.study.planning.sizes import design_effect_for
from treestrap.study.planning.trials import Trial, Trials

_FEWEST_RUNS = 20  # before that, advice would change with every run
_RISKY = 0.1  # a chance of dying out
_NEAR = 0.05  # so close to an aim, simulated figures may miss it by chance
_AMPLE = 0.8  # of the planned people: if fewer would do, that is worth saying


def chance(share: float) -> Number:
    return Number(share, 0, percent=True)


def cautions(plan: SurveyPlan, trials: Trials) -> list[Message]:
    if not trials or len(trials[0].runs) < min(plan.runs, _FEWEST_RUNS):
        return []
    # The width of intervals that miss the truth is no guide to the size.
    said = (_misses(plan, trials[0]) or _size(plan, trials), _dies_out(trials[0]))
    return [each for each in said if each]


def _size(plan: SurveyPlan, trials: Trials) -> Message | None:
    trial = trials[0]
    is_short = trial.margin() > plan.margin * (1 + _NEAR)
    if plan.aim == "change":
        is_short = trial.share("succeeds") < plan.power - _NEAR
    needed = people_needed(plan, trials)
    if not needed or (is_short and needed <= trial.people):
        return warning("not-met", "The aim is not met.") if is_short else None
    effect = numeral(design_effect_for(plan, needed), ".1f")
    if is_short:
        return warning(
            "falls-short",
            "The aim is not met. It needs about {count} people, as if the design effect were "
            "{effect}.",
            count=needed,
            effect=effect,
        )
    if needed < _AMPLE * trial.people:
        return note(
            "ample",
            "About {count} people would do, as if the design effect were {effect}.",
            count=needed,
            effect=effect,
        )
    return None


def _dies_out(trial: Trial) -> Message | None:
    if trial.share("died") < _RISKY:
        return None
    return warning(
        "dies-out",
        "All chains die out in {share} of surveys. Plan more seeds or coupons, or keep seeds in "
        "reserve.",
        share=chance(trial.share("died")),
    )


def _misses(plan: SurveyPlan, trial: Trial) -> Message | None:
    luck = 3 * sqrt(plan.confidence * (1 - plan.confidence) / len(trial.runs))
    if trial.share("holds") >= plan.confidence - max(_NEAR, luck):
        return None
    share = chance(trial.share("holds"))
    return warning("misses", "Too few of the intervals hold the truth: {share}.", share=share)
