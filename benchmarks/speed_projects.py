"""Saving and opening a large project, and writing its report."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.speed_tools import fastest, print_table, seconds
from treestrap.analyses.catalogue import analysis_of
from treestrap.core.work import finish
from treestrap.output.report.report import writing_report
from treestrap.project.file import key_for, load_project, save_project
from treestrap.project.lock import new_key
from treestrap.project.model import Project
from treestrap.project.rerun import analysing_all
from treestrap.scripting.opening import open_study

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


def rows(folder: Path) -> Iterator[list[str]]:
    simulated().to_csv(data := folder / "survey.csv", index=False)
    study, table = open_study(data, {"id": "id", "recruiter": "recruiter", "degree": "degree"})
    analyses = [
        analysis_of(statistic="proportion", of=f"q{n}", level="yes", by=by)
        for n in range(QUESTIONS)
        for by in (None, "region")
    ]
    study = study.changed(analyses=analyses)
    survey = study.prepare(table)
    outcomes = finish(analysing_all(survey, study))
    project, path = Project.of(study, table, survey, outcomes), folder / "study.treestrap"

    def reopen(password: str = "") -> None:
        opened = load_project(path, key_for(path, password) if password else None)
        assert opened.table
        _ = opened.study.prepare(opened.table).audit

    def report(suffix: str) -> None:
        finish(writing_report(study, survey, outcomes, folder / f"report.{suffix}"))

    jobs = {
        "Save": partial(save_project, project, path),
        "Open (at most 1 s)": reopen,
        "Save with a password": lambda: save_project(project, path, new_key("a password")),
        "Open with a password": partial(reopen, "a password"),
        "Word report (at most 10 s)": partial(report, "docx"),
    }
    for name, job in jobs.items():
        yield [name, seconds(fastest(job)[0])]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        print_table(
            [f"{PEOPLE:,} respondents, {2 * QUESTIONS} analyses", "Time"], rows(Path(scratch))
        )
