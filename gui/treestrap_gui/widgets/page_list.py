"""The list of pages, as wide as their names need."""

from collections.abc import Mapping

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QListWidget

from treestrap_gui.text import tr
from treestrap_gui.theme import icon

_ROOMY_WINDOW, _USUAL_WIDTH = 1150, 160
_AROUND_WORDS, _ICON_SIZE, _FOR_ICON, _BETWEEN = 36, 20, 28, 22


class PageList(QListWidget):
    def __init__(self, titles: Mapping[str, str]) -> None:
        """By the names of their icons."""
        super().__init__()
        self._titles = titles
        self.addItems(list(titles.values()))
        self.setIconSize(QSize(_ICON_SIZE, _ICON_SIZE))
        self.setProperty("role", "pages")
        self.setAccessibleName(tr("Pages"))
        self.setWordWrap(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def fit(self, window_width: int) -> None:
        """A long name takes two lines. In a narrow window the icons give way to the page."""
        words = " ".join(self._titles.values()).split()
        width = max(map(self.fontMetrics().horizontalAdvance, words)) + _AROUND_WORDS
        is_roomy = window_width >= _ROOMY_WINDOW
        if is_roomy:
            width = max(width + _FOR_ICON, _USUAL_WIDTH)
        if width != self.maximumWidth():
            self.setFixedWidth(width)
            room = QRect(0, 0, width - _AROUND_WORDS - is_roomy * _FOR_ICON, 0)
            for at, (name, title) in enumerate(self._titles.items()):
                lines = self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, title)
                # Qt's own guess of the height leaves out the style's padding.
                self.item(at).setSizeHint(
                    QSize(room.width(), max(lines.height(), _ICON_SIZE) + _BETWEEN)
                )
                self.item(at).setIcon(icon(name) if is_roomy else QIcon())
