"""Grey out what is no longer current."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLayout, QWidget


class Veiled(QWidget):
    """Disabling would take the keyboard focus away, and would not grey a figure."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self.setLayout(layout)
        self._veil = QFrame(self)
        self._veil.setProperty("role", "veil")
        self._veil.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    @property
    def is_veiled(self) -> bool:
        return not self._veil.isHidden()

    @is_veiled.setter
    def is_veiled(self, veiled: bool) -> None:
        self._veil.setVisible(veiled)
        self._veil.raise_()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._veil.resize(event.size())
