"""The estimates of population size, each from a prepared survey to its result.

With TREESTRAP_REFERENCE set, it uses the public data there, and prints the times that its
population.json records for R. R itself is not run.
"""

import json
import os
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.coverage.scoring import prepare
from benchmarks.speed_tools import linked, print_table, seconds
from treestrap.analyses.catalogue import analysis_of
from treestrap.core.work import finish
from treestrap.methods.population import latent, loglinear, models
from treestrap.methods.population.lists import lists_in


def _timed(job: Callable[[], object]) -> str:
    """The least processor time of five runs."""
    times = []
    for _ in range(5):
        started = time.process_time()
        job()
        times.append(time.process_time() - started)
    return seconds(min(times))


def _analysed(survey, statistic: str, **options: object) -> str:
    return _timed(lambda: finish(analysis_of(statistic, **options).analysing(survey)))


def _made_up() -> Iterator[tuple[str, str, str]]:
    for size in (500, 5000):
        frame = linked(size).assign(day=np.arange(size) // 10)
        survey = prepare(frame, id="id", recruiter="recruiter", degree="degree", date="day")
        guess = {"prior_median": 4 * size}
        yield f"SS-PSE, {size:,} people, ten a day", _analysed(survey, "ss-pse", **guess), ""
    on = np.random.default_rng(1).random((3000, 5)) < 0.25
    for lists in (2, 3, 5):
        typed = np.bincount(on[:, :lists] @ 2 ** np.arange(lists))[1:].tolist()
        yield f"Every model, {lists} lists", _analysed(survey, "recapture", typed=typed), ""


def _log_linear(some: list[models.Model], counts, with_limits: bool) -> None:
    fits = loglinear.fitted(some, counts)
    if with_limits:
        loglinear.with_limits(fits, counts, 0.95)


def _public(folder: Path) -> Iterator[tuple[str, str, str]]:
    theirs = json.loads((folder / "expected" / "population.json").read_text())

    def least(runs: list[dict]) -> str:
        return seconds(min(run["cpu_seconds"] for run in runs))

    for name in ("fauxmadrona", "fauxsycamore", "nyjazz"):
        frame, own = pd.read_csv(folder / "data" / f"{name}.csv"), theirs["ss_pse"][name]
        degree = frame["network.size"] / 25 if name == "nyjazz" else frame["degree"]
        frame = pd.DataFrame({"degree": degree.round().clip(1), "turn": frame.index})
        survey = prepare(frame, degree="degree", date="turn")
        ours = _analysed(survey, "ss-pse", prior_median=own["prior"]["asked_median"])
        yield f"SS-PSE, {name}", ours, least(own["plain_long"]["runs"])
    for name in ("hepatitis_a", "hiv_rome", "lesbian_allegheny"):
        own = theirs["capture_recapture"][name]
        counts = np.array([0, *(n for _, n in sorted(own["counts"].items(), key=_backwards))])
        plain, dependent = (
            list(kind(lists_in(counts))) for kind in (models.plain_models, models.dependent_models)
        )
        same = [model for model in (*plain, *dependent) if model.code in own["models"]]
        ours = _timed(partial(_log_linear, same, counts, True))
        yield (
            f"{len(same)} models with limits, {name}",
            ours,
            seconds(own["cpu_seconds_all_models"]),
        )
        ours = _timed(partial(_log_linear, [plain[1], *dependent], counts, False))
        took = seconds(own["hierarchical"]["cpu_seconds"])
        yield f"{len(dependent) + 1} models without, {name}", ours, took
        ours = _timed(lambda counts=counts: finish(latent.sampling(counts, 1)))
        draws = np.mean([finish(latent.sampling(counts, seed)).effective for seed in (1, 2, 3)])
        their_draws = np.mean([run["effective_draws"] for run in own["latent_class"]])
        took = f"{least(own['latent_class'])} ({their_draws:,.0f})"
        yield f"Latent classes (effective draws), {name}", f"{ours} ({draws:,.0f})", took
    own = theirs["consensus"]["agreeing"]
    numbers = zip(own["estimate"], own["lower"], own["upper"], strict=True)
    given = [{"estimate": estimate, "low": low, "high": high} for estimate, low, high in numbers]
    yield "Consensus of four", _analysed(survey, "consensus", elsewhere=given), least(own["runs"])


def _backwards(entry: tuple[str, int]) -> str:
    return entry[0][::-1]


def main() -> None:
    reference = os.environ.get("TREESTRAP_REFERENCE")
    public = _public(Path(reference, "reference")) if reference else ()
    print_table(["Job", "Treestrap", "R, as recorded"], [*public, *_made_up()])
