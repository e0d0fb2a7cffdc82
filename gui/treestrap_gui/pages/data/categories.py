"""The dialog that renames, merges and orders a column's categories."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from treestrap.core.messages import InputError
from treestrap.data.steps import Recode
from treestrap_gui.pages.data.step_dialog import StepDialog
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import button, column, label, row


class CategoriesDialog(StepDialog):
    def __init__(self, parent: QWidget, session: Session, name: str) -> None:
        super().__init__(parent, session, tr("Categories of {0}", name))
        self.name = name
        self.table = QTableWidget(0, 2)
        self.table.setAccessibleName(tr("Categories"))
        self.table.setHorizontalHeaderLabels([tr("Category"), tr("New name")])
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.verticalHeader().hide()
        self.table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.table.setTabKeyNavigation(False)
        buttons = column(
            button(tr("Move up"), partial(self._move, -1)),
            button(tr("Move down"), partial(self._move, 1)),
            button(tr("Make the reference"), self._make_reference),
            button(tr("Merge selected"), self._merge),
            None,
        )
        hint = tr(
            "Double-click a new name to change it; categories with the same name are merged. "
            "The first is the reference, with which a regression compares the others."
        )
        levels = self.survey.column(name).levels
        self._fill([(level, level) for level in levels], 0)
        self.table.itemChanged.connect(self.preview)
        body = row(self.table, buttons, grow=self.table)
        self.resize(560, 400)
        self.lay_out(column(label(hint, "muted"), body, grow=body))

    def step(self) -> Recode:
        pairs = self._pairs()
        if not all(new for _, new in pairs):
            raise InputError("no-name", "Each category needs a name.")
        return Recode(column=self.name, categories=tuple(pairs))

    def _pairs(self) -> list[tuple[str, str]]:
        def text(at: int, side: int) -> str:
            item = self.table.item(at, side)
            return item.text() if item else ""

        return [(text(at, 0), text(at, 1).strip()) for at in range(self.table.rowCount())]

    def _fill(self, pairs: list[tuple[str, str]], current: int) -> None:
        self.table.blockSignals(True)
        self.table.setRowCount(len(pairs))
        for at, (old, new) in enumerate(pairs):
            fixed = QTableWidgetItem(old)
            fixed.setFlags(fixed.flags() & ~Qt.ItemFlag.ItemIsEditable)
            self.table.setItem(at, 0, fixed)
            self.table.setItem(at, 1, QTableWidgetItem(new))
        self.table.blockSignals(False)
        self.table.setCurrentCell(current, 1)
        self.preview()

    def _move(self, by: int) -> None:
        pairs, at = self._pairs(), self.table.currentRow()
        if pairs and 0 <= at + by < len(pairs):
            pairs.insert(at + by, pairs.pop(at))
            self._fill(pairs, at + by)

    def _make_reference(self) -> None:
        self._move(-self.table.currentRow())

    def _merge(self) -> None:
        pairs = self._pairs()
        chosen = sorted(index.row() for index in self.table.selectionModel().selectedRows())
        if len(chosen) < 2:
            self.outcome.setText(tr("Select two or more categories, with Ctrl or Shift."))
            return
        name = tr(" or ").join(dict.fromkeys(pairs[at][1] for at in chosen))
        merged = [(old, name if at in chosen else new) for at, (old, new) in enumerate(pairs)]
        self._fill(merged, chosen[0])
