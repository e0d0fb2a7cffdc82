"""A list of names with a tick box for each."""

from collections.abc import Collection, Iterable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem


class PickList(QListWidget):
    """Listen to `itemChanged`, which only the user causes."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.names: list[str] = []

    def offer(self, names: Iterable[str], picked: Collection[str] = ()) -> None:
        with QSignalBlocker(self):
            if (names := list(names)) != self.names:
                self.names = names
                self.clear()
                for name in names:
                    QListWidgetItem(name, self)
            for at, name in enumerate(names):
                state = Qt.CheckState.Checked if name in picked else Qt.CheckState.Unchecked
                self.item(at).setCheckState(state)

    def show_matching(self, typed: str) -> None:
        for at, name in enumerate(self.names):
            self.item(at).setHidden(typed.casefold() not in name.casefold())

    def tick_shown(self, is_ticked: bool) -> None:
        state = Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked
        for item in map(self.item, range(self.count())):
            if not item.isHidden():
                item.setCheckState(state)

    @property
    def picked(self) -> tuple[str, ...]:
        ticked = (self.item(at).checkState() == Qt.CheckState.Checked for at in range(self.count()))
        return tuple(name for name, is_ticked in zip(self.names, ticked, strict=True) if is_ticked)
