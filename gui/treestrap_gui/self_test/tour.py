"""Take the real window through a whole job."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Self

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QIcon

from treestrap.analyses.base import Result
from treestrap.analyses.results import result_sheet
from treestrap.core.messages import InputError, Message
from treestrap.output.writers.pictures import save_figure
from treestrap.output.writers.tables import save_sheet
from treestrap.project.file import is_locked
from treestrap.study.drafting import drafted
from treestrap_gui.examples import SIGNUPS, SURVEY, WHOLE_STUDY
from treestrap_gui.runner import Runner
from treestrap_gui.self_test.methods import summary
from treestrap_gui.window import MainWindow
from treestrap_resources import ICONS, MANUAL, SAMPLES

# What a file of each format has near its start.
_MARKS = {
    "csv": b"displaced",
    "docx": b"PK\x03\x04",
    "html": b"<html",
    "pdf": b"%PDF",
    "png": b"\x89PNG",
    "svg": b"<svg",
    "xlsx": b"PK\x03\x04",
}


def _require(holds: object, claim: str) -> None:
    if not holds:
        raise RuntimeError(f"It is not so that {claim}.")


class Tour:
    def __init__(self, window: MainWindow, folder: Path) -> None:
        self.window, self.folder = window, folder
        self.faults: list[BaseException] = []

    def __enter__(self) -> Self:
        # Qt hands an exception in a slot to this hook, and carries on.
        sys.excepthook = lambda _, error, __: self.faults.append(error)
        for runner in self.window.findChildren(Runner):
            runner.failed.connect(self._note_failure)
        return self

    def __exit__(self, *_: object) -> None:
        for runner in self.window.findChildren(Runner):
            runner.shut_down()
        self.window.session.mark_saved()
        self.window.close()

    def steps(self) -> Iterator[str]:
        self._settle()
        _require(self.window.isVisible(), "the window shows")
        _require(not QIcon(str(ICONS / "open.svg")).pixmap(16).isNull(), "icons are drawn")
        _require((MANUAL / "install.md").is_file(), "the manual is installed")
        yield "Opened the window"
        yield from self._read_each_format()
        yield from self._analyse()
        yield from self._save_and_reopen()
        yield from self._export()
        yield from self._draft()

    def _read_each_format(self) -> Iterator[str]:
        ages = np.loadtxt(SAMPLES / "sample.csv", delimiter=",", skiprows=1, usecols=2)
        for file in sorted(SAMPLES.glob("sample.*")):
            self.window.open(file)
            self._settle()
            table = self.window.session.survey.table
            _require(table.name == file.name, f"{file.name} opens")
            age = table["AGE" if file.suffix == ".por" else "age"]
            _require(np.array_equal(age.numbers, ages), f"{file.name} is read rightly")
            if file.suffix == ".txt":  # in Windows-1251
                _require("місцевий мешканець" in table["status"].levels, "its letters are right")
            yield f"Read {file.name}"

    def _analyse(self) -> Iterator[str]:
        self.window.open_example(SURVEY)
        self._settle()
        for result in self._results():
            yield f"Ran {result.analysis.statistic} on the worker thread: {summary(result)}"
        for page in self.window.pages:
            self.window.show_page(page.name)
            self._settle()
            _require(page.isVisible() and not page.grab().isNull(), f"{page.name} is painted")
            yield f"Showed the {page.name} page"
        _require(self.window.trees.plot.figure.layers, "the trees are drawn")

    def _save_and_reopen(self) -> Iterator[str]:
        path, password = self.folder / "опитування.treestrap", "четыре слова подряд é"
        before = [result.rows for result in self._results()]
        self.window.keeper.save_to(path, password)
        self._settle()
        _require(is_locked(path), "the project is locked")
        self.window.open_example(SIGNUPS)
        self._settle()
        self.window.open(path, password)
        self._settle()
        _require([result.rows for result in self._results()] == before, "it reopens as it was")
        yield "Saved and reopened a project with a password"

    def _export(self) -> Iterator[str]:
        self.window.show_page("trees")
        self._settle()
        sheet, figure = result_sheet(self._results()[0]), self.window.trees.plot.figure
        for name, write in {
            "table.csv table.xlsx": lambda path: save_sheet(sheet, path),
            "trees.png trees.svg trees.pdf": lambda path: save_figure(figure, path),
            "report.docx report.xlsx report.html report.pdf": self.window.report.export_to,
        }.items():
            for path in map(self.folder.joinpath, name.split()):
                write(path)
                self._settle()
                start = path.read_bytes()[:999]
                _require(_MARKS[path.suffix[1:]] in start, f"{path.name} is sound")
                yield f"Wrote {path.name}"

    def _draft(self) -> Iterator[str]:
        """This example has a form, a joined file, formulas and rounds."""
        self.window.open_example(WHOLE_STUDY)
        self._settle()
        session, path = self.window.session, self.folder / "rapport.html"
        study = session.study.changed(
            key_indicators=("hiv_positive",), report=session.study.report.in_language("fr")
        )
        session.change(drafted(study, session.survey, None, False))
        self._settle()
        self.window.report.export_to(path)
        self._settle()
        page = path.read_text("utf-8")
        _require("Vit avec le VIH" in page and "Résultats" in page, "the report is in French")
        yield "Drafted a whole report in French"

    def _results(self) -> list[Result]:
        outcomes = map(self.window.results.outcome, self.window.session.study.analyses)
        results = [outcome for outcome in outcomes if isinstance(outcome, Result)]
        _require(len(results) == len(SURVEY.study.analyses), "each analysis has a result")
        return results

    def _note_failure(self, message: Message) -> None:
        self.faults.append(InputError(message))

    def _settle(self) -> None:
        """Let the window work until it has nothing left to do, and raise what went wrong."""
        while True:
            loop = QEventLoop()
            QTimer.singleShot(30, loop.quit)
            loop.exec()
            if self.faults:
                raise BaseExceptionGroup("The window met a fault", self.faults)
            if not self._is_busy():
                return

    def _is_busy(self) -> bool:
        state, results = self.window.session.state, self.window.results
        analyses = state.study.analyses if state else ()
        return any(results.outcome(analysis) is None for analysis in analyses) or any(
            runner.is_busy for runner in self.window.findChildren(Runner)
        )
