"""A list of names with a tick box for each."""

from collections.abc import Callable, Collection, Iterable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from treestrap_gui.text import tooltip
from treestrap_gui.widgets.search_list import matches


class PickList(QListWidget):
    """Listen to `itemChanged`, which only the user causes."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.names: list[str] = []
        self._texts: list[str] = []

    def offer(
        self, names: Iterable[str], picked: Collection[str] = (), words: Callable[[str], str] = str
    ) -> None:
        """`words` gives what is shown for a name."""
        names = list(names)
        texts = list(map(words, names))
        with QSignalBlocker(self):
            if (names, texts) != (self.names, self._texts):
                self.names, self._texts = names, texts
                self.clear()
                for text in texts:
                    QListWidgetItem(text, self).setToolTip(tooltip(text))
            for at, name in enumerate(names):
                state = Qt.CheckState.Checked if name in picked else Qt.CheckState.Unchecked
                self.item(at).setCheckState(state)

    def show_matching(self, typed: str) -> None:
        for at, text in enumerate(self._texts):
            self.item(at).setHidden(not matches(typed, text))

    def tick_shown(self, is_ticked: bool) -> None:
        state = Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked
        shown = [item for item in map(self.item, range(self.count())) if not item.isHidden()]
        with QSignalBlocker(self):
            for item in shown:
                item.setCheckState(state)
        if shown:
            self.itemChanged.emit(shown[-1])

    @property
    def picked(self) -> tuple[str, ...]:
        ticked = (self.item(at).checkState() == Qt.CheckState.Checked for at in range(self.count()))
        return tuple(name for name, is_ticked in zip(self.names, ticked, strict=True) if is_ticked)
