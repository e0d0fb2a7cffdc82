"""Start the program: treestrap-gui [FILE], or treestrap-gui --self-test."""

import gc
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from treestrap import __version__
from treestrap_gui.language import use_language, wanted_language
from treestrap_gui.theme import apply_theme
from treestrap_resources import ICONS

if TYPE_CHECKING:
    from treestrap_gui.window import MainWindow


class Application(QApplication):
    file_wanted = Signal(object)  # a Path

    def __init__(self, language: str | None = None) -> None:
        super().__init__(sys.argv)
        self.setOrganizationName("Treestrap")
        self.setApplicationName("Treestrap")
        self.setApplicationVersion(__version__)
        self.setDesktopFileName("treestrap")
        self.setWindowIcon(QIcon(str(ICONS / "treestrap.svg")))
        use_language(self, language or wanted_language())
        apply_theme()
        # Left to itself, Python's collector could finalise a widget on the worker thread.
        self._collector = GarbageCollector()
        # So that Python-heavy work on the worker thread hands the lock back quickly.
        sys.setswitchinterval(0.001)

    def event(self, event: QEvent) -> bool:
        # macOS tells of a double-clicked file this way, where other systems pass an argument.
        if isinstance(event, QFileOpenEvent):
            self.file_wanted.emit(Path(event.file()))
            return True
        return super().event(event)

    def open_window(self) -> "MainWindow":
        # Only now, since modules make their words as they are imported.
        from treestrap_gui.window import MainWindow

        window = MainWindow()
        self.file_wanted.connect(window.open)
        window.show()
        gc.freeze()  # full collections then skip the libraries, which would stall the window
        return window


def main() -> int:
    app = Application()
    arguments = sys.argv[1:]  # on Windows, Qt's copy loses letters outside the local code page
    if arguments == ["--self-test"]:
        from treestrap_gui.self_test import self_test

        return self_test(app.open_window)
    from treestrap_gui.widgets.error_report import show_error_report

    window = app.open_window()
    sys.excepthook = lambda _, error, __: show_error_report(window, error)
    if arguments:
        window.open(Path(arguments[0]))
    return app.exec()
