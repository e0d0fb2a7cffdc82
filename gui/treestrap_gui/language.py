"""The window's language. It is set at the start, before any words are made."""

import sys
from pathlib import Path

from babel import Locale
from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QProcess, QTranslator

from treestrap.core.language import ENGLISH, language_codes
from treestrap.core.text import speak
from treestrap_gui import settings


def wanted_language() -> str:
    """The user's choice, or else the first of the system's languages that Treestrap speaks."""
    systems = (name.partition("-")[0] for name in QLocale.system().uiLanguages())
    wanted = (settings.recall("language"), *systems)
    return next((code for code in wanted if code in language_codes()), ENGLISH.code)


def qt_words(code: str) -> QTranslator:
    """Of Qt's own dialogs, buttons and menus. It is empty where Qt lacks the language."""
    translator = QTranslator()
    translator.load(f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
    return translator


def use_language(app: QCoreApplication, code: str) -> None:
    speak(code)
    translator = qt_words(code)
    translator.setParent(app)
    app.installTranslator(translator)
    if code != ENGLISH.code:
        QLocale.setDefault(QLocale(code))


def own_name(code: str) -> str:
    """What its speakers call the language."""
    return str(Locale.parse(code).display_name).capitalize()


def start_again(project: Path | None) -> None:
    # What started Python, such as main.py, without the program's own arguments.
    script = sys.orig_argv[1 : len(sys.orig_argv) - len(sys.argv) + 1]
    QProcess.startDetached(sys.executable, [*script, str(project)] if project else script)
