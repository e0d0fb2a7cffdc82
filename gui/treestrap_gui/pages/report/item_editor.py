"""The user's words for one item of the report."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from treestrap.core.text import Style, worded
from treestrap.output.report.items import Item
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import column, label, row
from treestrap_gui.widgets.wrapping import Tick

_PAUSE_MS = 700  # in typing, after which the words are kept
_LINES = 4


class ItemEditor(QWidget):
    edited = Signal(object)  # the Item, as it now should be

    def __init__(self) -> None:
        super().__init__()
        self.item: Item | None = None
        self.name, self.caption = label(wrap=False), QLineEdit()
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setAccessibleName(tr("Your paragraphs"))
        self.text.setFixedHeight(self.fontMetrics().lineSpacing() * _LINES + 12)
        self.text.installEventFilter(self)
        self.within = Tick(tr("Part of the section above"))
        self.sentence = Tick(tr("Put the result in words"))
        self.setLayout(column(row(self.name, self.caption), self.text, self.within, self.sentence))
        self.timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.timer.timeout.connect(self.keep)
        self.text.textChanged.connect(self.timer.start)
        self.caption.textEdited.connect(lambda: self.timer.start())
        self.caption.editingFinished.connect(self.keep)
        self.within.clicked.connect(self.keep)
        self.sentence.clicked.connect(self.keep)
        self._automatic = ""

    def show_item(self, item: Item, style: Style) -> None:
        if self.item and self.item.key == item.key and self.timer.isActive():
            self.item = item  # a result may arrive while the user types
            return
        self.item, self._automatic = item, str(worded(item.name, style))
        is_heading = item.kind == "heading"
        self.name.setText(tr("Heading") if is_heading else tr("Caption"))
        self.caption.setAccessibleName(self.name.text())
        self.caption.setPlaceholderText(self._automatic)
        if not (self.caption.hasFocus() and self._caption() == item.caption):
            self.caption.setText(item.caption or self._automatic)
            self.caption.setCursorPosition(0)
        if self.text.toPlainText() != item.text:
            with QSignalBlocker(self.text):
                self.text.setPlainText(item.text)
        before = tr("Your own paragraphs, to stand before it")
        usual = before if item.kind in ("table", "figure") else tr("Your own paragraphs")
        self.text.setPlaceholderText(str(item.hint) if is_heading and item.hint else usual)
        self.within.setChecked(item.level == 2)
        self.sentence.setChecked(item.has_sentence)
        self.name.setEnabled(item.kind != "text")
        self.caption.setEnabled(item.kind != "text")
        # One of the two always shows, so that nothing moves.
        self.within.setVisible(is_heading)
        self.sentence.setVisible(not is_heading)
        self.sentence.setEnabled(item.result is not None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and self.timer.isActive():
            self.keep()
        return False

    def keep(self) -> None:
        self.timer.stop()
        if self.item:
            item = replace(
                self.item,
                caption=self._caption(),
                text=self.text.toPlainText(),
                level=2 if self.within.isChecked() else 1,
                has_sentence=self.sentence.isChecked(),
            )
            if item.pick != self.item.pick:
                self.edited.emit(item)

    def _caption(self) -> str:
        typed = self.caption.text().strip()
        return "" if typed == self._automatic.strip() else typed
