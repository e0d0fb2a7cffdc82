"""The real window and the command line against their budgets. Memory is read as Linux shows it."""

import gc
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEventLoop, QSettings, QThread, QTimer
from PySide6.QtWidgets import QApplication

from benchmarks.speed_tools import against, everyday, fastest, linked, print_table, seconds
from treestrap.analyses.catalogue import analysis_of
from treestrap.output.writers.pictures import render
from treestrap_gui.app import Application
from treestrap_gui.examples import SURVEY
from treestrap_gui.runner import Runner, in_one_step
from treestrap_gui.window import MainWindow

STALL = 0.1  # seconds
FIRST_WINDOW = """
import os
from PySide6.QtCore import QEvent, QObject
from treestrap_gui import app, window

class Watch(QObject):
    def eventFilter(self, _, event):
        return event.type() == QEvent.Type.Paint and os._exit(0)

watch, show = Watch(), window.MainWindow.show
window.MainWindow.show = lambda self: (self.installEventFilter(watch), show(self))
app.main()
"""


def megabytes(field: str = "VmRSS") -> float:
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return int(status[field].split()[0]) / 1000


def timed_process(*words: object) -> float:
    command = list(map(str, words))
    return fastest(partial(subprocess.run, command, check=True, capture_output=True), 4)[0]


class Driver:
    def __init__(self, window: MainWindow) -> None:
        self.window = window
        self.window.resize(1366, 740)
        self.session, self.results = self.window.session, self.window.results

        # Found once: looking through every widget at each tick would itself slow the work.
        self.runners = window.findChildren(Runner)
        self.timers = [each for each in window.findChildren(QTimer) if each.isSingleShot()]
        self.timers.remove(window.keeper.recovery.timer)

    def has_results(self) -> bool:
        analyses = self.session.study.analyses if self.session.state else ()
        busy = self.session.runner.is_busy or self.results.runner.is_busy
        return not busy and all(map(self.results.outcome, analyses))

    def is_idle(self) -> bool:
        """Some pages wait a moment before they start their work."""
        if any(each.is_busy for each in self.runners) or any(t.isActive() for t in self.timers):
            return False
        return self.has_results()

    def do(
        self, action: Callable[[], object], until: Callable[[], bool] | None = None
    ) -> tuple[float, float]:
        """The time until the window has settled, and the event loop's longest stall meanwhile."""
        loop, timer, ticks = QEventLoop(), QTimer(interval=5), [time.perf_counter()]

        def tick() -> None:
            ticks.append(time.perf_counter())
            if len(ticks) > 3 and (until or self.is_idle)():
                loop.quit()

        timer.timeout.connect(tick)
        timer.start()
        action()
        loop.exec()
        timer.stop()
        self.window.repaint()
        ticks.append(time.perf_counter())
        return ticks[-1] - ticks[0], max(map(float.__sub__, ticks[1:], ticks))

    def row(
        self,
        name: str,
        target: float | None,
        action: Callable[[], object],
        until: Callable[[], bool] | None = None,
    ) -> list[str]:
        took, stall = self.do(action, until)
        return [name, *against(target, took, seconds), against(STALL, stall, seconds)[1]]

    def open(self, path: Path) -> None:
        self.session.mark_saved()
        self.window.open(path)

    def open_example(self) -> None:
        self.session.mark_saved()
        self.window.open_example(SURVEY)

    def analyse(self, **fields: object) -> None:
        self.window.show_page("estimates")
        self.session.set_analyses([analysis_of(**fields)])

    def reseed(self, seed: int, **fields: object) -> None:
        self.session.set_analyses([self.session.study.analyses[0].changed(seed=seed, **fields)])


@contextmanager
def driving(folder: str) -> Iterator[Driver]:
    """The window, with its settings in this folder."""
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
    app = Application("en")
    driver = Driver(app.open_window())
    try:
        yield driver
    finally:
        driver.window.close_regardless()


def command_rows(folder: Path) -> Iterator[list[str]]:
    command = Path(sys.executable).with_name("treestrap")
    yield [
        "First window",
        *against(1.5, timed_process(sys.executable, "-c", FIRST_WINDOW), seconds),
        "",
    ]
    yield ["`treestrap --help`", *against(0.3, timed_process(command, "--help"), seconds), ""]
    for size in (100, 5000, 1_000_000):
        everyday(size).round(4).rename(columns={"cluster": "lot"}).to_csv(
            path := folder / f"{size}.csv", index=False
        )
        time = timed_process(command, "estimate", path, "median", "--of", "y")
        yield [f"`treestrap estimate`, median of {size:,} rows", "", seconds(time), ""]


