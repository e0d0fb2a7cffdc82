"""The list in which the user ticks and orders the report's sections, tables and figures."""

from dataclasses import replace

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from treestrap.core.text import Style, worded
from treestrap.output.report.items import Item, moved, next_place
from treestrap_gui.text import tooltip, tr
from treestrap_gui.widgets.basics import button, column, row

_TICKED, _CLEAR = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_INDENT = "\N{LEFT-TO-RIGHT MARK}\N{EM SPACE}"


class ItemList(QWidget):
    edited = Signal(list)  # every Item, as it now should be
    rearranged = Signal(list)
    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.items: list[Item] = []
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Contents"))
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setProperty("role", "list")
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.list.setMinimumHeight(130)
        self.up = button(tr("Move up"), lambda: self._step(upwards=True), "link")
        self.down = button(tr("Move down"), lambda: self._step(upwards=False), "link")
        self.buttons = row(self.up, self.down, None)
        self.setLayout(column(self.list, self.buttons, grow=self.list))
        self.list.itemChanged.connect(self._tick)
        self.list.model().rowsMoved.connect(self._follow_drag)
        self.list.currentRowChanged.connect(self._follow_choice)
        self._wanted: str | None = None

    @property
    def at(self) -> int:
        return self.list.currentRow()

    def choose_next(self, key: str) -> None:
        """Once the list has it."""
        self._wanted = key

    def show_items(self, items: list[Item], style: Style) -> None:
        """Rows are rewritten in place, which keeps the scrolling and the focus."""
        before = self.items[self.at].key if self.items else None
        chosen, self._wanted, self.items = self._wanted or before, None, items
        keys = [item.key for item in items]
        with QSignalBlocker(self.list):
            while self.list.count() > len(items):
                self.list.takeItem(len(items))
            for at, item in enumerate(items):
                _describe(self.list.item(at) or QListWidgetItem(self.list), item, style)
            self.list.setCurrentRow(keys.index(chosen) if chosen in keys else max(self.at, 0))
        self._offer_moves()
        if keys[self.at] != before:
            self.chosen.emit()

    def _follow_choice(self) -> None:
        self._offer_moves()
        self.chosen.emit()

    def _offer_moves(self) -> None:
        self.up.setEnabled(next_place(self.items, self.at, True) is not None)
        self.down.setEnabled(next_place(self.items, self.at, False) is not None)

    def _tick(self, line: QListWidgetItem) -> None:
        items, at = list(self.items), self.list.row(line)
        items[at] = replace(items[at], included=line.checkState() == _TICKED)
        self.edited.emit(items)

    def _step(self, upwards: bool) -> None:
        if (place := next_place(self.items, self.at, upwards)) is not None:
            self._move(self.at, place)

    def _follow_drag(self, _: QModelIndex, at: int, __: int, ___: QModelIndex, before: int) -> None:
        self._move(at, before)

    def _move(self, at: int, before: int) -> None:
        self.choose_next(self.items[at].key)
        self.rearranged.emit(moved(self.items, at, before))


def _describe(line: QListWidgetItem, item: Item, style: Style) -> None:
    kinds = {"table": tr("Table"), "figure": tr("Figure"), "text": tr("Paragraph")}
    name = item.caption or worded(item.name, style) or " ".join(item.text.split())[:200]
    text = " · ".join(filter(None, [kinds.get(item.kind), name]))
    line.setText(_INDENT * (item.depth - 1) + text)
    line.setToolTip(tooltip(text))
    line.setCheckState(_TICKED if item.included else _CLEAR)
    font = line.font()
    font.setBold(item.kind == "heading")
    line.setFont(font)
