"""The survey's columns for a table view, one in each row."""

from typing import Any
from weakref import WeakKeyDictionary

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal
from PySide6.QtGui import QColor

from treestrap.core.text import Labels, Style, worded
from treestrap.core.work import Progress, Work
from treestrap.data.columns.column import Column
from treestrap.data.labels import section_words
from treestrap.data.survey import Survey
from treestrap_gui import theme
from treestrap_gui.pages.data.variables.summary import Summary, summary_of
from treestrap_gui.pages.data.words import kind_names
from treestrap_gui.runner import Runner
from treestrap_gui.text import tooltip, tr
from treestrap_gui.widgets.labelled import answer_text
from treestrap_gui.widgets.search_list import matches
from treestrap_gui.widgets.sheet_model import LEFT, RIGHT, TOP, Index

Role = Qt.ItemDataRole
NAME, LABEL, KIND, ANSWERS, MISSING, CHART = range(6)
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_MOST_NAMED = 12  # answers


class VariablesModel(QAbstractTableModel):
    labelled = Signal(str, str)  # a column, and the label that was typed for it

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.columns: list[Column] = []
        self.style, self.runner = Style(labels=Labels()), Runner(self)
        self._identifiers: list[str] = []
        self._personal: tuple[str, ...] = ()
        self._summaries: WeakKeyDictionary[Column, Summary] = WeakKeyDictionary()
        self._kinds = kind_names()
        self._headings = [tr("Name"), tr("Label"), tr("Type"), tr("Answers"), tr("Missing"), ""]

    def show(self, survey: Survey, language: str) -> None:
        """The selection stays, unless columns come or go."""
        columns = list(survey.table.columns.values())
        if is_other := len(columns) != len(self.columns):
            self.beginResetModel()
        self.columns, self.style = columns, Style(labels=survey.labels_in(language))
        self._identifiers, self._personal = survey.design.identifiers, survey.design.personal
        if is_other:
            self.endResetModel()
        self._repaint()
        self.runner.start(
            self._summing([c for c in columns if c not in self._summaries]), self._keep
        )

    def summary(self, row: int) -> Summary | None:
        """None until it has been worked out."""
        return self._summaries.get(self.columns[row])

    def matches(self, row: int, typed: str) -> bool:
        """Whether every word is in its name, label, section, type or answers."""
        parts = (self._text(row, part) for part in (NAME, LABEL, KIND, ANSWERS))
        return matches(typed, " ".join([*parts, self._section(row)]))

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.columns)

    def columnCount(self, parent: Index = TOP) -> int:
        return len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Role.TextAlignmentRole:
            return RIGHT if section == MISSING else LEFT
        return self._headings[section] if role == Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FIXED | Qt.ItemFlag.ItemIsEditable if index.column() == LABEL else _FIXED

    def data(self, index: Index, role: int = 0) -> Any:
        row, part = index.row(), index.column()
        if role in (Role.DisplayRole, Role.EditRole):
            return self._text(row, part)
        if role == Role.TextAlignmentRole:
            return RIGHT if part == MISSING else LEFT
        if role == Role.ForegroundRole and part in (KIND, ANSWERS):
            return QColor(theme.current().muted)
        if role == Role.DecorationRole and part == NAME:
            is_open = any(doubt.use == "any" for doubt in self.columns[row].doubts)
            return theme.icon("warning", "warning") if is_open else None
        if role == Role.ToolTipRole:
            lines = (self._section(row), *(self._text(row, at) for at in (NAME, LABEL, ANSWERS)))
            return tooltip("\n".join(filter(None, lines)))
        return None

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        if value != self._text(index.row(), LABEL):
            self.labelled.emit(self.columns[index.row()].name, value)
        return False  # the cell changes when the step has been applied

    def _section(self, row: int) -> str:
        return worded(section_words(self.columns[row].notation.section), self.style)

    def _text(self, row: int, part: int) -> str:
        column, summary = self.columns[row], self.summary(row)
        if part == NAME:
            return column.name
        if part == LABEL:
            return str(self.style.labels.columns.get(column.name, ""))
        if part == KIND and column.name in self._identifiers:
            return tr("personal") if column.name in self._personal else tr("ID")
        if part == KIND:
            return self._kinds[column.kind]
        if not summary or part == CHART:
            return ""
        if part == MISSING:
            return _share(summary.missing, len(column))
        named = summary.answers[:_MOST_NAMED]
        return summary.extent or ", ".join(
            answer_text(column.name, a, self.style) for a, _ in named
        )

    @staticmethod
    def _summing(columns: list[Column]) -> Work[dict[Column, Summary]]:
        summaries = {}
        for column in columns:
            summaries[column] = summary_of(column)
            yield Progress(len(summaries), len(columns))
        return summaries

    def _keep(self, summaries: dict[Column, Summary]) -> None:
        self._summaries.update(summaries)
        self._repaint()

    def _repaint(self) -> None:
        self.dataChanged.emit(self.index(0, 0), self.index(len(self.columns) - 1, CHART))


def _share(part: int, whole: int) -> str:
    """A few are never rounded to none, nor nearly all to all."""
    percent = round(100 * part / whole)
    if part and not percent:
        return tr("<{0}%", 1)
    return tr(">{0}%", 99) if percent == 100 and part < whole else tr("{0}%", percent)
