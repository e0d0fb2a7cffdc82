"""The dialog that asks which indicators matter most."""

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from treestrap.study.diagnosed import key_names, outcome_names
from treestrap_gui.pages.data.pick_list import PickList
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import MARGIN, button, column, label, row
from treestrap_gui.widgets.labelled import column_text


class KeyDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self.session = session
        self.setWindowTitle(tr("Key indicators"))
        chosen = key_names(session.study, session.survey)
        names = dict.fromkeys([*chosen, *outcome_names(session.survey)])
        self.names = {column_text(name, session.style): name for name in names}
        self.ticks = PickList(tr("Key indicators"))
        self.ticks.offer(self.names, list(self.names)[: len(chosen)])
        search = QLineEdit(placeholderText=tr("Find a column"), clearButtonEnabled=True)
        search.setAccessibleName(tr("Find a column"))
        search.textChanged.connect(self.ticks.show_matching)
        done = button(tr("Use these"), self._keep, "primary")
        done.setDefault(True)
        hint = label(tr("Tick the indicators that your report will rest on."), "muted")
        buttons = row(None, button(tr("Cancel"), self.reject), done)
        self.setLayout(column(hint, search, self.ticks, buttons, margin=MARGIN))
        self.resize(520, 440)
        self.finished.connect(self.deleteLater)

    def _keep(self) -> None:
        picked = tuple(self.names[text] for text in self.ticks.picked)
        self.session.change(self.session.study.changed(key_indicators=picked))
        self.accept()
