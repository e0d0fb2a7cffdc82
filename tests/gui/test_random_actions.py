"""A seeded run of actions on the whole window. Any exception fails the test.

For a long one: TREESTRAP_ACTIONS=3000 TREESTRAP_SEED=2 pytest tests/gui/test_random_actions.py
"""

import os
import random
import shutil
from collections import Counter

from PySide6.QtCore import QEvent, Qt, QThread, QTimer
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QTabBar,
    QWidget,
)

from treestrap.project.file import load_project
from treestrap_gui.examples import ALL_EXAMPLES
from treestrap_gui.projects.dialogs import UnlockDialog
from treestrap_gui.runner import Runner
from treestrap_gui.window import MainWindow
from treestrap_resources import EXAMPLES

ACTIONS = int(os.environ.get("TREESTRAP_ACTIONS", "200"))
SEED = int(os.environ.get("TREESTRAP_SEED", "1"))
TYPED = ("", "0", "1", "2", "0.5", "25", "90", "200", "-3", "1e400", "x", "N007", "<b>&$", "98; 99")
PASSWORD = "several words"
CONTROLS = QAbstractButton | QComboBox | QTabBar | QLineEdit | QAbstractItemView


class Fidget:
    """Does anything that a person could, and notes what they agreed to lose."""

    def __init__(self, window, qtbot, folder, tables):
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
        window.open_example(ALL_EXAMPLES[0])
        self.qtbot.waitUntil(lambda: window.session.state is not None, timeout=60_000)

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
        rng.choices(list(actions), list(actions.values()))[0]()
        self.pause(rng.choice([1, 1, 10, 80]))
        while QApplication.activeModalWidget():
            self.pause(10)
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
        else:
            self.operate(dialog)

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
    qtbot.waitUntil(lambda: not fidget.window.keeper.runner.is_busy, timeout=30_000)
    fidget.answerer.stop()
    for runner in fidget.window.findChildren(Runner):
        runner.shut_down()
    print(fidget.seen)
    assert fidget.seen["results"]
    for each in originals:
        assert (tmp_path / each.name).read_bytes() == each.read_bytes()
