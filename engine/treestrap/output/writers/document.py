"""A finished report as plain data. Each file format is a thin writer of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, product
from string import ascii_lowercase

from treestrap.core.messages import SEVERITIES, Message
from treestrap.core.sheet import Sheet


@dataclass(frozen=True)
class Picture:
    png: bytes
    width: float  # in inches
    height: float


@dataclass(frozen=True)
class Block:
    """A table or a figure."""

    label: str  # "Table 2"
    caption: str
    content: Sheet | Picture
    lead: str = ""  # a sentence that stands before it
    notes: Sequence[Message] = ()

    @property
    def footnotes(self) -> list[tuple[str, str]]:
        """Each note with its letter, warnings first."""
        letters = ("".join(p) for n in count(1) for p in product(ascii_lowercase, repeat=n))
        ordered = sorted(self.notes, key=lambda message: message.severity == "note")
        return [(next(letters), footnote(message)) for message in ordered]

    @property
    def marks(self) -> str:
        """The footnotes' letters, to follow the caption."""
        letters = [letter for letter, _ in self.footnotes]
        return ",".join(letters) if len(letters) < 4 else f"{letters[0]}–{letters[-1]}"


@dataclass(frozen=True)
class Section:
    heading: str
    paragraphs: Sequence[str]
    references: Sequence[str] = ()  # what the paragraphs cite


@dataclass(frozen=True)
class Report:
    title: str
    subtitle: str
    parts: Sequence[Block | Section]
    settings: Sheet


def footnote(message: Message) -> str:
    text = message.anonymous_text
    return (
        text
        if message.severity == "note"
        else message.at(SEVERITIES[message.severity]).anonymous_text
    )


def for_xml(text: str) -> str:
    """With a space for each character that XML cannot hold."""
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", " ", text)
