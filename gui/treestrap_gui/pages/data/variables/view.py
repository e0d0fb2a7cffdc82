"""One searchable row for each column."""

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QRectF, QSignalBlocker, Signal
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from treestrap_gui import theme
from treestrap_gui.pages.data.variables.edits import with_label
from treestrap_gui.pages.data.variables.model import CHART, LABEL, VariablesModel
from treestrap_gui.pages.data.variables.offers import Offers
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import button, column, label, row
from treestrap_gui.widgets.sheet_model import Index

_SHARES = (0.21, 0.29, 0.12, 0.2, 0.09, 0.09)  # of the width
_NARROWEST = 680  # below this it scrolls sideways
_WIDEST_BAR = 12


class _Bars(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        model = index.model()
        assert isinstance(model, VariablesModel)
        summary = model.summary(index.row())
        if not summary or not any(summary.bars):
            return
        room, most = QRectF(option.rect).adjusted(6, 4, -4, -4), max(summary.bars)
        width = min(room.width() / len(summary.bars), _WIDEST_BAR)
        for at, count in enumerate(summary.bars):
            height = max(room.height() * count / most, 1) if count else 0
            bar = QRectF(room.left() + at * width, room.bottom() - height, width * 0.85, height)
            painter.fillRect(bar, QColor(theme.current().accent))


class _Table(QTableView):
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        width = max(self.viewport().width(), _NARROWEST)
        for at, share in enumerate(_SHARES):
            heading = self.horizontalHeader().sectionSizeHint(at)
            self.setColumnWidth(at, max(int(share * width), heading))
        spare = width - self.horizontalHeader().length()
        self.setColumnWidth(LABEL, self.columnWidth(LABEL) + spare)


class VariablesView(QWidget):
    chosen = Signal(list)  # the positions of the selected columns

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.language = session, ""
        self.model, self.offers = VariablesModel(self), Offers(session)
        self.search = QLineEdit(placeholderText=tr("Search"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search the columns"))
        self.table = table = _Table(wordWrap=False, showGrid=False)
        table.setAlternatingRowColors(True)
        table.setAccessibleName(tr("The columns"))
        table.setModel(self.model)
        table.setItemDelegateForColumn(CHART, _Bars(self))
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        table.setTabKeyNavigation(False)
        table.horizontalHeader().setHighlightSections(False)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        every = button(tr("Select all shown"), table.selectAll, "link")
        hint = label(tr("Select many with Ctrl or Shift. Double-click to type a label."), "hint")
        top = row(self.search, every, grow=self.search)
        self.setLayout(column(top, self.offers, table, hint, grow=table))
        self.search.textChanged.connect(self._narrow)
        self.model.dataChanged.connect(lambda: self._hide_others(self.positions))
        self.model.labelled.connect(self._label)
        self.offers.wanted.connect(self._pick_out)
        table.selectionModel().selectionChanged.connect(self._tell)
        table.doubleClicked.connect(self._type_label)

    def refresh(self, positions: list[int]) -> None:
        self.model.show(self.session.survey, self.language)
        self.offers.refresh()
        if positions != self.positions:
            self._select(positions)

    @property
    def positions(self) -> list[int]:
        """A row that the search hides is never changed unseen."""
        parts = self.table.selectionModel().selection().toList()
        rows = {at for part in parts for at in range(part.top(), part.bottom() + 1)}
        return sorted(at for at in rows if not self.table.isRowHidden(at))

    def _select(self, positions: list[int]) -> None:
        selection, index = QItemSelection(), self.model.index
        for at in positions:
            selection.select(index(at, 0), index(at, CHART))
        with QSignalBlocker(self):
            self.table.selectionModel().select(
                selection, QItemSelectionModel.SelectionFlag.ClearAndSelect
            )
        if positions:
            self.table.scrollTo(index(positions[0], 0))

    def _pick_out(self, names: list[str]) -> None:
        self.search.clear()
        self._select([at for at, each in enumerate(self.model.columns) if each.name in names])
        self._tell()

    def _tell(self) -> None:
        self.chosen.emit(self.positions)

    def _narrow(self) -> None:
        self._hide_others([])
        self._select(self.positions)
        self._tell()

    def _hide_others(self, kept: list[int]) -> None:
        """`kept` rows stay, so that one does not vanish when it is changed."""
        typed = self.search.text().strip()
        for at in range(self.model.rowCount()):
            is_shown = not typed or at in kept or self.model.matches(at, typed)
            self.table.setRowHidden(at, not is_shown)

    def _type_label(self, index: Index) -> None:
        if index.column() != LABEL:
            self.table.setCurrentIndex(self.model.index(index.row(), LABEL))
            self.table.edit(self.table.currentIndex())

    def _label(self, name: str, words: str) -> None:
        self.session.change(with_label(self.session.study, name, words, self.language))