def example_rows(driver: Driver) -> Iterator[list[str]]:
    yield driver.row("Open the bundled survey, with its results", None, driver.open_example)
    yield driver.row("Change an option there", 0.5, partial(driver.reseed, 2))
    for page in ("trees", "diagnostics", "report"):
        yield driver.row(f"Show its {page} page", None, partial(driver.window.show_page, page))
    work = in_one_step(partial(render, driver.window.trees.plot.figure, "pdf"))
    yield driver.row("Export its trees", None, partial(driver.window.report.runner.start, work))


def million_rows(driver: Driver, folder: Path) -> Iterator[list[str]]:
    yield driver.row("Open a million rows", None, partial(driver.open, folder / "1000000.csv"))
    bar = driver.window.data.table.verticalScrollBar()
    yield ["Scroll them", "", frames(lambda at: bar.setValue(at * 20_011), driver.window), ""]
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    mean = partial(driver.analyse, statistic="mean", of="y")
    yield driver.row("Their mean, 10,000 replicates", None, mean)
    yield ["Peak memory meanwhile", *against(1000, megabytes("VmHWM"), "{:,.0f} MB".format), ""]

    previews: list[object] = []
    driver.results.previewed.connect(previews.append)
    driver.do(partial(driver.reseed, 2), lambda: bool(previews))
    yield driver.row(
        "Cancel it, until its thread ends",
        0.2,
        driver.results.cancel,
        lambda: not driver.results.runner.findChildren(QThread),
    )


def frames(move: Callable[[int], object], window: MainWindow) -> str:
    started = time.perf_counter()
    for at in range(40):
        move(at)
        QApplication.processEvents()
        window.stack.currentWidget().repaint()
    return f"{40 / (time.perf_counter() - started):.0f} frames a second"


def linked_rows(driver: Driver, folder: Path) -> Iterator[list[str]]:
    for size in (50_000, 200_000):
        data = linked(size)[["id", "recruiter", "status", "degree"]]
        data.to_csv(path := folder / "linked.csv", index=False)
        yield driver.row(f"Open and audit {size:,} linked people", None, partial(driver.open, path))
        driver.do(lambda: driver.session.change(driver.session.study, confirmed=True))
        budget = 2 if size == 50_000 else None
        yield driver.row("Lay out and draw them", budget, partial(driver.window.show_page, "trees"))
        view = driver.window.trees.plot.view
        pan = frames(lambda at, view=view: view.translateBy(x=(-1) ** at * 5), driver.window)
        yield ["Pan them", "20 frames a second" * (size == 50_000), pan, ""]
        effect = {"statistic": "logistic", "of": "status", "on": "recruiter:status"}
        yield driver.row("Their recruiter effect", None, partial(driver.analyse, **effect))


def leak_rows(driver: Driver) -> Iterator[list[str]]:
    def state() -> tuple[float, int]:
        driver.do(gc.collect)
        return megabytes(), len(list(Path("/proc/self/task").iterdir()))

    jobs: dict[str, tuple[int, Callable[[int], object]]] = {
        "100 reruns": (100, lambda at: driver.reseed(at, replicates=1000)),
        "15 file loads": (15, lambda _: driver.open_example()),
    }
    driver.do(driver.open_example)
    for name, (count, job) in jobs.items():
        for at in range(count):  # fills the caches and the list of undo steps
            driver.do(partial(job, count + at))
        before, had = state()
        for at in range(count):
            driver.do(partial(job, at))
        after, threads = state()
        yield [name, "flat memory", f"{after - before:+.0f} MB, {threads - had:+} threads", ""]


def main() -> None:
    with tempfile.TemporaryDirectory() as name, driving(name) as driver:
        folder = Path(name)
        parts = (
            command_rows(folder),
            example_rows(driver),
            leak_rows(driver),
            million_rows(driver, folder),
            linked_rows(driver, folder),
        )
        header = ["Work", "Target", "Measured", "Longest stall (target 100 ms)"]
        print_table(header, (row for part in parts for row in part))
