"""Time opening a project of 2,000 respondents and 50 analyses, and writing its reports.

python -m benchmarks.speed projects
"""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from treestrap.analysis import Analysis
from treestrap.api import open_study
from treestrap.export.report import WRITERS, writing_report
from treestrap.project.file import key_for, load_project, save_project
from treestrap.project.lock import new_key
from treestrap.project.model import Project
from treestrap.project.rerun import running_all
from treestrap.work import finish

PEOPLE, SEEDS, QUESTIONS = 2000, 10, 25


def simulated() -> pd.DataFrame:
    random = np.random.default_rng(1)
    ids = np.arange(PEOPLE)
    answers = {f"q{n}": random.choice(["yes", "no"], PEOPLE) for n in range(QUESTIONS)}
    return pd.DataFrame(
        {
            "id": ids + 1,
            "recruiter": np.where(ids < SEEDS, np.nan, (ids - SEEDS) // 2 + 1),
            "degree": random.integers(3, 40, PEOPLE),
            "region": random.choice(["north", "east", "south", "west"], PEOPLE),
            **answers,
        }
    )


def timed(name: str, job: Callable[[], object]) -> None:
    wall, processor = time.perf_counter(), time.process_time()
    job()
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    print(f"{name:<24}{wall:6.2f} s  ({processor:.2f} s of processor time)")


def measure(folder: Path) -> None:
    simulated().to_csv(data := folder / "survey.csv", index=False)
    study, table = open_study(data, {"id": "id", "recruiter": "recruiter", "degree": "degree"})
    analyses = [
        Analysis(statistic="proportion", of=f"q{n}", level="yes", by=by)
        for n in range(QUESTIONS)
        for by in (None, "region")
    ]
    study = study.changed(analyses=analyses)
    survey = study.prepare(table)
    outcomes = finish(running_all(survey, study))
    project, path = Project.of(study, table, survey, outcomes), folder / "study.treestrap"

    def reopen(password: str = "") -> None:
        opened = load_project(path, key_for(path, password) if password else None)
        assert opened.table
        _ = opened.study.prepare(opened.table).audit

    timed("Save", partial(save_project, project, path))
    timed("Open", reopen)
    timed("Save with a password", lambda: save_project(project, path, new_key("a password")))
    timed("Open with a password", partial(reopen, "a password"))
    for suffix in WRITERS:
        work = writing_report(study, survey, outcomes, folder / f"report.{suffix}")
        timed(f"Report as .{suffix}", partial(finish, work))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch))
