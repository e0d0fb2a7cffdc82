"""Labels, buttons and layouts with the program's spacing."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QStyleOptionComboBox,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from treestrap.output.writers.direction import held_in_place, runs_leftward
from treestrap_gui.text import tooltip
from treestrap_gui.theme import icon
from treestrap_gui.widgets.search_list import SearchList
from treestrap_gui.widgets.wrapping import Button

GAP, MARGIN = 8, 14
_WIDEST_LIST, _ARROW_WIDTH = 640, 26
_MOST_WITHOUT_SEARCH = 20
Item = QWidget | QLayout | None  # None is stretchable space
Box = TypeVar("Box", bound=QBoxLayout)


class _Label(QLabel):
    def setText(self, text: str) -> None:
        """A sentence that starts with a site's name in Arabic must still run rightward."""
        super().setText(text if runs_leftward(text) else held_in_place(text))


def label(text: str = "", role: str = "", wrap: bool = True) -> QLabel:
    """A label that never reads its text as HTML."""
    widget = _Label(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setText(text)
    widget.setProperty("role", role)
    return widget


def button(
    text: str, action: Callable[[], object], role: str = "", symbol: str = ""
) -> QPushButton:
    widget = Button(text)
    widget.setProperty("role", role)
    if symbol:
        widget.setIcon(icon(symbol, "on_accent" if role == "primary" else "accent"))
    widget.clicked.connect(lambda: action())
    return widget


def explain(sentence: str, *widgets: QWidget) -> None:
    """Keep a sentence at hand, for the pointer and for screen readers."""
    for widget in widgets:
        widget.setToolTip(tooltip(sentence))
        widget.setAccessibleDescription(sentence)


def _fill(box: Box, items: Iterable[Item], margin: int, grow: Item) -> Box:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(GAP)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item, int(item is grow))
        else:
            box.addWidget(item, int(item is grow))
    return box


def row(*items: Item, margin: int = 0, grow: Item = None) -> QHBoxLayout:
    return _fill(QHBoxLayout(), items, margin, grow)


def column(*items: Item, margin: int = 0, grow: Item = None) -> QVBoxLayout:
    return _fill(QVBoxLayout(), items, margin, grow)


def panel(layout: QLayout, role: str = "") -> QFrame:
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def scrolling(widget: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(widget)
    return area


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


class Choice(QComboBox):
    """A drop-down list of values. Listen to `activated`, which only the user causes."""

    has_search = False  # even while it is short

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        # A long column name must not widen the page.
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(5)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(20)
        self.values: list[Any] = []

    def offer(self, choices: Iterable[tuple[Any, str]], chosen: Any = None) -> None:
        pairs = list(choices)
        values, texts = [value for value, _ in pairs], [text for _, text in pairs]
        if values == self.values:  # the list may be open, so it is disturbed as little as can be
            for at, text in enumerate(texts):
                self.setItemText(at, text)
        else:
            self.values = values
            self.clear()
            self.addItems(texts)
        if not self.view().isVisible():
            self.setCurrentIndex(values.index(chosen) if chosen in values else 0)

    def explain(self, explanations: Mapping[Any, str]) -> None:
        """Give each value in the open list a tooltip."""
        for at, value in enumerate(self.values):
            text = tooltip(explanations[value]) if value in explanations else None
            self.setItemData(at, text, Qt.ItemDataRole.ToolTipRole)

    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        super().initStyleOption(option)
        room = self.width() - _ARROW_WIDTH
        option.currentText = self.fontMetrics().elidedText(
            option.currentText, Qt.TextElideMode.ElideRight, room
        )

    def showPopup(self) -> None:
        if self.has_search or self.count() > _MOST_WITHOUT_SEARCH:
            SearchList(self)
            return
        view = self.view()
        view.setMinimumWidth(min(view.sizeHintForColumn(0) + 40, _WIDEST_LIST))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past a list must not change the choice

    @property
    def value(self) -> Any:
        return self.values[self.currentIndex()] if self.values else None


class Tabs(QTabBar):
    """A row of names to choose between. Only the user causes `chosen`."""

    chosen = Signal(str)

    def __init__(self, name: str, role: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", role)
        self.setDrawBase(False)
        self.setExpanding(False)
        self.setUsesScrollButtons(False)
        self.values: list[str] = []
        self.currentChanged.connect(lambda: self.chosen.emit(self.value))

    def offer(self, choices: Mapping[str, str], chosen: str | None = None) -> None:
        with QSignalBlocker(self):
            if list(choices) != self.values:
                while self.count():
                    self.removeTab(0)
                for text in choices.values():
                    self.addTab(text)
                self.values = list(choices)
            self.setCurrentIndex(self.values.index(chosen) if chosen in self.values else 0)

    @property
    def value(self) -> str:
        return self.values[self.currentIndex()] if self.values else ""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
