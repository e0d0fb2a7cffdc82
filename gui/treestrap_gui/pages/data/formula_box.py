"""The box in which a formula is typed, with completion and the mistake underlined."""

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QColor, QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QCompleter, QPlainTextEdit, QTextEdit

from treestrap.data.formulas.completion import completion
from treestrap.data.formulas.functions import FUNCTIONS
from treestrap.data.survey import Survey
from treestrap_gui.text import tooltip, tr

_VERMILION, _TINT = QColor(213, 94, 0), QColor(213, 94, 0, 50)
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class FormulaBox(QPlainTextEdit):
    functions = tuple(FUNCTIONS)  # that it completes

    def __init__(self, survey: Survey) -> None:
        super().__init__()
        self.survey = survey
        self.setAccessibleName(tr("Formula"))
        self.setPlaceholderText(tr("Choose above, or type here: names are completed as you go."))
        calls = (f"{name}({function.takes})" for name, function in FUNCTIONS.items())
        self.setToolTip(tooltip(", ".join(calls)))
        self.setTabChangesFocus(True)
        self.setFixedHeight(3 * self.fontMetrics().lineSpacing())
        self.choices = QStringListModel(self)
        self.completer = QCompleter(self.choices, self)
        self.completer.setWidget(self)
        self.completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.completer.activated.connect(self._complete)
        self._start = 0

    def point_at(self, start: int, end: int) -> None:
        """Underline these characters, or none if they are the same."""
        mark = QTextEdit.ExtraSelection()
        look = QTextCharFormat()
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(_VERMILION)
        look.setBackground(_TINT)
        mark.cursor, mark.format = self._over(start, end), look
        self.setExtraSelections([mark] if end > start else [])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.completer.popup()
        assert popup
        is_for_list = popup.isVisible() and event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Escape)
        if is_for_list or event.key() in _ENTER:
            event.ignore()  # the list takes it, or else the dialog
            return
        super().keyPressEvent(event)
        if event.text():
            self._offer()
        elif event.key() != Qt.Key.Key_Shift:
            popup.hide()

    def _typed(self) -> str:
        cursor = self.textCursor()
        cursor.setPosition(0, QTextCursor.MoveMode.KeepAnchor)
        return cursor.selection().toPlainText()

    def _offer(self) -> None:
        found, popup = (
            completion(self.survey, self._typed(), self.functions),
            self.completer.popup(),
        )
        assert popup
        self._start = found.start
        self.choices.setStringList(found.choices)
        if not found.choices:
            popup.hide()
            return
        place = self.cursorRect()
        place.setWidth(min(popup.sizeHintForColumn(0) + 40, self.width()))
        self.completer.complete(place)
        popup.setCurrentIndex(self.completer.completionModel().index(0, 0))

    def _complete(self, choice: str) -> None:
        end = len(self._typed())
        if choice[-1] in '"]' and self.toPlainText()[end : end + 1] == choice[-1]:
            end += 1  # it is closed already
        cursor = self._over(self._start, end)
        cursor.insertText(choice)
        self.setTextCursor(cursor)

    def _over(self, start: int, end: int) -> QTextCursor:
        # Qt counts in UTF-16, where some characters take two places.
        text, cursor = self.toPlainText(), self.textCursor()
        first, last = (len(text[:at].encode("utf-16-le")) // 2 for at in (start, end))
        cursor.setPosition(first)
        cursor.setPosition(last, QTextCursor.MoveMode.KeepAnchor)
        return cursor
