"""A whole study: a large table, its report, a wide file in the window, and Gile's bootstrap.

The table and the report are of the survey in TREESTRAP_REFERENCE's folder `study`, and are skipped
without it. Memory is read as Linux shows it.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from PySide6.QtWidgets import QApplication
from scipy.stats import bootstrap

import treestrap
from benchmarks.speed_surveys import simulated
from benchmarks.speed_tools import against, fastest, peak_megabytes, print_table, seconds
from benchmarks.speed_window import STALL, Driver, driving
from treestrap.analyses.catalogue import analysis_of
from treestrap.data.steps import Label
from treestrap.scripting.opening import open_script
from treestrap.study.drafting import drafted
from treestrap.study.study import Study
from treestrap_gui.session import opening
from treestrap_gui.widgets.basics import Tabs

VIEWS = [f"views/q{number}" for number in range(1, 101)]
TABLE = {"indicators": VIEWS, "breakdowns": ["entry/site", "person/education", "person/venue"]}
DESIGN = {
    "id": "_id",
    "coupon": "entry/coupon_in",
    "issued": [f"exit/coupon_out{number}" for number in (1, 2, 3)],
    "is_seed": "entry/is_seed",
    "degree": "network/seen_30_days",
    "site": "entry/site",
}
FORMULAS = {
    "positive": 'hiv_final = "Positive"',
    "aware": 'coalesce([hiv/last_result] = "positive", no)',
    "treated": '[hiv/on_art] = "yes"',
    "suppressed": "viral_load < 1000",
}
KEY_INDICATORS = ["positive", "risk/condom_last", "risk/injected", "hiv/ever_tested"]
# The command, which then tells its own peak. The system's figure would count its parent's too.
COMMAND = """
import sys
from treestrap.cli import main
main(sys.argv[1:], standalone_mode=False)
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def scipy_totals(shared: Path) -> float:
    """At the best of three batch sizes, and without start-up or reading."""
    answers = pd.read_excel(shared / "round_2026.xlsx", engine="calamine")[VIEWS]
    columns = [1.0 * (own[own.isin(["yes", "no"])] == "yes").values for _, own in answers.items()]

    def totals(some: list[np.ndarray], batch: int) -> None:
        for column in some:
            bootstrap([column], np.mean, n_resamples=10_000, batch=batch, method="percentile")

    batch = min((100, 1000, 10_000), key=lambda b: fastest(partial(totals, columns[:2], b), 0.3)[0])
    return fastest(partial(totals, columns, batch), 5)[0]


def command_rows(shared: Path, folder: Path) -> Iterator[list[str]]:
    words = ["estimate", shared / "round_2026.xlsx", "indicators", "--accept"]
    words += ["--form", shared / "form.xlsx", "--save", folder / "table.treestrap"]
    for name, value in (DESIGN | TABLE).items():
        words += [f"--{name.replace('_', '-')}", ",".join(np.atleast_1d(value))]
    command = [sys.executable, "-c", COMMAND, *map(str, words)]
    ours, run = fastest(partial(subprocess.run, command, check=True, capture_output=True), 8)
    theirs, peak = scipy_totals(shared), int(run.stdout.split()[-1]) / 1000
    yield ["SciPy: the unweighted totals of 100 indicators", "", seconds(theirs), ""]
    name = "Those by three breakdowns, saved, from the command line"
    yield [name, *against(theirs / 2, ours, seconds), ""]
    yield ["Its peak memory", *against(400, peak, "{:,.0f} MB".format), ""]


def study_of(shared: Path, **options: object) -> Study:
    options |= DESIGN | {"form": shared / "form.xlsx", "accept": True}
    return open_script(shared / "round_2026.xlsx", options).study


def start(driver: Driver, study: Study) -> None:
    driver.session.mark_saved()
    driver.window.opener.open_table(opening(study.source, study))


def table_rows(driver: Driver, shared: Path) -> Iterator[list[str]]:
    table = analysis_of("indicators", **TABLE)
    study = study_of(shared).changed(analyses=[table])
    yield driver.row("That table in the window, from the file", None, partial(start, driver, study))
    for name, change in {
        "Change one indicator in it": {"indicators": ["risk/injected", *VIEWS[1:]]},
        "Change one label in it": {"row_labels": {VIEWS[1]: "The second statement"}},
    }.items():
        table = table.changed(**change)
        yield driver.row(name, 0.3, partial(driver.session.set_analyses, [table]))
    labelled = driver.session.study.with_steps(Label(columns=VIEWS[2], label="The third"))
    yield driver.row("Label one of its columns", 0.3, partial(driver.session.change, labelled))


