"""Drive the real window as a person does: by what is written on the screen."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QWidget

from treestrap_gui.runner import Runner


def settle_layouts():
    """A change of size climbs one layout at each turn. Until then a new button has no height."""
    for _ in range(8):
        QApplication.processEvents()


class User:
    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot

    def wait(self):
        """Until nothing is running and every analysis has its outcome."""

        def idle():
            window, state = self.window, self.window.session.state
            analyses = state.study.analyses if state else ()
            busy = any(runner.is_busy for runner in window.findChildren(Runner))
            return not busy and all(window.results.outcome(each) for each in analyses)

        self.qtbot.waitUntil(idle, timeout=60_000)

    def ask(self, question):
        """As its card does, which is a click away once there are other analyses."""
        actions = self.window.estimates.questions.actions()
        (action,) = [each for each in actions if each.text() == question]
        action.trigger()
        self.wait()

    def choose_from_menu(self, text):
        actions = self.window.menuBar().findChildren(QAction)
        (action,) = [each for each in actions if each.text().replace("&", "") == text]
        assert action.isEnabled()
        action.trigger()
        self.wait()

    def tick(self, name, text):
        """Click a line of a list."""
        lines = self.control(name)
        (item,) = lines.findItems(text, Qt.MatchFlag.MatchExactly)
        lines.scrollToItem(item)
        place = lines.visualItemRect(item).center()
        self.qtbot.mouseClick(lines.viewport(), Qt.MouseButton.LeftButton, pos=place)

    def open_tab(self, name, text):
        tabs = self.control(name)
        at = [tabs.tabText(each) for each in range(tabs.count())].index(text)
        self.qtbot.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(at).center())
        self.wait()

    def control(self, name, within=None):
        """The one visible widget with this accessible name or button text."""
        settle_layouts()
        found = [
            widget
            for widget in (within or self.window).findChildren(QWidget)
            if widget.isVisible()
            and (
                widget.accessibleName() == name
                or (isinstance(widget, QAbstractButton) and widget.text() == name)
            )
        ]
        assert len(found) == 1, f"{len(found)} visible controls are called {name!r}"
        return found[0]

    def click(self, name, within=None):
        button = self.control(name, within)
        assert button.isEnabled(), f"{name!r} is disabled"
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    def choose(self, name, text, within=None):
        box = self.control(name, within)
        index = box.findText(text)
        assert index >= 0, f"{name!r} offers {[box.itemText(i) for i in range(box.count())]}"
        box.setCurrentIndex(index)
        box.activated.emit(index)

    def type(self, name, text, within=None):
        box = self.control(name, within)
        box.selectAll()
        self.qtbot.keyClicks(box, text)
        self.qtbot.keyClick(box, Qt.Key.Key_Return)

    def go_to(self, title):
        pages = self.window.page_list
        (item,) = pages.findItems(title, Qt.MatchFlag.MatchExactly)
        place = pages.visualItemRect(item).center()
        self.qtbot.mouseClick(pages.viewport(), Qt.MouseButton.LeftButton, pos=place)
        assert self.window.stack.currentWidget().title == title
        self.wait()

    def answer_next_dialog(self, answer):
        """Call `answer` with the next modal dialog, once it is open."""

        def look():
            if dialog := QApplication.activeModalWidget():
                answer(dialog)
            else:
                QTimer.singleShot(5, self.window, look)

        QTimer.singleShot(0, self.window, look)

    def pick_next_file(self, path):
        def pick(dialog):
            assert isinstance(dialog, QFileDialog)
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            dialog.accept()

        self.answer_next_dialog(pick)

    def open(self, path):
        self.window.session.mark_saved()
        self.go_to("Start")
        self.pick_next_file(path)
        self.click("Open a file…")
        self.wait()

    def export(self, buttons, path):
        self.pick_next_file(path)
        self.click("Export…", buttons)
        self.wait()
