"""A seeded run of actions on the whole window. Any exception fails the test.

For a long one: TREESTRAP_ACTIONS=3000 TREESTRAP_SEED=2 pytest tests/gui/test_random_actions.py
"""

import os
import random
import shutil
from collections import Counter
from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, Qt, QThread, QTimer
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QPushButton,
    QSlider,
    QTabBar,
    QWidget,
)

from gui_walk import STUDY, quick
from treestrap.analyses.catalogue import analysis_of
from treestrap.project.file import load_project
from treestrap.study.planning.plan import SurveyPlan
from treestrap_gui.examples import ALL_EXAMPLES, WHOLE_STUDY
from treestrap_gui.projects.dialogs import UnlockDialog
from treestrap_gui.runner import Runner
from treestrap_gui.window import MainWindow
from treestrap_resources import EXAMPLES

ACTIONS = int(os.environ.get("TREESTRAP_ACTIONS", "200"))
SEED = int(os.environ.get("TREESTRAP_SEED", "1"))
TYPED = ("", "0", "1", "2", "0.5", "25", "90", "200", "-3", "1e400", "x", "N007", "<b>&$", "98; 99")
TYPED += ("2,5", "1 500", "9000", "25; 35")
WRITTEN = (
    "", "[person/age] >= 25", "viral_load / 0", "if(aware, 1, 2,5)", 'hiv_final = "Positive',
    "days(start, end)", "sum([mood/mood1], [mood/mood2])", "<b>{0}</b>\n\n$x$ & \u05e9",
)  # fmt: skip
PASSWORD = "several words"
CONTROLS = QAbstractButton | QComboBox | QTabBar | QLineEdit | QAbstractItemView
CONTROLS |= QPlainTextEdit | QSlider


def _default_buttons(dialog):
    buttons = dialog.findChildren(QPushButton)
    return [each for each in buttons if each.isDefault() and each.isEnabled()]


