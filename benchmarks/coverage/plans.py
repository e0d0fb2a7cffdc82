"""How well a plan made from one round foretells the margin of the next, and how soon it answers.

python -m benchmarks.coverage.plans
"""

import time

import numpy as np
import pandas as pd

import treestrap
from benchmarks.coverage.fieldwork import Fieldwork, survey
from benchmarks.coverage.linked import TARGETS
from benchmarks.coverage.populations import generate
from benchmarks.coverage.scoring import limits, markdown, prepare
from treestrap.study.planning.plan import SurveyPlan
from treestrap.study.planning.trials import trying

# None of them is built as the planner's own networks are.
_NETWORKS = (
    "no homophily",
    "homophily",
    "strong homophily",
    "triangles",
    "districts",
    "bottleneck",
    "five towns",
    "caves",
)
_LINKS = {"id": "id", "recruiter": "recruiter", "degree": "degree"}
_EARLIER, _NEXT, _RUNS = 4, 40, 10  # rounds to plan from, rounds to judge by, and runs of a plan
_Z = 1.959964


def margins(name: str) -> dict[str, float]:
    rng = np.random.default_rng(1)
    population = generate(name, 0.25, rng)
    rounds = [survey(population, Fieldwork(), rng) for _ in range(_EARLIER + _NEXT)]
    real = [limits(prepare(each, **_LINKS), TARGETS["prevalence"], 1) for each in rounds[_EARLIER:]]
    asked = {"of": "trait", "level": "1", "margin": 0.05, "people": 500, "runs": _RUNS}
    plans = [treestrap.plan(each, accept=True, **asked, **_LINKS) for each in rounds[:_EARLIER]]
    variances = [p.plan.design_effect * p.plan.prevalence * (1 - p.plan.prevalence) for p in plans]
    return {
        "Next round": np.median(np.diff(real)) / 2,
        "Simulation": np.mean([each.trials[0].margin() for each in plans]),
        "Formula": np.mean(_Z * np.sqrt(np.array(variances) / 500)),
    }


def first_answer(plan: SurveyPlan) -> float:
    start = time.process_time()
    next(progress for progress in trying(plan) if progress.preview)
    return time.process_time() - start


def main() -> None:
    table = pd.DataFrame({name: margins(name) for name in _NETWORKS}).T
    print(markdown((100 * table).map("±{:.1f}".format)))
    for name, plan in {
        "492 people": SurveyPlan(),
        "two rounds of 712": SurveyPlan(aim="change", prevalence=0.3, later=0.4),
        "5,000 people": SurveyPlan(people=5_000),
    }.items():
        print(f"First answer for {name}: {first_answer(plan):.1f} s")


if __name__ == "__main__":
    main()
