"""Text on its way to the screen. Qt takes only plain strings."""

from html import escape

from treestrap.core import text
from treestrap.core.messages import Message


def tr(template: str, /, *values: object, **named: object) -> str:
    return str(text.tr(template, *values, **named))


def message_text(message: Message) -> str:
    return str(message.text)


def tooltip(words: str) -> str:
    """Tooltips read HTML, and users' text must stay text."""
    return f"<qt>{escape(words).replace(chr(10), '<br>')}</qt>"