class Fidget:
    """Does anything that a person could, and notes what they agreed to lose."""

    def __init__(self, window, qtbot, folder, tables, example=ALL_EXAMPLES[0]):
        self.example = example
        self.qtbot, self.folder, self.tables = qtbot, folder, tables
        self.rng, self.seen = random.Random(SEED), Counter()
        self.answerer = QTimer(interval=10)  # it also fires inside a dialog's own event loop
        self.answerer.timeout.connect(self.answer)
        self.answerer.start()
        self.sit_at(window)

    def sit_at(self, window):
        self.window, self.unsaved, self.given_up = window, None, None
        window.session.opened.connect(self.check_nothing_is_lost)
        window.keeper.saved.connect(self.note_unsaved)
        window.open_example(self.example)
        self.qtbot.waitUntil(lambda: window.session.state is not None, timeout=60_000)

    def act_on(self, page):
        """It stays at one page, so that it gets far into it."""
        window = self.window
        if not page.isVisible() and window.can_show(page):
            window.show_page(page.name)
        actions = {
            lambda: self.operate(window.stack.currentWidget()): 90,
            window.menus.undo.trigger: 6,
            window.menus.redo.trigger: 4,
        }
        self.do_one_of(actions)

    def do_one_of(self, actions):
        self.rng.choices(list(actions), list(actions.values()))[0]()
        self.pause(self.rng.choice([1, 1, 10, 80]))
        while QApplication.activeModalWidget():
            self.pause(10)

    def act(self):
        window, rng = self.window, self.rng
        actions = {
            lambda: self.operate(window.stack.currentWidget()): 70,
            lambda: rng.choice(list(window.menus.pages.values())).trigger(): 8,
            window.menus.pages[window.estimates].trigger: 3,
            window.menus.undo.trigger: 4,
            window.menus.redo.trigger: 2,
            window.menus.needing_a_study[0].trigger: 1.5,
            lambda: rng.choice(window.menus.needing_a_study).trigger(): 1,
            lambda: window.open_example(rng.choice(ALL_EXAMPLES)): 0.5,
            window.opener.choose_file: 1.5,
            self.correct_a_cell: 1,
            window.close: 0.7,
        }
        self.do_one_of(actions)
        if not window.isVisible():
            self.check_nothing_is_lost()
            assert not any(thread.isRunning() for thread in window.findChildren(QThread))
            self.seen["closed"] += 1
            self.sit_at(MainWindow())
            self.qtbot.addWidget(self.window, before_close_func=lambda w: w.session.mark_saved())
            self.window.show()

    def pause(self, milliseconds):
        self.note_unsaved()
        self.qtbot.wait(milliseconds)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def operate(self, within):
        usable = [
            each
            for each in within.findChildren(QWidget)
            if isinstance(each, CONTROLS) and each.isVisible() and each.isEnabled()
            if not each.inherits("QHeaderView")
        ]
        control, rng = self.rng.choice(usable or [None]), self.rng
        if isinstance(control, QAbstractButton) and getattr(control, "menu", bool)():
            rng.choice(control.menu().actions()).trigger()
        elif isinstance(control, QAbstractButton):
            control.click()
        elif isinstance(control, QComboBox | QTabBar) and control.count():
            control.setCurrentIndex(at := rng.randrange(control.count()))
            if isinstance(control, QComboBox):
                control.activated.emit(at)
        elif isinstance(control, QLineEdit):
            control.selectAll()
            self.qtbot.keyClick(control, Qt.Key.Key_Backspace)
            self.qtbot.keyClicks(control, rng.choice(TYPED))
            self.qtbot.keyClick(control, Qt.Key.Key_Return)
        elif isinstance(control, QPlainTextEdit):
            control.setPlainText(rng.choice(WRITTEN))
        elif isinstance(control, QSlider):
            control.setValue(rng.randint(control.minimum(), control.maximum()))
        elif isinstance(control, QAbstractItemView) and (rows := control.model().rowCount()):
            across = (
                rng.randrange(control.model().columnCount()) if hasattr(control, "rowAt") else 0
            )
            control.scrollTo(index := control.model().index(rng.randrange(rows), across))
            box = control.visualRect(index)
            place = box.center()
            place.setX(box.left() + 12)  # where a line has its tick box
            self.qtbot.mouseClick(control.viewport(), Qt.MouseButton.LeftButton, pos=place)

    def correct_a_cell(self):
        rows, rng = self.window.data.table.rows, self.rng
        if self.window.data.isVisible() and rows.rowCount():
            cell = rows.index(rng.randrange(rows.rowCount()), rng.randrange(rows.columnCount()))
            if rows.flags(cell) & Qt.ItemFlag.ItemIsEditable:
                rows.setData(cell, rng.choice(TYPED))

    def answer(self):
        dialog, rng = QApplication.activeModalWidget(), self.rng
        if dialog is None:
            return
        if isinstance(dialog, QMessageBox):
            button = rng.choice(dialog.buttons())
            if button.text() == "Don't save":
                self.given_up = self.window.session.state
            QTimer.singleShot(0, button, button.click)  # which may open another dialog
        elif rng.random() < 0.1:
            dialog.reject()
        elif isinstance(dialog, QFileDialog):
            self.seen["files"] += 1
            path = self.folder / f"saved {self.seen['files']}"
            if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptOpen:
                path = rng.choice([*self.tables, *sorted(self.folder.glob("*.treestrap"))[-4:]])
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            QTimer.singleShot(0, dialog, dialog.accept)  # which may ask about overwriting
        elif hasattr(dialog, "password"):
            if not isinstance(dialog, UnlockDialog):
                dialog.protect.setChecked(rng.random() < 0.2)
            for field in dialog.findChildren(QLineEdit):
                field.setText(PASSWORD * field.isVisible())
            dialog.accept()
        elif rng.random() < 0.3 and (ready := _default_buttons(dialog)):
            self.seen[type(dialog).__name__] += 1
            QTimer.singleShot(0, ready[0], ready[0].click)
        else:
            # A timer does not fire within its own call, and this may open another dialog.
            QTimer.singleShot(0, dialog, lambda: self.operate(dialog))

    def stop(self):
        self.qtbot.waitUntil(lambda: not self.window.keeper.runner.is_busy, timeout=30_000)
        self.answerer.stop()
        for runner in self.window.findChildren(Runner):
            runner.shut_down()
        print(self.seen)

    def note_unsaved(self):
        session = self.window.session
        self.unsaved = session.state if session.is_modified else None

    def check_nothing_is_lost(self):
        assert self.unsaved in (None, self.given_up)
        self.note_unsaved()

    def check_nothing_is_stale(self):
        window, session = self.window, self.window.session
        page, view = window.estimates, window.estimates.view
        if view.table_export.isEnabled() or view.figure_export.isEnabled():
            assert view.result is window.results.outcome(page.analysis)
            self.seen["results"] += 1
        elif view.body.isVisible() and not view.body.is_veiled:
            assert view.result.analysis == page.analysis
        if window.data.isVisible():
            assert window.data.table.rows.survey is session.survey
        if window.trees.table_export.isVisible() and window.trees.table_export.isEnabled():
            sizes = [line[1] for line in window.trees.table.sheet.rows]
            assert sizes == session.survey.forest.tree_sizes.tolist()
        sizes = window.population
        if sizes.isVisible() and sizes.analysis and sizes.view.table_export.isEnabled():
            assert sizes.view.result is window.results.outcome(sizes.analysis)
            self.seen["sizes"] += 1
        if window.plan.isVisible():
            assert window.plan.form.plan == window.plan.plan
            assert window.plan.outcome.plan in (None, window.plan.plan)
        if window.fieldwork.isVisible() and window.fieldwork.results.isEnabled():
            shown = window.fieldwork.fieldwork
            assert not shown or shown.settings.target == session.study.fieldwork.target
        if window.report.isVisible() and window.report.outline.isEnabled():
            items = {item.key: item for item in window.report.outline.items.items}
            for pick in (each for each in session.study.report.picks if each.key in items):
                assert items[pick.key].pick.text == pick.text
                assert items[pick.key].included == pick.included
        keeper = window.keeper
        if keeper.path and not session.is_modified and not keeper.runner.is_busy:
            assert load_project(keeper.path, keeper.key).study == session.study
            self.seen["saved"] += 1


