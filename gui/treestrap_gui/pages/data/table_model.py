"""The survey's rows for a table view. Cells are read only as they are drawn."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt

from treestrap.arrays import Ints
from treestrap.data.column import Column
from treestrap.survey import Survey
from treestrap_gui.widgets.sheet_view import LEFT, RIGHT, TOP, Index


class SurveyModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.columns: list[Column] = []
        self.lines: Ints = np.empty(0, np.intp)
        self.people: Ints = np.empty(0, np.intp)

    def show(self, survey: Survey, people: Ints | None = None) -> None:
        self.beginResetModel()
        self.columns, self.lines = list(survey.table.columns.values()), survey.table.lines
        self.people = np.arange(len(survey)) if people is None else people
        self.endResetModel()

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.people)

    def columnCount(self, parent: Index = TOP) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.columns[index.column()].cell(self.people[index.row()])
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return RIGHT if self.columns[index.column()].kind == "number" else LEFT
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return self.columns[section].name
        return str(self.lines[self.people[section]] or self.tr("seed"))
