"""How often the diagnostics and the checks of interviewers cry wolf, or catch real trouble.

    python -m benchmarks.diagnostics [SURVEYS]

The shared study is read from the folder that TREESTRAP_REFERENCE names, if it is set.
"""

import os
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.coverage.populations import communities, sociability, ties_of
from treestrap.api import monitor
from treestrap.core.work import finish
from treestrap.data.survey import Survey
from treestrap.methods.diagnostics.indicator import request_for
from treestrap.methods.simulation.populations import Rng, populate
from treestrap.methods.simulation.surveys import as_reported, simulate
from treestrap.output.tables.overview import Verdict, overview
from treestrap.scripting.opening import open_script

SIZE = 6000
MATTERS = 0.05  # an error of five points


@dataclass(frozen=True)
class Trouble:
    """Two communities. A share `leak` of ties go to anyone."""

    name: str
    first: float  # the share of people in the first
    leak: float
    prevalences: tuple[float, float]
    seeds_in_first: bool = False
    people: int = 500
    seeds: int = 10


TROUBLES = (
    Trouble("bottleneck, 15% and 45%", 0.5, 0.03, (0.15, 0.45)),
    Trouble("bottleneck, 10% and 60%", 0.5, 0.1, (0.1, 0.6)),
    Trouble("bottleneck, 10% and 50%, 300 people", 0.5, 0.04, (0.1, 0.5), people=300, seeds=7),
    Trouble("seeds all cases, homophily 0.7", 0.3, 0.3, (1, 0), True),
    Trouble("seeds all cases, homophily 0.6, 300 people", 0.3, 0.4, (1, 0), True, 300),
    Trouble("seeds from one community, 70% and 10%", 0.4, 0.15, (0.7, 0.1), True),
    Trouble("seeds from one community, 45% and 15%", 0.4, 0.15, (0.45, 0.15), True),
)


def verdicts(survey: Survey, names: list[str]) -> list[Verdict]:
    return finish(overview(survey, [request_for(survey, name) for name in names])).verdicts


def of_frame(frame: pd.DataFrame, names: list[str], rng: Rng) -> list[Verdict]:
    frame = frame.assign(degree=as_reported(frame["degree"].to_numpy(), rng))
    frame["day"] = pd.Timestamp(2026, 1, 1) + pd.to_timedelta((7 * frame["time"]).round(), "D")
    design = {"id": "id", "recruiter": "recruiter", "degree": "degree", "date": "day"}
    return verdicts(open_script(frame, design | {"accept": True}).survey, names)


def tell(name: str, found: list[Verdict]) -> None:
    assert all(each.indicator for each in found), [each.messages for each in found]
    raised = np.mean([bool(each.signs) for each in found])
    serious = np.mean([any(sign.is_serious for sign in each.signs) for each in found])
    signs = Counter(sign.message.code for each in found for sign in each.signs)
    print(f"{name}: {len(found)} checked, {raised:.1%} raised, {serious:.1%} serious", dict(signs))


def shared_study(folder: Path) -> None:
    for name in ("week_5.xlsx", "round_2026.xlsx"):
        survey = open_script(folder / name, {"accept": True}).survey
        tell(name, verdicts(survey, [n for n in survey.table.columns if n.startswith("views/")]))


def noise(surveys: int, rng: Rng) -> None:
    ties = ties_of(communities(rng, np.zeros(SIZE, int), 1, sociability(rng, SIZE)))
    population = populate(ties, pd.DataFrame(index=range(SIZE)))
    for people in (150, 500):
        found: dict[str, list[Verdict]] = {}
        for _ in range(surveys):
            columns = {f"{p:.0%} yes": 1 * (rng.random(people) < p) for p in (0.03, 0.1, 0.5)}
            columns["five answers"] = rng.integers(1, 6, people)
            columns["skewed amount"] = rng.lognormal(0, 1, people).round(2)
            frame = simulate(population, rng, people, 8).assign(**columns)
            for each in of_frame(frame, list(columns), rng):
                found.setdefault(str(each.request.of), []).append(each)
        for name, own in found.items():
            tell(f"noise, {people} people, {name}", own)


def troubled(trouble: Trouble, surveys: int, rng: Rng) -> None:
    community = 1 * (np.arange(SIZE) >= trouble.first * SIZE)
    ties = ties_of(communities(rng, community, trouble.leak, sociability(rng, SIZE)))
    case = 1 * (rng.random(SIZE) < np.take(trouble.prevalences, community))
    population = populate(ties, pd.DataFrame({"case": case, "community": community}))
    eligible = (population.people["community"] == 0).to_numpy() | (not trouble.seeds_in_first)
    found = []
    for _ in range(surveys):
        frame = simulate(population, rng, trouble.people, trouble.seeds, eligible=eligible)
        found += of_frame(frame, ["case"], rng)
    errors = np.array([each.as_json()["estimate"] for each in found])
    errors -= population.people["case"].mean()
    print(f"bias {errors.mean():+.1%}, root mean square error {np.mean(errors**2) ** 0.5:.1%}")
    tell(trouble.name, found)
    wrong = [each for each, error in zip(found, errors, strict=True) if abs(error) > MATTERS]
    tell("  those over five points out", wrong)


def interviewers(surveys: int, rng: Rng) -> None:
    """One site of 150 people, four interviewers and 40 questions. Interviewer 0 may differ."""
    ties = ties_of(communities(rng, np.zeros(SIZE, int), 1, sociability(rng, SIZE)))
    population = populate(ties, pd.DataFrame(index=range(SIZE)))
    cases = {
        "all alike": (1, 1, 1),
        "30% quicker": (0.7, 1, 1),
        "three times the refusals": (1, 3, 1),
        "half the network size": (1, 1, 0.5),
    }
    for name, factors in cases.items():
        caught = others = 0
        for _ in range(surveys):
            frame, staff = simulate(population, rng, 150, 8), rng.integers(4, size=150)
            pace, refusing, knowing = (np.where(staff == 0, factor, 1) for factor in factors)
            degree = as_reported(frame["degree"].to_numpy() * knowing, rng)
            minutes = pd.to_timedelta((45 * pace * rng.lognormal(0, 0.3, 150)).round(), "min")
            start = pd.Timestamp(2026, 1, 1, 9)
            frame = frame.assign(degree=degree, interviewer=staff, start=start, end=start + minutes)
            refused = rng.random((40, 150)) < 0.02 * refusing
            answers = np.where(refused, "refused", rng.choice(["yes", "no"], (40, 150)))
            frame = frame.join(pd.DataFrame(answers.T).add_prefix("q"))
            (site,) = monitor(frame, id="id", recruiter="recruiter", degree="degree").sites
            apart = [bool(each["apart"]) for each in site["interviewers"]]
            caught, others = caught + apart[0], others + any(apart[1:])
        print(f"{name}: {caught / surveys:.1%} name the first, {others / surveys:.1%} another")


if __name__ == "__main__":
    count, generator = int(sys.argv[1]) if sys.argv[1:] else 200, np.random.default_rng(1)
    if shared := os.environ.get("TREESTRAP_REFERENCE"):
        shared_study(Path(shared) / "study")
    noise(count, generator)
    for each in TROUBLES:
        troubled(each, count, generator)
    interviewers(count // 2, generator)
