"""Boxes for a number of people, a percentage or a name, which take effect as they are typed."""

from PySide6.QtCore import QRegularExpression, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit

from treestrap.core.options import Option
from treestrap_gui.pages.estimates.fields import Field
from treestrap_gui.text import tr

_PAUSE_MS = 600
# Thousands may be set apart in any country's way, since no count has decimals.
_PEOPLE = r"([1-9]\d{0,8}|[1-9]\d{0,2}([ ,.\x{A0}\x{202F}]\d{3}){1,2})?"
COUNT, PERCENT = f"0|{_PEOPLE}", r"100|[1-9]?\d"


class LiveBox(QLineEdit):
    settled = Signal()

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__(placeholderText=placeholder)
        self.setAccessibleName(name)
        self._kept = ""
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._settle)
        self.textEdited.connect(lambda: self._pause.start())
        self.editingFinished.connect(self._settle)

    def show_text(self, text: str) -> None:
        """What is being typed stays, unless the value has changed in some other way."""
        if text != self._kept or not self.hasFocus():
            self._pause.stop()
            self._kept = text
            self.setText(text)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if not self.hasAcceptableInput():  # the box never shows other than what is used
            self.setText(self._kept)

    def plain(self) -> str:
        return self.text().strip()

    def _settle(self) -> None:
        self._pause.stop()
        if self.hasAcceptableInput() and self.plain() != self._kept:
            self._kept = self.plain()
            self.settled.emit()


class NumberBox(LiveBox):
    def __init__(self, name: str, placeholder: str = "", pattern: str = _PEOPLE) -> None:
        super().__init__(name, placeholder)
        self.setValidator(QRegularExpressionValidator(QRegularExpression(pattern), self))

    def show_number(self, value: float | None) -> None:
        self.show_text("" if value is None else str(round(value)))

    def plain(self) -> str:
        return "".join(filter(str.isdecimal, self.text()))

    @property
    def number(self) -> int | None:
        return int(self._kept) if self._kept else None


class PeopleField(Field):
    def __init__(self, given: Option, is_needed: bool = False) -> None:
        super().__init__(given)
        self.number = NumberBox(self.name, "" if is_needed else tr("(optional)"))
        self.number.settled.connect(lambda: self.edit(self.number.number))
        self.arrange(self.number)

    def refresh(self) -> None:
        self.number.show_number(self.value)
