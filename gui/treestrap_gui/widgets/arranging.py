"""Ways to hold more than a small screen has room for."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QBoxLayout, QLabel, QToolButton, QWidget

from treestrap_gui.widgets.basics import GAP, row


class Disclosure(QToolButton):
    """Shows and hides a widget, which starts hidden."""

    def __init__(self, name: str, content: QWidget) -> None:
        super().__init__()
        self.content = content
        self.setText(name)
        self.setCheckable(True)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setProperty("role", "disclosure")
        self.toggled.connect(self._unfold)
        self._unfold(False)

    def _unfold(self, is_open: bool) -> None:
        self.setArrowType(Qt.ArrowType.DownArrow if is_open else Qt.ArrowType.RightArrow)
        self.content.setVisible(is_open)


class Apart(QWidget):
    """Two widgets at the ends of a line, or one under the other if the line is too short."""

    def __init__(self, first: QWidget, second: QWidget) -> None:
        super().__init__()
        self._both = first, second
        self._line = row()
        self._line.setSpacing(2)
        self._line.addWidget(first, 1)
        if not isinstance(first, QLabel):  # words that wrap need the whole width
            self._line.setAlignment(first, Qt.AlignmentFlag.AlignLeft)
        self._line.addWidget(second, 0, Qt.AlignmentFlag.AlignRight)
        self.setLayout(self._line)
        self.setMinimumWidth(1)  # so that it never widens the page

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._arrange()
        return super().event(event)

    def _arrange(self) -> None:
        fits = sum(_width(each) for each in self._both if not each.isHidden()) + GAP <= self.width()
        ways = QBoxLayout.Direction
        self._line.setDirection(ways.LeftToRight if fits else ways.TopToBottom)


def _width(widget: QWidget) -> int:
    """On one line. A label that wraps would ask for less."""
    if isinstance(widget, QLabel):
        return widget.fontMetrics().horizontalAdvance(widget.text())
    return widget.sizeHint().width()