def test_nothing_breaks_is_lost_or_is_shown_stale(window, qtbot, cases, tmp_path):
    originals = [*sorted(EXAMPLES.glob("*.csv")), *sorted(cases.glob("*.csv"))[::3]]
    tables = [shutil.copy(each, tmp_path) for each in originals]
    fidget = Fidget(window, qtbot, tmp_path, tables)
    for _ in range(ACTIONS):
        fidget.act()
        fidget.check_nothing_is_stale()
    fidget.stop()
    assert fidget.seen["results"]
    for each in originals:
        assert (tmp_path / each.name).read_bytes() == each.read_bytes()


@pytest.mark.parametrize("name", ["data", "fieldwork", "population", "plan", "report"])
def test_a_page_of_a_whole_study_stands_anything(name, user, tmp_path):
    """With a form, a joined file, rounds and formulas. Whatever comes of it saves and reopens."""
    window, study = user.window, WHOLE_STUDY.study
    size = analysis_of("recapture", typed=(900, 700, 90), in_site="North", in_round="round_2026")
    study = study.changed(analyses=[quick(study.analyses[1]), size], plan=SurveyPlan(runs=10))
    tables = [shutil.copy(STUDY / each, tmp_path) for each in ("form.xlsx", "lab_2026.csv")]
    fidget = Fidget(window, user.qtbot, tmp_path, tables, replace(WHOLE_STUDY, study=study))
    (page,) = [each for each in window.pages if each.name == name]
    studies = set()
    for _ in range(ACTIONS // 4):
        fidget.act_on(page)
        fidget.check_nothing_is_stale()
        studies.add(window.session.study.model_dump_json())
    assert len(studies) > 1
    assert fidget.seen["sizes"] or name != "population"
    user.qtbot.waitUntil(lambda: not window.session.runner.is_busy, timeout=30_000)
    saved, path = window.session.study, tmp_path / "last.treestrap"
    window.keeper.save_to(path, None)
    fidget.stop()
    assert load_project(path, None).study == saved
