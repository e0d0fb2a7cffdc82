"""A long drop-down list, with a search box above it."""

import unicodedata

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
)

from treestrap_gui.text import tooltip, tr

_WIDEST, _LINES_IN_VIEW = 620, 13
_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def folded(text: str) -> str:
    """Without capitals and accents, which people leave out when they search."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))


def matches(wanted: str, text: str) -> bool:
    """Whether the text holds every word that is wanted, in any order."""
    text = folded(text)
    return all(word in text for word in folded(wanted).split())


class SearchList(QFrame):
    """It opens under a combo box, and chooses for it as its own list would."""

    def __init__(self, box: QComboBox) -> None:
        super().__init__(box, Qt.WindowType.Popup)
        self.box = box
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.search = QLineEdit(placeholderText=tr("Type to search"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Find among {0}", box.accessibleName()))
        self.lines = QListWidget()
        self.lines.setProperty("role", "list")
        self.lines.setAccessibleName(tr("Matches"))
        self.lines.setUniformItemSizes(True)
        self.lines.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.lines.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.lines.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for at in range(box.count()):
            line = QListWidgetItem(box.itemText(at), self.lines)
            line.setToolTip(box.itemData(at, Qt.ItemDataRole.ToolTipRole) or tooltip(line.text()))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 4, 4, 4)
        layout.addWidget(self.search)
        layout.addWidget(self.lines)
        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._choose)
        self.lines.itemClicked.connect(self._choose)
        box.model().rowsRemoved.connect(self.close)  # its lines would stand for other choices
        self._place()
        self.show()
        self.lines.setCurrentRow(box.currentIndex())
        self.search.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in _MOVES:
            return QCoreApplication.sendEvent(self.lines, event)
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()

    def _place(self) -> None:
        """Under the box if there is room, and always on the screen."""
        screen, count = self.box.screen().availableGeometry(), self.lines.count()
        texts = map(self.box.itemText, range(count))
        longest = self.fontMetrics().horizontalAdvance(max(texts, key=len, default=""))
        width = min(max(longest + 60, self.box.width()), _WIDEST, screen.width())
        lines = min(count, _LINES_IN_VIEW) * self.lines.sizeHintForRow(0)
        height = min(lines + self.search.sizeHint().height() + 24, screen.height())
        corner = self.box.mapToGlobal(QPoint(0, self.box.height()))
        left = min(corner.x(), screen.right() - width)
        self.setGeometry(left, min(corner.y(), screen.bottom() - height), width, height)

    def _filter(self, wanted: str) -> None:
        lines = [self.lines.item(at) for at in range(self.lines.count())]
        for line in lines:
            line.setHidden(not matches(wanted, line.text()))
        found = [at for at, line in enumerate(lines) if not line.isHidden()]
        exact = [at for at in found if folded(lines[at].text()) == folded(wanted)]
        self.lines.setCurrentRow([*exact, *found, -1][0])

    def _choose(self) -> None:
        if (at := self.lines.currentRow()) >= 0:
            self.close()
            self.box.setCurrentIndex(at)
            self.box.activated.emit(at)
