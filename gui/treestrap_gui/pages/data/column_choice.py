"""A drop-down list of columns that shows their labels, and is searched by typing."""

from collections.abc import Iterable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QComboBox, QCompleter

from treestrap.core.text import Labels
from treestrap_gui.pages.data.words import label_and_name
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import Choice


class ColumnChoice(Choice):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        box, completer = self.lineEdit(), self.completer()
        assert box and completer
        self.box, self.matches = box, completer
        box.setPlaceholderText(tr("Type to search"))
        completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        completer.setMaxVisibleItems(self.maxVisibleItems())
        box.returnPressed.connect(self._take_first)
        box.editingFinished.connect(self._show_chosen)
        self.activated.connect(self._show_chosen)
        self._offered: list[tuple[str | None, str]] = []

    def offer_columns(
        self, names: Iterable[str], labels: Labels, chosen: str | None, none: str = ""
    ) -> None:
        """`none` has the words for choosing no column, if that is allowed."""
        pairs: list[tuple[str | None, str]] = [(None, none)] if none else []
        pairs += ((name, label_and_name(name, labels)) for name in names)
        if pairs != self._offered or chosen != self.value:
            self._offered = pairs
            self.offer(pairs, chosen)
            self._show_chosen()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self.box, self.box.selectAll)  # after the click has set the cursor

    def _take_first(self) -> None:
        is_search = self.box.text() and self.findText(self.box.text()) < 0
        popup = self.matches.popup()
        if is_search and popup and not popup.currentIndex().isValid():
            found = self.findText(self.box.text(), Qt.MatchFlag.MatchContains)
            if found >= 0:
                self.setCurrentIndex(found)
                self.activated.emit(found)

    def _show_chosen(self) -> None:
        """What was typed and not chosen must not pass for the choice."""
        self.box.setText(self.itemText(self.currentIndex()))
        self.box.setCursorPosition(0)
