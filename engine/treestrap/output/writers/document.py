"""A finished report as plain data. Each file format is a thin writer of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count, product
from string import ascii_lowercase

from treestrap.core.messages import SEVERITIES, Message
from treestrap.core.sheet import Sheet
from treestrap.core.text import Style, tr, worded

SIGNS = ("*", "†", "‡", "§", "¶", "#", "◊", "▲", "▼")
CHECKS = "diagnostics"  # the key of the first appendix
_MOST_HEADINGS_OF_A_PAPER = 7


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
    key: str = field(default="", repr=False)  # of its item, for the preview; it is never written
    pointer: str = ""  # to the notes that it shares with earlier tables
    paragraphs: Sequence[str] = ()  # the user's own, before the lead

    @property
    def footnotes(self) -> list[tuple[str, str]]:
        """Each note with its letter, warnings first. One that has a sign of its own gets none."""
        letters = ("".join(p) for n in count(1) for p in product(ascii_lowercase, repeat=n))
        ordered = sorted(self.notes, key=lambda message: message.severity == "note")
        texts = sorted(map(footnote, ordered), key=lambda text: text.startswith(SIGNS))
        own = [("" if text.startswith(SIGNS) else next(letters), text) for text in texts]
        return [*own, ("", self.pointer)] if self.pointer else own

    @property
    def marks(self) -> str:
        """The footnotes' letters, to follow the caption."""
        letters = [letter for letter, _ in self.footnotes if letter]
        return ",".join(letters) if len(letters) < 4 else f"{letters[0]}–{letters[-1]}"


class Subheading(str):
    """A paragraph that heads those after it, and is not in the contents."""


class ListItem(str):
    """A paragraph with a bullet."""


@dataclass(frozen=True)
class Section:
    """A heading, some paragraphs, or both."""

    heading: str
    paragraphs: Sequence[str] = ()
    references: Sequence[str] = ()  # what the paragraphs cite
    level: int = 1
    key: str = field(default="", repr=False)
    users: int = 0  # how many of the first paragraphs the user wrote, maybe from right to left


@dataclass(frozen=True)
class Report:
    title: str
    subtitle: str  # one line or several
    parts: Sequence[Block | Section]
    settings: Sheet
    has_contents: bool = False
    style: Style = field(default_factory=Style)  # for the few words that a writer adds
    house_style: bytes = b""  # a Word file whose styles, margins, header and footer are used

    @property
    def headings(self) -> dict[int, Section]:
        """What the contents list, by their places among the parts."""
        parts = enumerate(self.parts)
        return {at: part for at, part in parts if isinstance(part, Section) and part.heading}

    def starts_page(self, at: int) -> bool:
        """In a long report: the first part, and the first appendix."""
        if len(self.headings) <= _MOST_HEADINGS_OF_A_PAPER or at not in self.headings:
            return False
        return self.has_contents if at == 0 else self.headings[at].key == CHECKS

    @property
    def contents_heading(self) -> str:
        return worded(tr("Contents"), self.style)

    def continued(self, block: Block) -> str:
        """The caption of a split table's later parts."""
        return worded(tr("{table} (continued)", table=block.label), self.style)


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
