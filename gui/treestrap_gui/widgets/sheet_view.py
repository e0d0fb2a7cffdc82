"""Show a Sheet."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QTableView

from treestrap.presentation.sheet import Sheet, cell_text
from treestrap_gui.text import from_engine

Index = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class SheetModel(QAbstractTableModel):
    sheet = Sheet("", (), ())

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.sheet.rows)

    def columnCount(self, parent: Index = TOP) -> int:
        return len(self.sheet.header)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return cell_text(self.sheet.rows[index.row()][index.column()])
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return self._alignment(index.row(), index.column())
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole and self.sheet.rows:
            return self._alignment(0, section)
        return from_engine(self.sheet.header[section]) if role == 0 else None

    def _alignment(self, row: int, column: int) -> Qt.AlignmentFlag:
        return LEFT if isinstance(self.sheet.rows[row][column], str) else RIGHT


class SheetView(QTableView):
    row_chosen = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._model = SheetModel(self)
        self.setModel(self._model)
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
        self.horizontalHeader().setResizeContentsPrecision(40)
        self.horizontalHeader().setMaximumSectionSize(380)
        self.selectionModel().currentRowChanged.connect(self._choose)

    @property
    def sheet(self) -> Sheet:
        return self._model.sheet

    def show_sheet(self, sheet: Sheet) -> None:
        self._model.beginResetModel()
        self._model.sheet = sheet
        self._model.endResetModel()
        self.resizeColumnsToContents()

    def fit_height(self, most_rows: int) -> None:
        rows = min(len(self.sheet.rows), most_rows) * self.verticalHeader().defaultSectionSize()
        header, bar = self.horizontalHeader().sizeHint(), self.horizontalScrollBar().sizeHint()
        self.setFixedHeight(rows + header.height() + bar.height() + 2)

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid():
            self.row_chosen.emit(index.row())
