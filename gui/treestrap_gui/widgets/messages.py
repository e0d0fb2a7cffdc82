"""Problems and notes, shown beside what they affect."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLabel, QWidget

from treestrap.core.messages import SEVERITIES, Message
from treestrap.core.text import worded
from treestrap_gui.text import tr
from treestrap_gui.theme import icon
from treestrap_gui.widgets.basics import button, column, empty, label, panel, row
from treestrap_gui.widgets.labelled import style_of

Remedies = Callable[[Message], Iterable[tuple[str, Callable[[], object]]]]
_ORDER = ("error", "warning", "note")
_MOST_SHOWN = 40


def _remedy(name: str, action: Callable[[], object]) -> QWidget:
    return button(name.replace("&", "&&"), action, "link")


class MessageList(QWidget):
    rows_wanted = Signal(list)

    def __init__(self, remedies: Remedies = lambda _: (), line_length: int = 40) -> None:
        """`remedies` gives the buttons that mend a message: their words and what they do."""
        super().__init__()
        self.remedies, self.line_length = remedies, line_length
        self.messages: list[Message] = []
        self._style = style_of(self)
        self._box = column()
        self._box.setSpacing(4)
        self.setLayout(self._box)
        self.hide()

    def show_messages(self, messages: Iterable[Message]) -> None:
        ordered = sorted(messages, key=lambda message: _ORDER.index(message.severity))
        if (ordered, style_of(self)) != (self.messages, self._style):
            self.messages, self._style = ordered, style_of(self)
            empty(self._box)
        self.setVisible(bool(ordered))
        if self.isVisible():
            self._fill()

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()
        super().showEvent(event)

    def _fill(self) -> None:
        """Not until it is seen, since a long list is slow to make."""
        if self._box.count():
            return
        lines = [self._line(message) for message in self.messages[:_MOST_SHOWN]]
        if len(self.messages) > _MOST_SHOWN:
            rest = tr("… and {0} more, which an export lists.", len(self.messages) - _MOST_SHOWN)
            lines.append(label(rest, "muted"))
        for line in lines:
            self._box.addWidget(line)
            line.show()

    def _line(self, message: Message) -> QWidget:
        is_note = message.severity == "note"
        sign = QLabel(alignment=Qt.AlignmentFlag.AlignTop)
        sign.setPixmap(icon(message.severity, "muted" if is_note else message.severity).pixmap(18))
        sign.setAccessibleName(worded(SEVERITIES[message.severity], self._style))
        text = label(worded(message.text, self._style), "muted" if is_note else "")
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        words = column(text)
        words.setSpacing(2)
        remedies = list(self.remedies(message))
        # Short ones share a line; long ones would widen the page.
        across = max(1, self.line_length // max((len(name) for name, _ in remedies), default=1))
        for at in range(0, len(remedies), across):
            line = remedies[at : at + across]
            words.addLayout(row(*(_remedy(name, action) for name, action in line), None))
        whole = row(sign, words, margin=3 if is_note else 6, grow=words)
        if message.rows:
            show = partial(self.rows_wanted.emit, list(message.rows))
            whole.addWidget(button(tr("Rows"), show, "link"), 0, Qt.AlignmentFlag.AlignTop)
        return panel(whole, message.severity)
