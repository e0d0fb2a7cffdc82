"""Make the manual's pictures from the bundled examples: python docs/screenshots.py [FOLDER]"""

import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QEventLoop, QSettings, Qt, QTimer
from PySide6.QtWidgets import QComboBox, QPushButton, QWidget

from treestrap.analyses.catalogue import analysis_of
from treestrap.data.steps import Compute
from treestrap.study.drafting import drafted
from treestrap.study.study import Study
from treestrap_gui.app import Application
from treestrap_gui.examples import SURVEY, WHOLE_STUDY, Example
from treestrap_gui.pages.data.formula_dialog import ComputeDialog
from treestrap_gui.runner import Runner
from treestrap_gui.theme import LIGHT, apply_theme
from treestrap_gui.window import MainWindow

COLOURS = 128  # a palette keeps the downloads small
Scenes = Iterator[tuple[str, QWidget]]


def settle(window: MainWindow) -> None:
    quiet = 0
    while quiet < 10:  # one piece of work may start another a moment later
        loop = QEventLoop()
        QTimer.singleShot(100, loop.quit)
        loop.exec()
        quiet = 0 if any(each.is_busy for each in window.findChildren(Runner)) else quiet + 1


def show(window: MainWindow, study: Study, page: str) -> None:
    window.session.mark_saved()
    window.open_example(Example("", "", study))
    settle(window)
    window.show_page(page)
    settle(window)


def click(window: MainWindow, text: str) -> None:
    buttons = window.findChildren(QPushButton)
    next(each for each in buttons if each.text() == text and each.isVisible()).click()
    settle(window)


def choose(within: QWidget, name: str, text: str) -> None:
    boxes = within.findChildren(QComboBox)
    box = next(each for each in boxes if each.accessibleName() == name and each.isVisible())
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def latest_round(study: Study) -> Study:
    source, design = study.source.changed(rounds=()), study.design.changed(round=None)
    return Study(source=source, design=design)


def tutorial(window: MainWindow) -> Scenes:
    session = window.session
    show(window, latest_round(WHOLE_STUDY.study), "data")
    window.data.show_panel("settle")
    yield "data", window
    click(window, "Accept all")
    dialog = ComputeDialog(window, session, session.survey, "hiv_final")
    dialog.open()
    dialog.name.setText("hiv_positive")
    choose(dialog, "Answer", "Positive")
    yield "formula", dialog
    dialog.reject()
    suppressed = Compute(name="suppressed", formula="viral_load < 1000")
    steps = ("hiv/last_result", "hiv/on_art", "suppressed")
    cascade = analysis_of("cascade", steps=steps, among='hiv_final = "Positive"')
    by_site = analysis_of("proportion", of="hiv_final", level="Positive", by="entry/site")
    study = session.study.with_steps(suppressed)
    show(window, study.changed(analyses=(cascade, by_site)), "estimates")
    yield "cascade", window
    show(window, study.changed(analyses=(by_site,)), "estimates")
    yield "result", window
    window.show_page("trees")
    settle(window)
    choose(window, "Colour by", "hiv_final")
    yield "trees", window


def whole_survey(window: MainWindow) -> Scenes:
    study = WHOLE_STUDY.study
    table = study.analyses[0].changed(breakdowns=("entry/site",))
    place = {"in_site": "North", "in_round": "round_2026"}
    sizes = (
        analysis_of("ss-pse", prior_median=9000, **place),
        analysis_of("multiplier", of="size/got_object", level="Yes", service_count=720, **place),
        analysis_of("consensus", **place),
    )
    fieldwork = study.fieldwork.changed(target=(("North", 400), ("Harbour", 300), ("Hills", 250)))
    show(window, study.changed(analyses=(table,), fieldwork=fieldwork), "estimates")
    click(window, "Hide options")
    yield "table", window
    click(window, "Show options")
    window.show_page("data")
    window.data.column.choose([window.session.survey.names.index("person/education")])
    window.data.show_view("columns")
    window.data.show_panel("column")
    yield "columns", window
    window.show_page("fieldwork")
    yield "fieldwork", window
    window.show_page("report")
    keyed = study.changed(key_indicators=("hiv_positive", "risk/condom_last", "low_mood"))
    titled = keyed.changed(report=keyed.report.changed(title="HIV survey 2026"))
    window.session.change(drafted(titled, window.session.survey, "entry/site", False))
    settle(window)
    lines = window.report.outline.items.list
    lines.setCurrentItem(lines.findItems("Testing and treatment", Qt.MatchFlag.MatchContains)[0])
    yield "report", window
    sized = study.changed(analyses=sizes)
    show(window, sized.with_entries(sized.entries), "population")
    window.population.listed.setCurrentRow(2)
    yield "population", window


def first_example(window: MainWindow) -> Scenes:
    show(window, SURVEY.study, "estimates")
    yield "estimates", window
    window.estimates.card.tabs.setCurrentIndex(1)
    settle(window)
    click(window, "Draw 100")
    yield "lesson", window
    window.show_page("diagnostics")
    window.diagnostics.tabs.setCurrentIndex(1)
    yield "diagnostics", window
    window.show_page("plan")
    yield "plan", window


def main(folder: Path) -> None:
    app = Application("en")
    apply_theme(LIGHT)
    window = app.open_window()
    window.resize(1366, 768)
    for scenes in (tutorial, whole_survey, first_example):
        for name, widget in scenes(window):
            settle(window)
            path = folder / f"{name}.png"
            widget.grab().save(str(path))
            Image.open(path).convert("RGB").quantize(COLOURS).save(path, optimize=True)
    window.close_regardless()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as settings:  # the user's own stay as they are
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, settings)
        main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("images"))