def report_rows(driver: Driver, shared: Path, folder: Path) -> Iterator[list[str]]:
    study = study_of(
        shared,
        join=shared / "lab_2026.csv",
        join_on="entry/coupon_in=coupon",
        add_round=[shared / "round_2020.csv", shared / "round_2023.csv"],
        date="today",
        population={"North": 12_000, "Harbour": 3000, "Hills": 2000},
        replace={"viral_load": {"TND": 0}},
        compute=FORMULAS,
    )
    steps = {"steps": list(FORMULAS)[1:], "among": "positive"}
    cascade = analysis_of("cascade", by="entry/site", in_round="round_2026", **steps)
    study = study.changed(key_indicators=KEY_INDICATORS, analyses=[cascade])
    window, session = driver.window, driver.session
    driver.do(partial(start, driver, study))

    def replace() -> None:
        window.opener.replace_data(shared / "round_2026.xlsx")
        QApplication.activeModalWidget().accept()  # the other files are the same

    for kind, all_questions in (("the key indicators", False), ("every question", True)):
        window.show_page("report")
        driver.do(partial(session.change, drafted(study, session.survey, None, all_questions)))
        assert len(session.study.analyses) > 1
        assert all(hasattr(each, "rows") for each in driver.results.outcomes.values())
        name = f"Replace the data, until the report of {kind} can be exported"
        yield driver.row(name, 5, replace, driver.has_results)
        yield driver.row("Then its preview", None, lambda: None)
        yield driver.row("Its Word file", 3, partial(window.report.export_to, folder / "r.docx"))


def wide_rows(driver: Driver, folder: Path) -> Iterator[list[str]]:
    frame, rng = simulated(2000, 400), np.random.default_rng(1)
    numbers = pd.DataFrame(rng.lognormal(3, 1, (2000, 93)).round(1)).add_prefix("amount")
    days = pd.Timestamp("2026-01-05") + pd.to_timedelta(frame.index // 25, "D")
    frame = frame.join(numbers).assign(date=days, sex=rng.choice(["female", "male"], 2000))
    frame.to_csv(path := folder / "wide.csv", index=False)
    window, session = driver.window, driver.session
    name = f"Open {len(frame):,} linked people by {frame.shape[1]} columns"
    yield driver.row(name, None, partial(driver.open, path))

    def confirm() -> None:
        keys = [f"q{number}" for number in range(20)]
        table = analysis_of("indicators", indicators=keys, breakdowns=["band", "sex"])
        study = session.study.changed(key_indicators=keys, analyses=[table])
        session.change(study, confirmed=True)

    yield driver.row("Confirm their links, and run 20 indicators", None, confirm)
    window.show_page("data")
    label = Label(columns=("q0",), label="The first question")
    yield driver.row(
        "Label a column", None, lambda: session.change(session.study.with_steps(label))
    )
    for page in filter(window.can_show, window.pages):
        times = [glance(driver, partial(window.show_page, page.name))]
        for tabs in filter(Tabs.isVisible, page.findChildren(Tabs)):
            times += (
                glance(driver, partial(tabs.setCurrentIndex, at)) for at in range(tabs.count())
            )
        stall = against(STALL, max(stall for _, stall in times), seconds)[1]
        yield [f"Their {page.title} page, and each of its tabs", "", "", stall]
    for runner in driver.runners:
        runner.shut_down()


def glance(driver: Driver, action: Callable[[], object]) -> tuple[float, float]:
    """Some pages simulate for a long time, so none is watched for more than a few seconds."""
    end = time.perf_counter() + 4
    return driver.do(action, lambda: driver.is_idle() or time.perf_counter() > end)


def gile_rows() -> Iterator[list[str]]:
    design = {"id": "id", "recruiter": "recruiter.id", "degree": "degree", "resample": "gile"}
    share = {"statistic": "proportion", "of": "disease", "level": "1", "replicates": 500}
    for size in (10_000, 100_000):
        job = partial(treestrap.estimate, simulated(size), population=20 * size, **design, **share)
        started = time.perf_counter()
        job()
        took = time.perf_counter() - started
        name = f"Gile's bootstrap of {size:,} people, 500 replicates"
        yield [name, "in proportion", f"{seconds(took)}, {peak_megabytes(job):,.0f} MB", ""]


def rows(driver: Driver, folder: Path) -> Iterator[list[str]]:
    if reference := os.environ.get("TREESTRAP_REFERENCE"):
        shared = Path(reference, "study")
        yield from command_rows(shared, folder)
        yield from table_rows(driver, shared)
        yield from report_rows(driver, shared, folder)
    yield from wide_rows(driver, folder)
    yield from gile_rows()


def main() -> None:
    with tempfile.TemporaryDirectory() as name, driving(name) as driver:
        header = ["Work", "Target", "Measured", "Longest stall (target 100 ms)"]
        print_table(header, rows(driver, Path(name)))
