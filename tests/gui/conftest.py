import gc

import pytest
from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from gui_user import User
from treestrap_gui.theme import LIGHT, apply_theme
from treestrap_gui.window import MainWindow


@pytest.fixture(scope="session", autouse=True)
def _themed(qapp):
    qapp.setOrganizationName("Treestrap tests")
    apply_theme(LIGHT)


@pytest.fixture
def window(qtbot, tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("settings"))
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
    collector = GarbageCollector()  # as in the program: no widget is finalised on a worker thread
    window = MainWindow()
    qtbot.addWidget(window, before_close_func=lambda each: each.session.mark_saved())
    window.resize(1366, 740)
    window.show()
    qtbot.waitExposed(window)
    yield window
    collector.timer.stop()
    gc.enable()
    # Clipboard data left behind crashes the offscreen platform at exit.
    QApplication.clipboard().clear()


@pytest.fixture
def user(window, qtbot):
    return User(window, qtbot)
