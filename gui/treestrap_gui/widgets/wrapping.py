"""Buttons and tick boxes whose words go onto more lines where one line has no room for them."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
)


class Button(QPushButton):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        return _narrowest(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        _fit_height(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        _paint(self, QStyle.ControlElement.CE_PushButton)


class Tick(QCheckBox):
    def minimumSizeHint(self) -> QSize:
        return _narrowest(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        _fit_height(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        _paint(self, QStyle.ControlElement.CE_CheckBox)


def _narrowest(button: Button | Tick) -> QSize:
    width = button.fontMetrics().horizontalAdvance
    longest = max(map(width, button.text().split(" ")))
    return button.sizeHint() - QSize(width(button.text()) - longest, 0)


def _fit_height(button: Button | Tick) -> None:
    more = (len(_lines(button)) - 1) * button.fontMetrics().lineSpacing()
    button.setMinimumHeight(button.sizeHint().height() + more if more else 0)


def _paint(button: Button | Tick, element: QStyle.ControlElement) -> None:
    option = QStyleOptionButton()
    button.initStyleOption(option)
    option.text = "\n".join(_lines(button))
    with QPainter(button) as painter:
        button.style().drawControl(element, option, painter, button)


def _lines(button: Button | Tick) -> list[str]:
    width = button.fontMetrics().horizontalAdvance
    room = width(button.text()) + button.width() - button.sizeHint().width()
    first, *others = button.text().split(" ")
    lines = [first]
    for word in others:
        if width(f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
