"""The form's control for choosing several columns, and the interactions between them."""

from itertools import combinations

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem

from treestrap.analyses.shared.entries import OfEntries
from treestrap.analyses.shared.profiles import is_no_outcome
from treestrap.core.options import Option
from treestrap.core.text import Style
from treestrap_gui.pages.estimates.fields import Field
from treestrap_gui.text import tooltip, tr
from treestrap_gui.widgets.basics import Choice, button, label, row
from treestrap_gui.widgets.labelled import column_text, style_of
from treestrap_gui.widgets.search_list import matches

_NAME = Qt.ItemDataRole.UserRole
_ENABLED = Qt.ItemFlag.ItemIsEnabled
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_ROWS_IN_VIEW = 8


class _Ticks(QListWidget):
    """A click anywhere on a line ticks it, as does the space bar."""

    toggled = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWordWrap(True)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.lines: dict[str, QListWidgetItem] = {}
        self.itemClicked.connect(lambda item: self.toggled.emit(item.data(_NAME)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentItem():
            self.toggled.emit(self.currentItem().data(_NAME))
        else:
            super().keyPressEvent(event)


class ColumnsField(Field):
    def __init__(self, given: Option, explanation: str = "") -> None:
        super().__init__(given, explanation)
        self.are_predictors = given.field == "on" and given.fits == "any"
        self.ticks = _Ticks()
        self.ticks.setAccessibleName(self.name)
        self.ticks.toggled.connect(self._toggle)
        self.search = QLineEdit(placeholderText=tr("Find a column"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Find among {0}", self.name))
        self.search.textChanged.connect(self._filter)
        self.count = label(role="hint", wrap=False)
        self.interaction = Choice(tr("Add an interaction"))
        self.interaction.setToolTip(
            tooltip(tr("An interaction lets one predictor's effect depend on another."))
        )
        self.interaction.activated.connect(lambda: self._toggle(self.interaction.value))
        if self.are_predictors:
            self.arrange(self.search, self.ticks, self.count, self.interaction)
        else:
            every = button(tr("Tick all"), self._tick_all, "link")
            clear = button(tr("Clear"), lambda: self.edit(()), "link")
            self.arrange(self.search, self.ticks, row(every, clear, None, self.count))
        self._style = Style()
        self._expected: tuple[str, ...] | None = None

    def refresh(self) -> None:
        fitting = sorted(self.subject.columns.fitting(self.given), key=is_no_outcome)
        outcome = self.subject.analysis.get("of")
        names = list(dict.fromkeys([*self.value, *(name for name in fitting if name != outcome)]))
        # What is ticked comes first, but lines do not move under the hand that is ticking them.
        is_same = set(names) == set(self.ticks.lines) and self._style == style_of(self)
        if self.value != self._expected or not is_same:
            self._style = style_of(self)
            self._list(names)
        self._expected = self.value
        self.count.setText(tr("Ticked: {0}", len(self.value)))
        ticked = set(self.value)
        for name, line in self.ticks.lines.items():
            line.setCheckState(_TICKED if name in ticked else _UNTICKED)
        if self.are_predictors:
            self._offer_interactions()

    def _list(self, names: list[str]) -> None:
        self.ticks.lines.clear()
        self.ticks.clear()
        for name in names:
            line = self.ticks.lines[name] = QListWidgetItem(self._words(name), self.ticks)
            line.setData(_NAME, name)
            line.setFlags(_ENABLED)
        rows = min(len(names) + 1, _ROWS_IN_VIEW)
        self.ticks.setFixedHeight(rows * (self.fontMetrics().height() + 2) + 6)
        self._filter()

    def _parts(self, name: str) -> list[str]:
        return [name] if name in self.subject.columns.profiles else name.split("*")

    def _words(self, name: str) -> str:
        return " × ".join(column_text(part, self._style) for part in self._parts(name))

    def _offer_interactions(self) -> None:
        known = {frozenset(self._parts(name)) for name in self.value}
        choices: list[tuple[str | None, str]] = [(None, tr("Add an interaction…"))]
        for first, second in combinations(self.value, 2):
            parts = dict.fromkeys([*self._parts(first), *self._parts(second)])
            if frozenset(parts) not in known and "*" not in "".join(parts):
                known.add(frozenset(parts))
                choices.append(("*".join(parts), self._words("*".join(parts))))
        self.interaction.offer(choices)
        is_table = isinstance(self.subject.analysis, OfEntries)
        self.interaction.setVisible(len(choices) > 1 and not is_table)

    def _filter(self) -> None:
        wanted = self.search.text()
        for line in self.ticks.lines.values():
            line.setHidden(bool(wanted) and not matches(wanted, line.text()))

    def _toggle(self, name: str | None) -> None:
        if name is None:
            return
        if name in self.value:  # its interactions go with it
            parts = set(self._parts(name))
            self._choose([each for each in self.value if not parts <= set(self._parts(each))])
        else:
            self._choose([*self.value, name])

    def _tick_all(self) -> None:
        """All on show that are the file's own. Bookkeeping is ticked only if it was sought."""
        own = set(self.subject.columns.survey.table.columns)
        if not self.search.text():
            own = {name for name in own if not is_no_outcome(name)}
        shown = [name for name, line in self.ticks.lines.items() if not line.isHidden()]
        self._choose([*self.value, *(name for name in shown if name in own)])

    def _choose(self, names: list[str]) -> None:
        self._expected = tuple(dict.fromkeys(names))
        self.edit(self._expected)
