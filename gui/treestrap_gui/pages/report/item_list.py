"""The list in which the user ticks, orders and captions the report's items."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from treestrap.analyses.shared.scales import short
from treestrap.output.report.contents import Item
from treestrap_gui.text import tooltip, tr
from treestrap_gui.widgets.basics import button, column, label, row

_KEY = Qt.ItemDataRole.UserRole
_LONGEST = 130  # characters, which wrap to about three lines
_TICKED, _CLEAR = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class ItemList(QWidget):
    edited = Signal(list)  # every Item, as it now should be
    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.items: list[Item] = []
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Contents"))
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setProperty("role", "list")
        self.list.setWordWrap(True)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.up = button(tr("Move up"), lambda: self._move(-1), "link")
        self.down = button(tr("Move down"), lambda: self._move(1), "link")
        self.caption = QLineEdit()
        self.caption.setAccessibleName(tr("Caption"))
        self.setLayout(
            column(
                row(label(tr("Contents"), "heading"), None, self.up, self.down),
                self.list,
                row(label(tr("Caption"), wrap=False), self.caption),
                grow=self.list,
            )
        )
        self.list.itemChanged.connect(self._read_list)
        self.list.model().rowsMoved.connect(self._read_list)
        self.list.currentRowChanged.connect(self._follow_choice)
        self.caption.editingFinished.connect(self._write_caption)

    @property
    def place(self) -> int:
        """How many included items come before the chosen one."""
        return sum(item.included for item in self.items[: self.list.currentRow()])

    def show_items(self, items: list[Item]) -> None:
        """Rows are rewritten in place, which keeps the scrolling and the focus."""
        chosen = self.list.currentItem().data(_KEY) if self.items else None
        self.items = items
        kinds = {"table": tr("Table"), "figure": tr("Figure")}
        self.list.blockSignals(True)
        while self.list.count() > len(items):
            self.list.takeItem(len(items))
        for at, item in enumerate(items):
            line = self.list.item(at) or QListWidgetItem(self.list)
            text = " · ".join(filter(None, [kinds.get(item.kind), item.caption or item.name]))
            line.setText(short(text, _LONGEST))
            line.setToolTip(tooltip(text))
            line.setData(_KEY, item.key)
            line.setCheckState(_TICKED if item.included else _CLEAR)
        keys = [item.key for item in items]
        self.list.setCurrentRow(keys.index(chosen) if chosen in keys else 0)
        self.list.blockSignals(False)
        self._follow_choice()

    def _follow_choice(self) -> None:
        at = self.list.currentRow()
        self.up.setEnabled(at > 0)
        self.down.setEnabled(at < len(self.items) - 1)
        if not self.caption.isModified():  # a result may arrive while the user types
            self.caption.setText(self.items[at].caption or self.items[at].name)
            self.caption.setCursorPosition(0)
        self.chosen.emit()

    def _read_list(self) -> None:
        known = {item.key: item for item in self.items}
        lines = map(self.list.item, range(self.list.count()))
        self.edited.emit(
            [replace(known[li.data(_KEY)], included=li.checkState() == _TICKED) for li in lines]
        )

    def _move(self, step: int) -> None:
        items, at = list(self.items), self.list.currentRow()
        items.insert(at + step, items.pop(at))
        self.edited.emit(items)

    def _write_caption(self) -> None:
        if self.caption.isModified():
            self.caption.setModified(False)
            items, at, text = list(self.items), self.list.currentRow(), self.caption.text().strip()
            items[at] = replace(items[at], caption="" if text == items[at].name else text)
            self.edited.emit(items)
