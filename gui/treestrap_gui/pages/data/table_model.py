"""The survey's rows for a table view. Cells are read only as they are drawn."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor

from treestrap.analyses.shared.scales import short
from treestrap.core.arrays import Bools, Ints
from treestrap.core.text import Style
from treestrap.data.columns.column import Column
from treestrap.data.survey import Survey
from treestrap_gui import theme
from treestrap_gui.pages.data.words import kind_names
from treestrap_gui.text import message_text, tooltip, tr
from treestrap_gui.widgets.labelled import answer_text
from treestrap_gui.widgets.sheet_model import LEFT, RIGHT, TOP, Index

Role = Qt.ItemDataRole
# Qt passes roles as integers, which compare far faster than enumerations do.
_TEXT, _EDIT, _TIP = int(Role.DisplayRole), int(Role.EditRole), int(Role.ToolTipRole)
_INK, _PAPER = int(Role.ForegroundRole), int(Role.BackgroundRole)
_ALIGNMENT, _ICON = int(Role.TextAlignmentRole), int(Role.DecorationRole)
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable
_LONGEST_SHOWN, _LONGEST_NAME = 300, 32


class SurveyModel(QAbstractTableModel):
    corrected = Signal(int, str, str)  # the person, the column and the new value

    survey: Survey

    def __init__(self) -> None:
        super().__init__()
        self.columns: list[Column] = []
        self.people: Ints = np.empty(0, np.intp)
        self.is_locked = False
        self._flagged: dict[str, Bools] = {}

    def show(self, survey: Survey, people: Ints | None = None) -> None:
        self.beginResetModel()
        self.survey, self.columns = survey, list(survey.table.columns.values())
        self.people = np.arange(len(survey)) if people is None else people
        self._flagged, self._style = {}, Style(labels=survey.labels)
        self.endResetModel()

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.people)

    def columnCount(self, parent: Index = TOP) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = _TEXT) -> Any:
        if role not in (_TEXT, _ALIGNMENT, _INK, _PAPER, _EDIT):
            return None
        column, person = self.columns[index.column()], int(self.people[index.row()])
        if role == _TEXT:
            return answer_text(column.name, column.cell(person), self._style)[:_LONGEST_SHOWN]
        if role == _EDIT:
            return column.cell(person)
        if role == _ALIGNMENT:
            return RIGHT if column.kind == "number" else LEFT
        if role == _INK:
            counts = self.survey.included[person] and (
                column.kind == "text" or column.known[person]
            )
            return None if counts else QColor("#8C939B")
        return QColor(theme.current().warning_paper) if self._is_flagged(column)[person] else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid() or self.is_locked:
            return _FIXED
        return _EDITABLE if self.can_correct(index) else _FIXED

    def can_correct(self, index: Index) -> bool:
        rows = self.survey.correctable
        is_in_file = self.survey.table.lines[self.people[index.row()]] > 0
        return bool(is_in_file and rows and self.columns[index.column()].name in rows.columns)

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        if value.strip() != self.data(index, _EDIT).strip():
            name = self.columns[index.column()].name
            self.corrected.emit(int(self.people[index.row()]), name, value.strip())
        return False  # the cell changes when the step has been applied

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> Any:
        if orientation == Qt.Orientation.Vertical:
            if role != _TEXT:
                return None
            return str(self.survey.table.lines[self.people[section]] or tr("added"))
        column = self.columns[section]
        if role == _TEXT:
            name, kind = short(column.name, _LONGEST_NAME), kind_names()[column.kind]
            if (words := column.notation.label) not in ("", None, column.name):
                return f"{short(words, _LONGEST_NAME)}\n{name} · {kind}"
            return f"{name}\n{kind}"
        if role == _ALIGNMENT:
            return RIGHT if column.kind == "number" else LEFT
        if role == _ICON and any(doubt.use == "any" for doubt in column.doubts):
            return theme.icon("warning", "warning")
        if role == _TIP:
            said = [*(d.message for d in column.doubts if d.use == "any"), *column.messages]
            lines = [column.name, column.notation.label, *map(message_text, said)]
            return tooltip("\n".join(filter(None, lines)))
        return None

    def _is_flagged(self, column: Column) -> Bools:
        if column.name not in self._flagged:
            flagged = np.zeros(len(column), bool)
            for message in self.survey.audit:
                if message.severity != "note" and self.survey.concerns(message) == column.name:
                    flagged |= np.isin(self.survey.table.lines, message.rows)
            self._flagged[column.name] = flagged
        return self._flagged[column.name]
