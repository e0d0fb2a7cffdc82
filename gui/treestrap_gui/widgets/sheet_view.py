"""Show a Sheet."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QTableView

from treestrap.core.sheet import Interval, Sheet
from treestrap_gui.session import Session
from treestrap_gui.widgets.sheet_model import SheetModel, SpannedHeader

# In pixels: the widest column, and how far one may be narrowed for its words or its heading.
_WIDEST, _NARROWEST_WORDS, _NARROWEST_HEADING = 420, 120, 76
_MOST_SPARE, _ROW_PADDING, _CELL_PADDING = 16, 9, 17
_MEASURED, _MOST_LINES = 300, 3  # rows, and lines in a row
_ROOM_FOR_NAMES = 200  # limits go below their estimates rather than leave less than this
_LONGEST_BROKEN = 24  # characters; a longer heading is shortened instead
_BEHAVIOUR = QAbstractItemView.SelectionBehavior


class SheetView(QTableView):
    row_chosen = Signal(int)  # the result's row that the selection shows

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._model = SheetModel(self)
        self._measured: dict[bool, list[int]] = {}  # what the columns need, stacked and not
        self._measured_in: object = None  # the style and the font
        self._most_rows = self._fitted_width = 0
        self.setHorizontalHeader(SpannedHeader(self._model))
        self.setModel(self._model)
        self.setProperty("role", "sheet")
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        # Not the current row, which merely tabbing through the table would set.
        self.selectionModel().selectionChanged.connect(self._choose)

    @property
    def sheet(self) -> Sheet:
        return self._model.sheet

    def show_sheet(self, sheet: Sheet) -> None:
        """A sheet of the same size keeps the selection and the place in view."""
        model, self._measured = self._model, {}
        if (len(sheet.rows), len(sheet.header)) == (model.rowCount(), model.columnCount()):
            model.sheet = sheet
            self.viewport().update()
        else:
            model.beginResetModel()
            model.sheet, model.headings = sheet, sheet.header
            model.endResetModel()
        self.setSelectionBehavior(
            _BEHAVIOUR.SelectItems if sheet.sources else _BEHAVIOUR.SelectRows
        )
        self.clearSpans()
        has_headings = len(sheet.header) > 1 and (sheet.sections or sheet.indented)
        for at in filter(sheet.is_heading, range(len(sheet.rows)) if has_headings else ()):
            self.setSpan(at, 0, 1, len(sheet.header))
        self._fit()

    def fit_height(self, most_rows: int) -> None:
        """From now on, be just high enough for the rows, up to this many."""
        self._most_rows = most_rows
        self._fit()

    def mark_row(self, row: int) -> None:
        """Select what shows one of the result's rows, without announcing it."""
        if self._chosen() == row:
            return
        places = [
            self._model.index(line, column)
            for line, sources in enumerate(self.sheet.sources)
            for column, source in enumerate(sources)
            if source == row
        ]
        with QSignalBlocker(self):
            if places:
                self.setCurrentIndex(places[-1])
            elif not self.sheet.sources:
                self.selectRow(row)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.width() != self._fitted_width:
            self._fit()

    def _fit(self) -> None:
        """Fill the width. If it is too small, break the headings and then shorten the words."""
        self._fitted_width, header, model = self.width(), self.horizontalHeader(), self._model
        if session := self.window().findChild(Session):
            model.style = session.style
        count, cells = model.columnCount(), self._stack_if_narrow()
        line = self.fontMetrics().height() * (1 + model.stacked) + _ROW_PADDING
        scrolls = model.rowCount() > (self._most_rows or self.height() // line - 2)
        room = self.width() - 2 - scrolls * self.verticalScrollBar().sizeHint().width()
        names = [model.text(name) for name in self.sheet.header]
        broken = list(map(_broken, names))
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
        self.verticalHeader().setDefaultSectionSize(line)
        lines = self._lines(widths)
        self.setWordWrap(max(lines, default=1) > 1 or model.stacked)
        for at, own in enumerate(lines):
            self.setRowHeight(at, own * self.fontMetrics().height() + _ROW_PADDING)
        self.updateGeometries()
        if self._most_rows:
            bar = self.horizontalScrollBar().sizeHint().height() if sum(widths) > room else 0
            rows = sum(map(self.rowHeight, range(min(model.rowCount(), self._most_rows))))
            self.setFixedHeight(rows + header.sizeHint().height() + bar + 2)

    def _stack_if_narrow(self) -> list[int]:
        """Returns the width that each column's cells need."""
        model, sheet = self._model, self.sheet
        model.stacked = False
        cells = self._needs()
        if any(isinstance(cell, Interval) for row in sheet.rows[:_MEASURED] for cell in row):
            numbers = (need for need, worded in zip(cells, sheet.worded, strict=True) if not worded)
            model.stacked = sum(numbers) + _ROOM_FOR_NAMES > self.width()
        return self._needs() if model.stacked else cells

    def _lines(self, widths: Sequence[int]) -> list[int]:
        """For each row. Names that are cut short can look the same, so they get more lines."""
        model, metrics = self._model, self.fontMetrics()

        def lines_of(text: str, room: int) -> int:
            if metrics.horizontalAdvance(text) <= room:
                return 1
            wrapped = metrics.boundingRect(0, 0, max(room, 1), 0, Qt.TextFlag.TextWordWrap, text)
            return max(round(wrapped.height() / metrics.height()), 2)

        def needed(row: int) -> int:
            if self.columnSpan(row, 0) > 1:
                return 1
            names = enumerate(widths[: self.sheet.naming])
            lines = (lines_of(model.shown(row, at), width - _CELL_PADDING) for at, width in names)
            return max(min(max(lines, default=1), _MOST_LINES), 1 + model.stacked)

        return [needed(row) for row in range(min(model.rowCount(), _MEASURED))]

    def _needs(self) -> list[int]:
        """Qt's own measuring asks the model for seven things about every cell, which is slow."""
        model, sheet, metrics = self._model, self.sheet, self.fontMetrics()
        if self._measured_in != (model.style, self.font()):
            self._measured_in, self._measured = (model.style, self.font()), {}
        if model.stacked in self._measured:
            return self._measured[model.stacked]
        rows = range(min(len(sheet.rows), _MEASURED))
        rows_of_cells = [at for at in rows if self.columnSpan(at, 0) == 1]
        needs = []
        for column in range(len(sheet.header)):
            texts = {part for at in rows_of_cells for part in model.shown(at, column).split("\n")}
            needs.append(max(map(metrics.horizontalAdvance, texts), default=0) + _CELL_PADDING)
        self._measured[model.stacked] = needs
        return needs

    def _head(self, headings: Sequence[str]) -> None:
        self._model.headings = headings
        if headings:
            self._model.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(headings) - 1)

    def _choose(self) -> None:
        if (row := self._chosen()) is not None:
            self.row_chosen.emit(row)

    def _chosen(self) -> int | None:
        cells = self.selectedIndexes()
        return self.sheet.source_at(cells[0].row(), cells[0].column()) if cells else None


def _broken(heading: str) -> str:
    """On two lines: before a bracket, or else before the last word."""
    if len(heading) > _LONGEST_BROKEN:
        return heading
    if " (" in heading:
        return heading.replace(" (", "\n(", 1)
    return "\n".join(heading.rsplit(" ", 1))


def _shared(room: int, widths: list[int], least: list[int]) -> list[int]:
    """Narrow the widest columns until all fit, and share out what room is left."""
    while sum(widths) > room and (wide := [at for at, w in enumerate(widths) if w > least[at]]):
        widths[max(wide, key=widths.__getitem__)] -= 1
    return [width + max(room - sum(widths), 0) // len(widths) for width in widths]
