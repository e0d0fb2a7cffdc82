"""A finished report as plain data. Each file format is a thin writer of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count, product
from string import ascii_lowercase

from treestrap.core.messages import SEVERITIES, Message
from treestrap.core.sheet import Sheet
from treestrap.core.text import Style, tr, worded

SIGNS = ("*", "†", "‡", "§")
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

    @property
    def footnotes(self) -> list[tuple[str, str]]:
        """Each note with its letter, warnings first. One that has a sign of its own gets none."""
        letters = ("".join(p) for n in count(1) for p in product(ascii_lowercase, repeat=n))
        ordered = sorted(self.notes, key=lambda message: message.severity == "note")
        texts = sorted(map(footnote, ordered), key=lambda text: text.startswith(SIGNS))
        return [("" if text.startswith(SIGNS) else next(letters), text) for text in texts]

    @property
    def marks(self) -> str:
        """The footnotes' letters, to follow the caption."""
        letters = [letter for letter, _ in self.footnotes if letter]
        return ",".join(letters) if len(letters) < 4 else f"{letters[0]}–{letters[-1]}"


@dataclass(frozen=True)
class Section:
    """A heading, some paragraphs, or both."""

    heading: str
    paragraphs: Sequence[str] = ()
    references: Sequence[str] = ()  # what the paragraphs cite
    level: int = 1
    key: str = field(default="", repr=False)
    is_users: bool = False  # the program's own paragraphs run from left to right


@dataclass(frozen=True)
class Report:
    title: str
    subtitle: str  # one line or several
    parts: Sequence[Block | Section]
    settings: Sheet
    has_contents: bool = False
    style: Style = field(default_factory=Style)  # for the few words that a writer adds
    language: str = "en"
    house_style: bytes = b""  # a Word file whose styles, margins, header and footer are used

    @property
    def headings(self) -> dict[int, Section]:
        """What the contents list, by their places among the parts."""
        parts = enumerate(self.parts)
        return {at: part for at, part in parts if isinstance(part, Section) and part.heading}

    @property
    def has_title_page(self) -> bool:
        """Whether the title and the contents have a page to themselves."""
        return self.has_contents and len(self.headings) > _MOST_HEADINGS_OF_A_PAPER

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
