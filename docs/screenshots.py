"""Make the manual's pictures from the bundled survey: python docs/screenshots.py"""

import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, QSettings, QTimer
from PySide6.QtWidgets import QPushButton

from treestrap_gui.app import Application
from treestrap_gui.examples import SURVEY
from treestrap_gui.runner import Runner
from treestrap_gui.theme import LIGHT, apply_theme
from treestrap_gui.window import MainWindow


def settle(window: MainWindow) -> None:
    quiet = 0
    while quiet < 4:  # one piece of work may start another a moment later
        loop = QEventLoop()
        QTimer.singleShot(100, loop.quit)
        loop.exec()
        quiet = 0 if any(each.is_busy for each in window.findChildren(Runner)) else quiet + 1


def photograph(window: MainWindow, page: str, path: Path) -> None:
    window.show_page(page)
    settle(window)
    window.grab().save(str(path))


def main(folder: Path) -> None:
    app = Application()
    apply_theme(LIGHT)
    window = app.open_window()
    window.resize(1280, 680)
    window.open_example(SURVEY)
    settle(window)
    for page in ("data", "trees", "estimates"):
        photograph(window, page, folder / f"{page}.png")
    card = window.estimates.card
    card.tabs.setCurrentIndex(1)
    settle(window)
    next(each for each in card.findChildren(QPushButton) if each.text() == "Draw 100").click()
    photograph(window, "estimates", folder / "lesson.png")
    window.diagnostics.tabs.setCurrentIndex(1)
    photograph(window, "diagnostics", folder / "diagnostics.png")
    window.close()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as settings:  # the user's own stay as they are
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, settings)
        main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("images"))
