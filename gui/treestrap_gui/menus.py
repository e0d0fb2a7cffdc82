"""The menu bar."""

from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QActionGroup, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QWidget

from treestrap.core.language import language_codes
from treestrap.core.text import Style
from treestrap_gui import settings
from treestrap_gui.about import show_about
from treestrap_gui.language import own_name, start_again
from treestrap_gui.manual import show_manual
from treestrap_gui.text import tr
from treestrap_gui.theme import THEMES, apply_theme, icon
from treestrap_gui.workspace import Workspace

_KEYS = QKeySequence.StandardKey


class _UndoInBoxes(QObject):
    """Once what was typed has been taken, Undo is the study's and no longer the box's."""

    def follow(self, _: QWidget | None, focused: QWidget | None) -> None:
        if isinstance(focused, QLineEdit):
            focused.installEventFilter(self)

    def eventFilter(self, box: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        is_taken = isinstance(box, QLineEdit) and not box.isModified()
        return is_taken and (event.matches(_KEYS.Undo) or event.matches(_KEYS.Redo))


class Menus(QObject):
    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self.window = window
        bar, session = window.menuBar(), window.session
        self._fill_file(bar.addMenu(tr("&File")))
        edit = bar.addMenu(tr("&Edit"))
        self.undo = edit.addAction(icon("undo"), tr("&Undo"), _KEYS.Undo, session.undo)
        self.redo = edit.addAction(icon("redo"), tr("&Redo"), session.redo)
        self.redo.setShortcuts([QKeySequence("Ctrl+Y"), QKeySequence("Ctrl+Shift+Z")])
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(_UndoInBoxes(self).follow)
        self._fill_view(bar.addMenu(tr("&View")))
        about = bar.addMenu(tr("&Help"))
        about.addAction(tr("&Manual"), QKeySequence("F1"), self._show_manual)
        about.addAction(tr("&About Treestrap"), lambda: show_about(window))
        session.study_changed.connect(self._follow_study)
        session.loading_changed.connect(self._follow_study)
        window.keeper.runner.busy_changed.connect(self._follow_study)
        self._follow_study()

    def _fill_file(self, menu: QMenu) -> None:
        opener, keeper = self.window.opener, self.window.keeper
        menu.addAction(icon("open"), tr("&Open…"), _KEYS.Open, opener.choose_file)
        menu.addAction(tr("Open with o&ptions…"), self._open_with_options)
        self.recent = menu.addMenu(tr("Open &recent"))
        paste = self.window.data.paste
        menu.addAction(tr("Paste a ta&ble…"), QKeySequence("Ctrl+Shift+V"), paste)
        menu.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        save, save_as, save_template = (
            partial(keeper.after_typing, each)
            for each in (keeper.save, keeper.save_as, keeper.save_template)
        )
        self.needing_a_study = [
            menu.addAction(icon("save"), tr("&Save"), _KEYS.Save, save),
            menu.addAction(tr("Save &as…"), QKeySequence("Ctrl+Shift+S"), save_as),
            menu.addAction(tr("Save as a &template, without data…"), save_template),
            menu.addSeparator(),
            menu.addAction(tr("Replace the &data…"), opener.replace_data),
        ]
        menu.addSeparator()
        menu.addAction(tr("&Quit"), QKeySequence("Ctrl+Q"), self.window.close)

    def _fill_view(self, menu: QMenu) -> None:
        self.pages = {
            page: menu.addAction(
                page.title, QKeySequence(f"Ctrl+{at}"), partial(self.window.show_page, page.name)
            )
            for at, page in enumerate(self.window.pages, 1)
        }
        menu.addSeparator()
        self._fill_languages(menu.addMenu(tr("Lan&guage")))
        menu, group = menu.addMenu(tr("&Theme")), QActionGroup(self)
        names = (tr("Follow the &system"), tr("&Light"), tr("&Dark"))
        for theme, name in zip(THEMES, names, strict=True):
            action = menu.addAction(name, partial(_use_theme, theme))
            action.setCheckable(True)
            action.setChecked(theme == settings.recall("theme"))
            group.addAction(action)

    def _fill_languages(self, menu: QMenu) -> None:
        group = QActionGroup(self)
        for code in language_codes():
            action = menu.addAction(own_name(code), partial(self._change_language, code))
            action.setCheckable(True)
            action.setChecked(code == Style().language.code)
            group.addAction(action)

    def _change_language(self, code: str) -> None:
        settings.remember("language", code)
        if code != Style().language.code:
            self.window.keeper.before_leaving(self._start_again)

    def _start_again(self) -> None:
        project = self.window.keeper.path
        self.window.close_regardless()
        start_again(project)

    def _open_with_options(self) -> None:
        if path := self.window.opener.ask_for_table(tr("Open with options")):
            self.window.data.open_with_options(path)

    def _show_manual(self) -> None:
        show_manual(self.window, self.window.pages[self.window.stack.currentIndex()].name)

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in settings.recent_projects():
            self.recent.addAction(str(path).replace("&", "&&"), partial(self.window.open, path))
        self.recent.setEnabled(not self.recent.isEmpty())
        self.recent.addSeparator()
        self.recent.addAction(tr("&Clear this list"), self.window.start.forget_recent)

    def _follow_study(self) -> None:
        session = self.window.session
        self.undo.setEnabled(session.can_undo)
        self.redo.setEnabled(session.can_redo)
        for page, action in self.pages.items():
            action.setEnabled(self.window.can_show(page))
        # A save must not finish after a later save, or after another study has been opened.
        is_busy = self.window.keeper.runner.is_busy or session.is_loading
        for action in self.needing_a_study:
            action.setEnabled(session.state is not None and not is_busy)


def _use_theme(name: str) -> None:
    settings.remember("theme", name)
    apply_theme(THEMES[name])
