"""The dialog that renames, merges and orders a column's categories."""

from functools import partial

from PySide6.QtWidgets import QWidget

from treestrap.core.messages import InputError
from treestrap.core.text import column_words, either, worded
from treestrap.data.steps import Recode
from treestrap_gui.pages.data.order_table import OrderTable
from treestrap_gui.pages.data.step_dialog import StepDialog
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import button, column, label, row


class CategoriesDialog(StepDialog):
    def __init__(self, parent: QWidget, session: Session, name: str) -> None:
        shown = worded(column_words(name), session.style)
        super().__init__(parent, session, tr("Categories of {0}", shown))
        self.name = name
        pairs = [(level, level) for level in self.survey.column(name).levels]
        self.table = OrderTable(tr("Categories"), [tr("Category"), tr("New name")], pairs)
        buttons = column(
            button(tr("Merge selected"), self._merge),
            button(tr("Move up"), partial(self.table.shift, -1)),
            button(tr("Move down"), partial(self.table.shift, 1)),
            button(tr("Make the reference"), self.table.put_first),
            None,
        )
        hint = tr(
            "Double-click a new name to change it; categories with the same name are merged. "
            "The first is the reference, with which a regression compares the others."
        )
        self.table.changed.connect(self.preview)
        body = row(self.table, buttons, grow=self.table)
        self.resize(560, 400)
        self.lay_out(column(label(hint, "muted"), body, grow=body))

    def step(self) -> Recode:
        if not all(new for _, new in self.table.pairs):
            raise InputError("no-name", "Each category needs a name.")
        return Recode(column=self.name, categories=tuple(self.table.pairs))

    def _merge(self) -> None:
        pairs = self.table.pairs
        chosen = sorted(index.row() for index in self.table.selectionModel().selectedRows())
        if len(chosen) < 2:
            self.outcome.setText(tr("Select two or more categories, with Ctrl or Shift."))
            return
        name = str(either(dict.fromkeys(pairs[at][1] for at in chosen)))
        merged = [(old, name if at in chosen else new) for at, (old, new) in enumerate(pairs)]
        self.table.fill(merged, chosen[0])
