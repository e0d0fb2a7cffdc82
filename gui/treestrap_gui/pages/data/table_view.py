"""The table of rows, in which cells are corrected."""

from functools import partial

from PySide6.QtCore import QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QTableView

from treestrap.core.arrays import Ints
from treestrap.data.links.findings import Edit
from treestrap.data.survey import Survey
from treestrap.study.repairs import edited
from treestrap_gui.pages.data.changes import change_to
from treestrap_gui.pages.data.table_model import SurveyModel
from treestrap_gui.session import Session
from treestrap_gui.text import tr

_ROWS_MEASURED, _COLUMNS_MEASURED = 30, 100
_NARROWEST, _WIDEST = 76, 260


class SurveyView(QTableView):
    column_chosen = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__(wordWrap=False)
        self.session = session
        self.rows = SurveyModel()
        self.setModel(self.rows)
        self.setAccessibleName(tr("The data"))
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        # Selecting a whole column would ask the model about each of a million cells.
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setCornerButtonEnabled(False)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setProperty("role", "ruled")
        self.verticalHeader().setHighlightSections(False)
        self.horizontalHeader().sectionPressed.disconnect()
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setEditTriggers(self.EditTrigger.DoubleClicked | self.EditTrigger.EditKeyPressed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_menu)
        self.horizontalHeader().sectionPressed.connect(self.go_to_column)
        self.selectionModel().currentColumnChanged.connect(self._choose_column)
        self.rows.corrected.connect(lambda *edit: self._record(Edit(*edit)))
        session.runner.busy_changed.connect(self._lock)

    def show_survey(self, survey: Survey, people: Ints | None = None) -> None:
        """The user keeps their place, unless only some rows are wanted."""
        names = [column.name for column in self.rows.columns]
        row, column = self.currentIndex().row(), self.currentIndex().column()
        person = int(self.rows.people[row]) if row >= 0 else -1
        was_whole = not names or len(self.rows.people) == len(self.rows.survey)
        across, down = self.horizontalScrollBar().value(), self.verticalScrollBar().value()
        # A column keeps its width while it keeps its heading.
        widths = {self._heading(at): self.columnWidth(at) for at in range(len(names))}
        self.rows.show(survey, people)
        # Columns that were joined or computed come last.
        positions = range(len(self.rows.columns))
        for at in {*positions[:_COLUMNS_MEASURED], *positions[-_COLUMNS_MEASURED // 2 :]}:
            self.setColumnWidth(at, widths.get(self._heading(at)) or self._width(at))
        self.updateGeometries()
        if people is None and 0 <= person < len(survey):
            self.setCurrentIndex(self.rows.index(person, column))
        if people is None and was_whole:
            self.verticalScrollBar().setValue(down)
        self.horizontalScrollBar().setValue(across)

    def start_afresh(self) -> None:
        self.setCurrentIndex(QModelIndex())
        self.scrollToTop()
        self.horizontalScrollBar().setValue(0)

    def go_to(self, person: int) -> None:
        self.setCurrentIndex(self.rows.index(person, max(0, self.currentIndex().column())))
        self.scrollTo(self.currentIndex(), QTableView.ScrollHint.PositionAtCenter)

    def _heading(self, position: int) -> str:
        return str(self.rows.headerData(position, Qt.Orientation.Horizontal))

    def go_to_column(self, position: int) -> None:
        self.setCurrentIndex(self.rows.index(max(0, self.rowAt(0)), position))

    def _width(self, position: int) -> int:
        column, measure = self.rows.columns[position], self.fontMetrics().horizontalAdvance
        cells = (column.cell(row) for row in range(min(len(column), _ROWS_MEASURED)))
        lines = self._heading(position).splitlines()
        heading = max(map(measure, lines)) + (24 if column.doubts else 0)
        return max(_NARROWEST, min(_WIDEST, max(heading, *map(measure, cells)) + 22))

    def _choose_column(self, index: QModelIndex) -> None:
        if index.isValid():
            self.column_chosen.emit(index.column())

    def _lock(self, busy: bool) -> None:
        # A new change would cancel the one that is being applied.
        self.rows.is_locked = busy

    def _record(self, edit: Edit) -> None:
        change_to(self.session, partial(edited, self.session.study, self.rows.survey, edit))

    def _show_menu(self, place: QPoint) -> None:
        index = self.indexAt(place)
        if not index.isValid() or not self.rows.can_correct(index):
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Correct this cell"), QKeySequence("F2"), lambda: self.edit(index))
        removal = Edit(int(self.rows.people[index.row()]))
        menu.addAction(tr("Remove this row"), partial(self._record, removal))
        menu.popup(self.viewport().mapToGlobal(place))
