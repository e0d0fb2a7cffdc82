"""Which file the open study belongs to, and saving it there."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from treestrap.core.messages import InputError
from treestrap.output.writers.files import spare_inputs
from treestrap.project.file import SUFFIX, save_project
from treestrap.project.lock import Key, new_key
from treestrap.project.model import Project
from treestrap_gui import settings
from treestrap_gui.projects.claim import Claim
from treestrap_gui.projects.dialogs import ProtectDialog, ask
from treestrap_gui.projects.recovery import Recovery, copy_beside
from treestrap_gui.results import Results
from treestrap_gui.runner import Runner, in_one_step
from treestrap_gui.text import tr
from treestrap_gui.widgets.exporting import ask_where

Then = Callable[[], object]


class Keeper(QObject):
    changed = Signal()  # the file, or whether the study has been saved to it
    saved = Signal(object)  # a Path

    def __init__(self, window: QWidget, results: Results) -> None:
        super().__init__(window)
        self.window, self.results, self.session = window, results, results.session
        self.path: Path | None = None
        self.key: Key | None = None
        self.claim = Claim()
        self.runner, self.recovery = Runner(self), Recovery(self, self._keep_for_recovery)
        self._after_saving: Then | None = None
        self.runner.failed.connect(self._stay)
        self.session.opened.connect(lambda: self.belong_to(None, None))
        results.changed.connect(self._follow_study)

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.session.survey.table.name

    def belong_to(self, path: Path | None, key: Key | None) -> None:
        self.path, self.key = path, key
        self.session.project_path = path
        self.recovery.clear()
        if path:
            self.claim.take(path)
            settings.add_recent_project(path)
        else:
            self.claim.release()
        self._follow_study()

    def snapshot(self) -> Callable[[], Project]:
        """The study as it is now, to be made into a project on another thread."""
        state, outcomes = self.session.state, self.results.outcomes
        assert state
        return lambda: Project.of(state.study, state.table, state.survey, outcomes, state.confirmed)

    def after_typing(self, save: Then) -> None:
        """A box applies its text as it loses the focus, which a menu or a shortcut leaves to it."""
        if typing := self.window.focusWidget():
            typing.clearFocus()
            typing.setFocus()
        self._once_prepared(save)

    def _once_prepared(self, then: Then) -> None:
        if self.session.runner.is_busy:
            QTimer.singleShot(50, self, partial(self._once_prepared, then))
        else:
            then()

    def save(self) -> None:
        if self.path:
            self._write(self.path, lambda: self.key)
        else:
            self.save_as()

    def save_as(self) -> None:
        dialog = ProtectDialog(self.window, self.key is not None)
        password, keeps_key = dialog.answer(), dialog.protect.isChecked()
        if password is not None and (path := self._ask_where(Path(self.name).stem)):
            key = self.key if keeps_key else None
            self._write(path, lambda: new_key(password) if password else key)

    def save_to(self, path: Path, password: str = "") -> None:
        self._write(path, lambda: new_key(password) if password else None)

    def save_template(self) -> None:
        project, own = self.snapshot(), self.path

        def write(path: Path) -> None:
            if own and path.resolve() == own.resolve():
                raise InputError(
                    "same-file",
                    "{file} is this project, whose data would be lost. Choose another name.",
                    file=path.name,
                )
            self.claim.check_writable(path)
            save_project(project().as_template(), path)

        if path := self._ask_where(tr("{0} template", Path(self.name).stem)):
            self.runner.start(in_one_step(partial(write, path)), lambda _: self._finish(path))

    def before_leaving(self, then: Then) -> None:
        """Calls `then` once the open study is saved or given up, and never if the user cancels."""

        look_again = partial(self.before_leaving, then)  # the study may change while it is saved

        def save_first() -> None:
            self.save()
            self._after_saving = look_again if self.runner.is_busy else None

        if self.runner.is_busy:
            self._after_saving = look_again
        elif self.session.is_modified:
            question = tr("Save the changes to {0}?", self.name)
            if not self.path:  # it must not sound as if the data file would be overwritten
                question = tr("Save your work on {0} as a project?", self.name)
            ask(
                self.window,
                question,
                tr("What is not saved will be lost."),
                {tr("Save"): save_first, tr("Don't save"): then},
            )
        else:
            then()

    def _ask_where(self, name: str) -> Path | None:
        return ask_where(self.window, name, {SUFFIX[1:]: tr("Treestrap project")})

    def _write(self, path: Path, make_key: Callable[[], Key | None]) -> None:
        state, project = self.session.state, self.snapshot()

        def job() -> Key | None:
            self.claim.check_writable(path)
            spare_inputs(path, state.study.files if state else ())
            save_project(project(), path, key := make_key())
            return key

        def done(key: Key | None) -> None:
            self.session.mark_saved(state)
            self.recovery.adopt(copy_beside(path))  # one left by a file that this has replaced
            self.belong_to(path, key)
            self._finish(path)

        self.runner.start(in_one_step(job), done)

    def _finish(self, path: Path) -> None:
        self.saved.emit(path)
        then, self._after_saving = self._after_saving, None
        if then:
            then()

    def _stay(self) -> None:
        self._after_saving = None

    def _follow_study(self) -> None:
        if self.session.is_modified:
            self.recovery.soon()
        self.changed.emit()

    def _keep_for_recovery(self) -> None:
        if not self.session.is_modified:  # the changes were undone
            self.recovery.clear()
        elif self.path:
            project, key = self.snapshot(), self.key
            self.recovery.keep_copy(self.path, lambda path: save_project(project(), path, key))
        elif self.session.state and self.session.state.confirmed:
            self.recovery.keep_note(self.session.study)
