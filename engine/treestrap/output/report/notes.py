"""What a report's reader is told of a message.

One that `note_words` does not list is not told at all. Messages are written for the analyst, and
often end in advice. So a report takes a message only by its code, and most in other words.
"""

from collections.abc import Iterable
from dataclasses import replace
from string import Formatter

from treestrap.core.messages import Message
from treestrap.core.text import Text, column_words, joined, tr, with_parts
from treestrap.output.privacy.irregularities import for_readers
from treestrap.output.report.note_words import AS_THEY_ARE, NOT_FOR_READERS, REWORDED

_COLUMNS = {"column", "columns", "name", "of", "by", "degree", "date", "items"}  # among values


def labelled(message: Message) -> Message:
    """With labels for the columns that it names."""

    def label(part: str) -> str:
        return part if isinstance(part, Text) else column_words(part)

    named = message.values.keys() & _COLUMNS
    return message.with_values(**{name: with_parts(message.values[name], label) for name in named})


def for_reader(message: Message, show_ids: bool = False) -> Message | None:
    message = labelled(message)
    if message.code in AS_THEY_ARE:
        return message
    if (counted := for_readers(message)) is not message:
        named = message.values.get("ids") or message.values.get("coupons")
        if not (show_ids and named):
            return counted
        said = tr("{said} ({ids})", said=counted.text, ids=named)
        return replace(message, code="reader", template="{text}", values={"text": said}, places=())
    template = REWORDED.get("site-left-out" if "left_out" in message.values else message.code)
    names = {name for _, name, *_ in Formatter().parse(template or "") if name}
    if template and names <= {"term", *message.values}:
        return replace(message, template=template)
    return None


def gathered(messages: Iterable[Message]) -> list[Message]:
    """What is said alike of several places is said once, of them all."""
    alike: dict[str, list[Message]] = {}
    for message in messages:
        alike.setdefault(replace(message, places=()).text, []).append(message)
    return [_of_all(each) for each in alike.values()]


def _of_all(messages: list[Message]) -> Message:
    places = dict.fromkeys(joined(", ", each.places) for each in messages)
    if len(places) == 1 or "" in places:
        return min(messages, key=lambda each: len(each.places))
    about = tuple(sorted({at for each in messages for at in each.about}))
    return replace(messages[0], places=(joined("; ", places),), about=about)


def is_left_out(message: Message) -> bool:
    """Whether it is a warning of which the reader learns nothing, so that the analyst must."""
    is_warning = message.severity != "note" and message.code not in NOT_FOR_READERS
    return is_warning and for_reader(message) is None
