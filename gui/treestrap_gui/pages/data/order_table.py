"""A list of answers that can be put in order, with words to type beside each."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

Pairs = list[tuple[str, str]]


class OrderTable(QTableWidget):
    changed = Signal()

    def __init__(self, name: str, headings: list[str], pairs: Pairs) -> None:
        super().__init__(0, 2)
        self.setAccessibleName(name)
        self.setHorizontalHeaderLabels(headings)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setHighlightSections(False)
        self.verticalHeader().hide()
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.itemChanged.connect(self.changed)
        self.fill(pairs, 0)

    @property
    def pairs(self) -> Pairs:
        def text(at: int, side: int) -> str:
            item = self.item(at, side)
            return item.text() if item else ""

        return [(text(at, 0), text(at, 1).strip()) for at in range(self.rowCount())]

    def fill(self, pairs: Pairs, current: int) -> None:
        with QSignalBlocker(self):
            self.setRowCount(len(pairs))
            for at, (answer, words) in enumerate(pairs):
                fixed = QTableWidgetItem(answer)
                fixed.setFlags(fixed.flags() & ~Qt.ItemFlag.ItemIsEditable)
                self.setItem(at, 0, fixed)
                self.setItem(at, 1, QTableWidgetItem(words))
        self.setCurrentCell(current, 1)
        self.changed.emit()

    def shift(self, by: int) -> None:
        pairs, at = self.pairs, self.currentRow()
        if pairs and 0 <= at + by < len(pairs):
            pairs.insert(at + by, pairs.pop(at))
            self.fill(pairs, at + by)

    def put_first(self) -> None:
        self.shift(-self.currentRow())

    def reverse(self) -> None:
        self.fill(self.pairs[::-1], 0)
