"""Run a planned survey many times, and analyse each as the real one will be."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from treestrap.analyses.base import Analysis
from treestrap.analyses.catalogue import analysis_of
from treestrap.core.messages import InputError
from treestrap.core.work import Progress, Work, finish
from treestrap.data.design import Design
from treestrap.data.readers.read import from_frame
from treestrap.data.readers.source import Source
from treestrap.methods.simulation.populations import Population, Rng
from treestrap.study.planning.plan import FEWEST_SIMULATED, MOST_SIMULATED, SurveyPlan
from treestrap.study.planning.sizes import sample_size
from treestrap.study.planning.worlds import population_of, population_size, survey_of
from treestrap.study.scripts import Script
from treestrap.study.study import Study

MOST_SAMPLED = 0.8  # of the population; past that, chains find nobody new
_FIRST_SHOWN = 2  # runs
_REPLICATES = 2_000  # more would move a limit by far less than surveys differ
_MORE_SEEDS, _MORE_PEOPLE = 2, 1.5


class Run(NamedTuple):
    """One simulated survey. A multiplier's figures are shares of the true size."""

    error: float  # the estimate less the truth; NaN without one
    margin: float  # half the interval's width; infinite without one
    holds: bool  # whether the interval holds the truth
    succeeds: bool  # whether it is narrow enough, or shows the change
    died: float  # the share of its rounds in which every chain died


@dataclass(frozen=True, eq=False)
class Trial:
    """One way to run the survey, and what came of it."""

    name: Literal["planned", "more seeds", "more people"]
    people: int
    seeds: int
    runs: tuple[Run, ...] = ()

    def each(self, measure: str) -> "pd.Series[float]":
        return pd.Series([getattr(run, measure) for run in self.runs], dtype=float)

    def margin(self, quantile: float = 0.5) -> float:
        return float(self.each("margin").quantile(quantile, "nearest"))

    def share(self, measure: str) -> float:
        return float(self.each(measure).mean())


Trials = tuple[Trial, ...]  # the plan itself comes first


def trying(plan: SurveyPlan) -> Work[Trials]:
    """Each progress report can preview the runs so far."""
    people = plan.people or sample_size(plan)
    size = population_size(plan, people)
    trials = _ways(plan, people, int(MOST_SAMPLED * size))
    shares = (plan.prevalence, plan.later) if plan.aim == "change" else (plan.prevalence,)
    yield Progress(0, plan.runs)
    rng = np.random.default_rng(plan.seed)
    populations = [population_of(plan, share, size, rng) for share in shares]
    for number in range(plan.runs):
        for at, trial in enumerate(trials):
            # The ways share their random numbers, so that less of their difference is chance.
            run = _run(plan, populations, trial, np.random.default_rng([plan.seed, number]))
            trials[at] = replace(trial, runs=(*trial.runs, run))
            so_far = partial(tuple, trials) if number >= _FIRST_SHOWN else None
            yield Progress(number, plan.runs, so_far)
    return tuple(trials)


def _ways(plan: SurveyPlan, people: int, most: int) -> list[Trial]:
    if people > MOST_SIMULATED or people < FEWEST_SIMULATED:
        raise InputError(
            "cannot-simulate",
            "Only surveys of {fewest} to {most} people can be simulated.",
            fewest=FEWEST_SIMULATED,
            most=MOST_SIMULATED,
        )
    if people > most:
        raise InputError(
            "cannot-simulate",
            "Coupons cannot reach nearly everyone. In this population, simulate at most {most} "
            "people.",
            most=most,
        )
    if plan.seeds >= people:
        raise InputError("cannot-simulate", "There must be fewer seeds than people.")
    ways = [
        Trial("planned", people, plan.seeds),
        Trial("more seeds", people, _MORE_SEEDS * plan.seeds),
        Trial("more people", round(_MORE_PEOPLE * people), plan.seeds),
    ]
    return [way for way in ways if way.seeds < way.people <= most]


def _run(plan: SurveyPlan, populations: list[Population], trial: Trial, rng: Rng) -> Run:
    rounds = [survey_of(each, plan, trial.people, trial.seeds, rng) for each in populations]
    died = float(np.mean([each.recruiter.isna().sum() > trial.seeds for each in rounds]))
    estimate, low, high = _analysed(plan, rounds, _analysis(plan, rng))
    truths = [each.people.trait.mean() for each in populations]
    if plan.aim == "multiplier":
        truth = scale = plan.service_count / truths[0]
    else:
        truth, scale = truths[1] - truths[0] if plan.aim == "change" else truths[0], 1
    margin = (high - low) / 2 / scale if low < high else np.inf
    succeeds = margin <= plan.margin
    if plan.aim == "change":
        succeeds = low > 0 if plan.later > plan.prevalence else high < 0
    return Run((estimate - truth) / scale, margin, low <= truth <= high, succeeds, died)


def _analysed(plan: SurveyPlan, rounds: list[pd.DataFrame], analysis: Analysis) -> list[float]:
    """The estimate and its limits by the default method, each NaN where there is none."""
    design = Design(
        id="id", recruiter="recruiter", degree="degree", population=plan.known_population
    )
    data = rounds[0]
    if plan.aim == "change":
        data = pd.concat([data.assign(round="a"), rounds[1].assign(round="b")], ignore_index=True)
        design = design.changed(round="round")
    script = Script(Study(source=Source(path=""), design=design), from_frame(data))
    script.accept = True  # a network size may look like a code by chance
    try:
        rows = script.do(lambda _, survey: finish(analysis.analysing(survey))).rows
    except InputError:  # such as when nobody has the trait
        return [np.nan] * 3
    row = rows[-1] if plan.aim == "change" else rows[0]
    return [np.nan if each is None else each for each in (row.estimate, row.low, row.high)]


def _analysis(plan: SurveyPlan, rng: Rng) -> Analysis:
    asked = {"of": "trait", "level": "yes", "confidence": plan.confidence}
    asked |= {"replicates": _REPLICATES, "seed": int(rng.integers(2**31))}
    if plan.aim == "change":
        return analysis_of("change", between=("round", "b", "a"), **asked)
    if plan.aim == "multiplier":
        count = plan.service_count
        if plan.count_is == "poisson":
            count = max(int(rng.poisson(count)), 1)
        return analysis_of("multiplier", service_count=count, count_is=plan.count_is, **asked)
    return analysis_of("proportion", **asked)
