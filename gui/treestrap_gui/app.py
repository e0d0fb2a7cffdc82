"""Start the program."""

import sys
from pathlib import Path

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from treestrap import __version__
from treestrap_gui.theme import apply_theme
from treestrap_gui.widgets.error_report import show_error_report
from treestrap_gui.window import MainWindow
from treestrap_resources import ICONS


def main() -> int:
    app = QApplication(sys.argv)
    app.setOrganizationName("Treestrap")
    app.setApplicationName("Treestrap")
    app.setApplicationVersion(__version__)
    app.setWindowIcon(QIcon(str(ICONS / "treestrap.svg")))
    apply_theme()
    # Left to itself, Python's collector could finalise a widget on the worker thread.
    _collector = GarbageCollector()
    window = MainWindow()
    sys.excepthook = lambda _, error, __: show_error_report(window, error)
    window.show()
    if len(app.arguments()) > 1:
        window.open(Path(app.arguments()[1]))
    return app.exec()
