"""`treestrap-gui --self-test`: an installed copy proves that all of it is there and works.

It prints the same lines on every system, numbers included, so two builds can be compared.
"""

import os
import sys
import threading
import traceback
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QSettings

from treestrap import __version__
from treestrap_gui.self_test.languages import try_languages
from treestrap_gui.self_test.methods import try_methods
from treestrap_gui.self_test.tour import Tour
from treestrap_gui.window import MainWindow

_MOST_SECONDS = 600


def self_test(open_window: Callable[[], MainWindow]) -> int:
    """The exit status. It leaves the user's settings alone, and no file behind."""
    # A missing library can show as a wait that never ends, or as a dialog that nobody answers.
    watchdog = threading.Timer(_MOST_SECONDS, _give_up)
    watchdog.start()
    try:
        with TemporaryDirectory(prefix="treestrap-") as scratch:
            QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, scratch)
            with Tour(open_window(), Path(scratch)) as tour:
                for line in chain(tour.steps(), try_methods(), try_languages()):
                    print(line, flush=True)
    except Exception:
        print(f"{traceback.format_exc()}The self-test failed.", file=sys.stderr)
        return 1
    finally:
        watchdog.cancel()
    print(f"Treestrap {__version__} passed its self-test.", flush=True)
    return 0


def _give_up() -> None:
    print(f"The self-test failed: it ran for {_MOST_SECONDS} s.", file=sys.stderr, flush=True)
    os._exit(1)
