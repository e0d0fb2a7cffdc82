"""One window at a time may write to a project file."""

from hashlib import sha256
from os.path import normcase
from pathlib import Path

from PySide6.QtCore import QDir, QLockFile

from treestrap.core.messages import InputError
from treestrap_gui import settings


def _lock(project: Path) -> QLockFile:
    """In the program's own folder, since the project's may be read-only or synchronised."""
    folder = settings.own_folder() / "open"
    QDir().mkpath(str(folder))
    name = sha256(normcase(project.resolve()).encode(errors="replace")).hexdigest()[:32]
    lock = QLockFile(str(folder / f"{name}.lock"))
    lock.setStaleLockTime(0)  # stale only once its process has gone
    return lock


def _stamp(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_mtime_ns, path.stat().st_size) if path.is_file() else None


class Claim:
    def __init__(self) -> None:
        self._path: Path | None = None
        self._lock: QLockFile | None = None
        self._stamp: tuple[int, int] | None = None

    def holds(self, path: Path) -> bool:
        return self._path == path.resolve()

    def is_elsewhere(self, path: Path) -> bool:
        """Whether another window has the project open."""
        if self.holds(path):
            return False
        lock = _lock(path)
        is_taken = not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError
        lock.unlock()
        return is_taken

    def take(self, path: Path) -> None:
        """Of a file that has just been read or written."""
        if not self.holds(path):
            self.release()
            self._path, self._lock = path.resolve(), _lock(path)
            self._lock.tryLock(0)
        self._stamp = _stamp(path)

    def release(self) -> None:
        if self._lock:
            self._lock.unlock()
        self._path = self._lock = None

    def check_writable(self, path: Path) -> None:
        """Raises InputError if saving there would lose someone else's work."""
        if self.is_elsewhere(path):
            raise InputError(
                "open-elsewhere",
                "{file} is open in another Treestrap window, so it was not saved. Use Save as, "
                "with another name.",
                file=path.name,
            )
        if self.holds(path) and _stamp(path) not in (None, self._stamp):
            raise InputError(
                "changed-elsewhere",
                "{file} has been changed by another program or computer, so it was not saved. Use "
                "Save as, with another name, to keep both.",
                file=path.name,
            )
