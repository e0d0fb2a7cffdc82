"""Keep unsaved work where it can be found after a crash, and nowhere after a clean exit."""

import secrets
from collections.abc import Callable
from pathlib import Path

from pydantic import ValidationError
from PySide6.QtCore import QDir, QFile, QLockFile, QObject, QTimer

from treestrap.output.writers.files import write_whole
from treestrap.study.study import Study
from treestrap_gui import settings
from treestrap_gui.runner import Runner, in_one_step

_DELAY_MS = 3000


def copy_beside(project: Path) -> Path:
    return project.with_name(f"{project.name}.recovery")


def _notes_folder() -> Path:
    return settings.own_folder() / "recovery"


def _lock(note: Path) -> QLockFile:
    lock = QLockFile(str(note.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only once its process has gone
    return lock


def abandoned_notes() -> dict[Path, Study]:
    """The never-saved studies of windows that are no longer running."""
    found = {}
    for note in sorted(_notes_folder().glob("*.json")):
        if (lock := _lock(note)).tryLock(0):
            lock.unlock()
            try:
                found[note] = Study.model_validate_json(note.read_bytes())
            except ValidationError:
                note.unlink()
    return found


class Recovery(QObject):
    """Calls `keep` shortly after each change, which answers with a copy or a note."""

    def __init__(self, parent: QObject, keep: Callable[[], object]) -> None:
        super().__init__(parent)
        self.runner = Runner(self)
        self.timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self.timer.timeout.connect(lambda: self.soon() if self.runner.is_busy else keep())
        self._note = _notes_folder() / f"{secrets.token_hex(8)}.json"
        self._lock = _lock(self._note)
        self._written: set[Path] = set()

    def soon(self) -> None:
        if not self.timer.isActive():
            self.timer.start()

    def keep_copy(self, project: Path, save: Callable[[Path], object]) -> None:
        self.adopt(path := copy_beside(project))
        self.runner.start(in_one_step(lambda: save(path)))

    def keep_note(self, study: Study) -> None:
        """For work that has no project file yet. Steps stay out: they can hold people's values."""
        if not study.source.path:  # a pasted table cannot be read again
            return
        bare = Study(
            source=study.source, design=study.design, analyses=study.as_template().analyses
        )
        if not self._lock.isLocked():
            QDir().mkpath(str(self._note.parent))
            self._lock.tryLock(0)
        self.adopt(self._note)
        content = bare.model_dump_json().encode()
        self.runner.start(in_one_step(lambda: write_whole(self._note, content)))

    def adopt(self, path: Path) -> None:
        """Take on the duty of removing this file."""
        self._written.add(path)

    def clear(self) -> None:
        self.timer.stop()
        self.runner.shut_down()  # or a copy in the making would outlive this
        while self._written:
            QFile.remove(str(self._written.pop()))
        self._lock.unlock()
