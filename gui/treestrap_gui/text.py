"""Text on its way to the screen."""

from html import escape

from PySide6.QtCore import QCoreApplication

from treestrap.core.messages import Message


def from_engine(text: str) -> str:
    """The engine's own words, translated."""
    return QCoreApplication.translate("engine", text)


def message_text(message: Message) -> str:
    return from_engine(message.template).format(**message.values)


def tooltip(text: str) -> str:
    """Tooltips read HTML, and users' text must stay text."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>"
