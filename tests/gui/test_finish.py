"""What every page owes to a keyboard, a screen reader, a small screen and a newcomer."""

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QTabBar,
    QWidget,
)

from treestrap.analyses.catalogue import ANALYSES
from treestrap.methods.catalogue import SCHEMES
from treestrap.study.planning.plan import SurveyPlan
from treestrap_resources import EXAMPLES

CONTROLS = QAbstractButton | QComboBox | QTabBar | QLineEdit | QAbstractItemView | QAbstractSpinBox
LONG = "Чи доводилося вам залишати своє постійне місце проживання протягом останнього року"
SMALLEST_SCREEN = 960, 500  # what 1920 × 1080 leaves at 200%


def controls(within):
    return [
        each
        for each in within.findChildren(QWidget)
        if isinstance(each, CONTROLS) and each.isVisible() and each.isEnabled()
        if not each.inherits("QHeaderView") and not isinstance(each.parent(), CONTROLS)
    ]


def reached_by_tab(window, qtbot):
    window.page_list.setFocus()
    reached = []
    while (focused := window.focusWidget()) not in reached:
        reached.append(focused)
        qtbot.keyClick(focused, Qt.Key.Key_Tab)
    return reached


def views(window, user):
    """Shows each page, and each tab of it."""
    for page in window.pages:
        user.go_to(page.title)
        yield page.title
        tabs = [each for each in controls(page) if isinstance(each, QTabBar)]
        for bar in tabs:
            for at in [*range(1, bar.count()), 0]:
                bar.setCurrentIndex(at)
                user.wait()
                yield f"{page.title}, {bar.tabText(at)}"


def test_every_control_is_named_reached_by_tab_and_on_a_small_screen(window, user, qtbot, tmp_path):
    people = pd.read_csv(EXAMPLES / "simulated_recruitment.csv")
    people["status"] = people.status.map({"local": f"Ні. {LONG}", "displaced": f"Так. {LONG}"})
    people["site"] += f" {LONG}"
    people.rename(columns={"status": LONG}).to_csv(tmp_path / f"{LONG}.csv", index=False)
    user.open(tmp_path / f"{LONG}.csv")
    user.click("Use these links")
    window.session.change(window.session.study.changed(plan=SurveyPlan(runs=10)))  # to be quick
    user.go_to("Estimates")
    user.ask("Does the recruiter's status matter?")
    user.click("Advanced")
    qtbot.waitUntil(lambda: window.minimumWidth() <= SMALLEST_SCREEN[0])  # layouts settle in turn
    window.resize(*SMALLEST_SCREEN)
    window.activateWindow()
    for view in views(window, user):
        QApplication.processEvents()
        widest = max(window.pages, key=lambda page: page.minimumSizeHint().width())
        assert window.size().toTuple() == SMALLEST_SCREEN, (view, widest.title)
        reached = reached_by_tab(window, qtbot)
        for each in controls(window.centralWidget()):
            name = each.accessibleName() or (isinstance(each, QAbstractButton) and each.text())
            assert name, f"{view}: a {type(each).__name__} has no name"
            assert each in reached, f"{view}: Tab never comes to {name}"
            right = each.mapTo(window, each.rect().topRight()).x()
            assert right < window.width(), f"{view}: {name} is cut off"


def test_keys_go_to_the_pages_that_are_ready(window, user, qtbot):
    user.open(EXAMPLES / "simulated_recruitment.csv")
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    qtbot.keySequence(window, "Ctrl+4")
    assert window.data.isVisible()
    user.click("Use these links")
    qtbot.keySequence(window, "Ctrl+4")
    assert window.estimates.isVisible()


def test_every_option_of_a_method_is_explained():
    options = [option for kind in ANALYSES.values() for option in kind.inputs().values()]
    options += [option for entry in SCHEMES.values() for option in entry.inputs]
    assert [option.label for option in options if not option.help] == []
