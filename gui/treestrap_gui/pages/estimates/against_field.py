"""The form's control for a column of groups, and the one among them that is the control."""

from typing import Any

from treestrap.core.options import Option
from treestrap_gui.pages.estimates.edits import first_control
from treestrap_gui.pages.estimates.fields import ColumnField
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import Choice, column, label, panel


class AgainstField(ColumnField):
    def __init__(self, given: Option, explanation: str = "") -> None:
        super().__init__(given, explanation)
        self.control = Choice(tr("Control group"))
        self.control.activated.connect(self._pick)
        below = column(label(tr("Control group"), "muted"), self.control)
        below.setSpacing(3)
        self.below = panel(below)
        self.box.insertWidget(2, self.below)

    def edit(self, value: Any) -> None:
        if value != self.value:
            super().edit(value and first_control(self.subject.columns, value))

    def refresh(self) -> None:
        super().refresh()
        against = self.subject.analysis.get(self.given.field)
        self.below.setVisible(against is not None)
        if against:
            levels = self.subject.columns.levels(against[0])
            chosen = against[1] or self.subject.columns.control(against[0])
            offered = self.answers(against[0], dict.fromkeys(filter(None, [*levels, chosen])))
            self.control.offer(offered if chosen else [(None, tr("Choose…")), *offered], chosen)

    def _pick(self) -> None:
        super().edit((self.value, self.control.value))
