"""A Sheet's cells and headings, as Qt asks for them."""

import textwrap
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView

from treestrap.core.sheet import Cell, Sheet
from treestrap.core.text import Style
from treestrap.output.tables.glossary import explanation
from treestrap_gui import theme
from treestrap_gui.text import tooltip

Index = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_INDENT = "\N{LEFT-TO-RIGHT MARK}\N{EM SPACE}"


class SheetModel(QAbstractTableModel):
    sheet = Sheet("", (), ())
    style = Style()
    headings: Sequence[str] = ()  # as they fit the view
    stacked = False  # whether limits stand below their estimates

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.sheet.rows)

    def columnCount(self, parent: Index = TOP) -> int:
        return len(self.sheet.header)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        row, column = index.row(), index.column()
        cell = self.sheet.rows[row][column]
        if role == Qt.ItemDataRole.DisplayRole:
            return self.shown(row, column)
        if role == Qt.ItemDataRole.ToolTipRole and isinstance(cell, str):
            return tooltip(self.text(cell))
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return self._alignment(column)
        if role == Qt.ItemDataRole.FontRole and row in self.sheet.sections:
            return _bold(QFont())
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
            above = [heading for heading, columns in self.sheet.spanned if section in columns]
            return tooltip("\n".join(map(self.text, [*above, explanation(name) or name])).strip())
        if role == Qt.ItemDataRole.TextAlignmentRole:
            sideways = self._alignment(section) & Qt.AlignmentFlag.AlignHorizontal_Mask
            return sideways | Qt.AlignmentFlag.AlignBottom
        return None

    def shown(self, row: int, column: int) -> str:
        is_indented = column == 0 and row in self.sheet.indented
        before = _INDENT if is_indented else self.indent(column)
        return before + self.text(self.sheet.rows[row][column])

    def text(self, cell: Cell) -> str:
        return str(self.sheet.text(cell, self.stacked, self.style))

    def indent(self, column: int) -> str:
        """Keeps words clear of the numbers on their left."""
        has_words = self.sheet.worded
        follows_numbers = column > 0 and has_words[column] and not has_words[column - 1]
        return "\N{EM SPACE}" if follows_numbers else ""

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        return LEFT if self.sheet.worded[column] else RIGHT


class SpannedHeader(QHeaderView):
    """The columns' headings, below a line of headings that each stand over several."""

    def __init__(self, model: SheetModel) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._model = model

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(0, self._upper_height())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setFont(_bold(self.font()))
            for heading, columns in self._model.sheet.spanned:
                if heading:
                    self._paint_span(painter, self._model.text(heading), columns)

    def _paint_span(self, painter: QPainter, heading: str, columns: range) -> None:
        left, width = self.sectionViewportPosition(columns[0]), sum(map(self.sectionSize, columns))
        box = QRect(left + 6, 0, width - 10, self._upper_height())
        fitted = painter.fontMetrics().elidedText(heading, Qt.TextElideMode.ElideRight, box.width())
        painter.setPen(QColor(theme.current().ink))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, fitted)
        painter.setPen(QColor(theme.current().line))
        painter.drawLine(box.bottomLeft(), box.bottomRight())

    def _upper_height(self) -> int:
        return self.fontMetrics().height() + 6 if self._model.sheet.spans else 0


def _bold(font: QFont) -> QFont:
    font.setBold(True)
    return font
