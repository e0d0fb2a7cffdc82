"""A seeded run of actions on the Estimates and Trees pages. Any exception fails the test."""

import os
import random

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QLineEdit,
    QTabBar,
    QWidget,
)

from treestrap_gui.examples import ALL_EXAMPLES

ACTIONS = int(os.environ.get("TREESTRAP_ACTIONS", "200"))
TYPED = ("", "0", "1", "2", "0.5", "25", "90", "200", "-3", "1e400", "x", "N007")
OPENS_A_WINDOW = ("Export…", "All replicates…", "Ask a question")


def operate(control, rng, qtbot):
    if isinstance(control, QAbstractButton):
        if control.text() not in OPENS_A_WINDOW:
            control.click()
    elif isinstance(control, QComboBox | QTabBar) and control.count():
        control.setCurrentIndex(at := rng.randrange(control.count()))
        if isinstance(control, QComboBox):
            control.activated.emit(at)
    elif isinstance(control, QLineEdit):
        control.selectAll()
        qtbot.keyClick(control, Qt.Key.Key_Backspace)
        qtbot.keyClicks(control, rng.choice(TYPED))
        qtbot.keyClick(control, Qt.Key.Key_Return)
    elif isinstance(control, QAbstractItemView) and (rows := control.model().rowCount()):
        control.scrollTo(index := control.model().index(rng.randrange(rows), 0))
        place = control.visualRect(index).center()
        qtbot.mouseClick(control.viewport(), Qt.MouseButton.LeftButton, pos=place)


def test_no_stale_result_is_shown_as_current(window, user, qtbot):
    rng, page, session = random.Random(ACTIONS), window.estimates, window.session
    kinds = QAbstractButton | QComboBox | QTabBar | QLineEdit | QAbstractItemView
    window.open_example(ALL_EXAMPLES[0])
    user.wait()
    current = 0
    for _ in range(ACTIONS):
        chance, shown = rng.random(), window.stack.currentWidget()
        if chance < 0.015:
            session.mark_saved()
            window.open_example(rng.choice(ALL_EXAMPLES))
        elif chance < 0.08:
            rng.choice([session.undo, session.redo])()
        elif chance < 0.1 and session.survey.forest:
            window.show_page("trees")
        elif shown is not page and (shown is not window.trees or chance < 0.3):
            window.show_page("estimates")
        else:
            usable = [
                each
                for each in shown.findChildren(QWidget)
                if isinstance(each, kinds) and each.isVisible() and each.isEnabled()
                if not each.inherits("QHeaderView")
            ]
            if usable:
                operate(rng.choice(usable), rng, qtbot)
        qtbot.wait(rng.choice([1, 1, 10, 80]))
        view = page.view
        if view.table_export.isEnabled() or view.figure_export.isEnabled():
            assert view.result is window.results.outcome(page.analysis)
            current += 1
        elif view.body.isVisible() and not view.body.is_veiled:
            assert view.result.analysis == page.analysis
    assert current
