"""What the program remembers between runs. Never anything of a respondent's."""

from pathlib import Path

from PySide6.QtCore import QCoreApplication, QSettings

_MOST_RECENT = 8


def _store() -> QSettings:
    owner = QCoreApplication.organizationName()
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, owner, "Treestrap")


def recall(name: str) -> str:
    return str(_store().value(name, ""))


def remember(name: str, value: str) -> None:
    _store().setValue(name, value)


def own_folder() -> Path:
    return Path(_store().fileName()).parent


def last_folder() -> str:
    return recall("folder") or str(Path.home())


def recent_projects() -> list[Path]:
    return [Path(line) for line in recall("recent").splitlines()]


def add_recent_project(path: Path) -> None:
    paths = list(dict.fromkeys([path.absolute(), *recent_projects()]))
    remember("recent", "\n".join(map(str, paths[:_MOST_RECENT])))
