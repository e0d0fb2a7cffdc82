"""Columns and answers as the window names them: by label, with the name that the file gives."""

from PySide6.QtWidgets import QWidget

from treestrap.core.text import Style, answer_words, column_words, worded
from treestrap_gui.session import Session
from treestrap_gui.widgets.basics import Choice


def style_of(widget: QWidget) -> Style:
    """That of the study in the widget's window."""
    owner = widget
    while parent := owner.parentWidget():
        owner = parent
    session = owner.findChild(Session)
    return session.style if session else Style()


def column_text(name: str, style: Style) -> str:
    label = worded(column_words(name), style)
    return name if label == name else f"{label} [{name}]"


def answer_text(column: str, level: str, style: Style) -> str:
    return worded(answer_words(column, level), style)


class ColumnChoice(Choice):
    has_search = True

    def offer_columns(self, names: list[str], chosen: str | None, nothing: str) -> None:
        """`nothing` is the first line, which stands for no column."""
        style = style_of(self)
        self.offer([(None, nothing), *((name, column_text(name, style)) for name in names)], chosen)
