"""Show a Sheet."""

import textwrap
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QSignalBlocker,
    Qt,
    Signal,
)
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QTableView

from treestrap.core.sheet import Sheet, cell_text
from treestrap.output.tables.glossary import explanation
from treestrap_gui.text import tooltip

Index = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
# In pixels: the widest column, and how far one may be narrowed for its words or its heading.
_WIDEST, _NARROWEST_WORDS, _NARROWEST_HEADING = 420, 120, 76
_MOST_SPARE = 16
_LONGEST_BROKEN = 24  # characters; a longer heading is shortened instead


class SheetModel(QAbstractTableModel):
    sheet = Sheet("", (), ())
    headings: Sequence[str] = ()  # as they fit the view

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.sheet.rows)

    def columnCount(self, parent: Index = TOP) -> int:
        return len(self.sheet.header)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        cell = self.sheet.rows[index.row()][index.column()]
        if role == Qt.ItemDataRole.DisplayRole:
            return self.indent(index.column()) + cell_text(cell)
        if role == Qt.ItemDataRole.ToolTipRole and isinstance(cell, str):
            return tooltip(cell)
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return self._alignment(index.column())
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        name = self.sheet.header[section]
        if role == Qt.ItemDataRole.DisplayRole:
            return textwrap.indent(self.headings[section], self.indent(section))
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(str(explanation(name) or name))
        return self._alignment(section) if role == Qt.ItemDataRole.TextAlignmentRole else None

    def indent(self, column: int) -> str:
        """Keeps words clear of the numbers on their left."""
        worded = self.sheet.worded
        follows_numbers = column > 0 and worded[column] and not worded[column - 1]
        return "\N{EM SPACE}" if follows_numbers else ""

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        return LEFT if self.sheet.worded[column] else RIGHT


class SheetView(QTableView):
    row_chosen = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._model = SheetModel(self)
        self._most_rows = self._fitted_width = 0
        self.setModel(self._model)
        self.setProperty("role", "sheet")
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setResizeContentsPrecision(100)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        # Not the current row, which merely tabbing through the table would set.
        self.selectionModel().selectionChanged.connect(self._choose)

    @property
    def sheet(self) -> Sheet:
        return self._model.sheet

    def show_sheet(self, sheet: Sheet) -> None:
        """A sheet of the same size keeps the selection and the place in view."""
        model = self._model
        if (len(sheet.rows), len(sheet.header)) == (model.rowCount(), model.columnCount()):
            model.sheet = sheet
            self.viewport().update()
        else:
            model.beginResetModel()
            model.sheet, model.headings = sheet, sheet.header
            model.endResetModel()
        self._fit()

    def fit_height(self, most_rows: int) -> None:
        """From now on, be just high enough for the rows, up to this many."""
        self._most_rows = most_rows
        self._fit()

    def mark_row(self, row: int) -> None:
        """Select a row without announcing it."""
        with QSignalBlocker(self):
            self.selectRow(row)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.width() != self._fitted_width:
            self._fit()

    def _fit(self) -> None:
        """Fill the width. If it is too small, break the headings and then shorten the words."""
        self._fitted_width, header, model = self.width(), self.horizontalHeader(), self._model
        count, line = model.columnCount(), self.verticalHeader().defaultSectionSize()
        scrolls = model.rowCount() > (self._most_rows or self.height() // line - 2)
        room = self.width() - 2 - scrolls * self.verticalScrollBar().sizeHint().width()
        cells = [self.sizeHintForColumn(at) + 4 for at in range(count)]
        names = [str(name) for name in self.sheet.header]
        broken = ["\n".join(n.rsplit(" ", int(len(n) <= _LONGEST_BROKEN))) for n in names]
        for headings in (names, broken):
            self._head(headings)
            needed = [max(cell, header.sectionSizeHint(at)) for at, cell in enumerate(cells)]
            if sum(needed) <= room:
                break
        least = [
            max(
                _NARROWEST_WORDS if worded else cells[at],  # no number is cut short
                header.sectionSizeHint(at)
                if len(names[at]) <= _LONGEST_BROKEN
                else _NARROWEST_HEADING,
            )
            for at, worded in enumerate(self.sheet.worded)
        ]
        widths = _shared(room, [min(width, _WIDEST) for width in needed], least)
        if count and self.sheet.worded[-1]:  # closing words take the room, and numbers stay close
            widths[:-1] = [
                min(w, need + _MOST_SPARE) for w, need in zip(widths[:-1], needed, strict=False)
            ]
            widths[-1] = max(widths[-1], room - sum(widths[:-1]))
        elide = header.fontMetrics().elidedText
        self._head(
            [
                elide(name, Qt.TextElideMode.ElideRight, width - 14)
                if width < header.sectionSizeHint(at)
                else headings[at]
                for at, (name, width) in enumerate(zip(names, widths, strict=True))
            ]
        )
        for at, width in enumerate(widths):
            self.setColumnWidth(at, width)
        self.updateGeometries()
        if self._most_rows:
            bar = self.horizontalScrollBar().sizeHint().height() if sum(widths) > room else 0
            rows = min(model.rowCount(), self._most_rows) * line
            self.setFixedHeight(rows + header.sizeHint().height() + bar + 2)

    def _head(self, headings: Sequence[str]) -> None:
        self._model.headings = headings
        if headings:
            self._model.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(headings) - 1)

    def _choose(self) -> None:
        for index in self.selectionModel().selectedRows():
            self.row_chosen.emit(index.row())


def _shared(room: int, widths: list[int], least: list[int]) -> list[int]:
    """Narrow the widest columns until all fit, and share out what room is left."""
    while sum(widths) > room and (wide := [at for at, w in enumerate(widths) if w > least[at]]):
        widths[max(wide, key=widths.__getitem__)] -= 1
    return [width + max(room - sum(widths), 0) // len(widths) for width in widths]
