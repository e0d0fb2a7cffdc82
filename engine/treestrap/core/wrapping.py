"""Fit names beside an axis, in any script, without making two of them look alike."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence

_MOST_LINES = 4
Measure = Callable[[str], float]


def letters_wide(text: str) -> float:
    """In Latin letters. A Chinese character takes two, and an accent none."""
    marks = sum(unicodedata.category(each) == "Mn" for each in text)
    wide = sum(unicodedata.east_asian_width(each) in "WF" for each in text)
    return len(text) - marks + wide


def wrapped(text: str, room: float, measure: Measure = letters_wide) -> list[str]:
    lines = [""]
    for word in re.findall(r"[^ /_]*[/_]+|[^ /_]+ ?| ", text.replace("\n", " ")):
        # Chinese and Thai have no spaces, so a word that is too long breaks between letters.
        pieces = [word] if measure(word.rstrip()) <= room else _letters(word)
        for piece in pieces:
            if lines[-1] and measure((lines[-1] + piece).rstrip()) > room:
                lines.append("")
            lines[-1] += piece
    return [line.strip() for line in lines]


def _letters(word: str) -> list[str]:
    """Each with the marks that sit on it."""
    letters: list[str] = []
    for each in word:
        if letters and unicodedata.category(each).startswith("M"):
            letters[-1] += each
        else:
            letters.append(each)
    return letters


def fitted(
    names: Sequence[str], room: float, lines: float, measure: Measure = letters_wide
) -> list[str]:
    """A very long name loses its middle lines, unless they are what tells it from another.

    There are `lines` to spare for each name.
    """
    whole = {name: wrapped(name, room, measure) for name in names}
    cut = {
        name: _without_middle(each, max(int(lines), _MOST_LINES)) for name, each in whole.items()
    }
    times = Counter(cut.values())
    return [cut[name] if times[cut[name]] == 1 else "\n".join(whole[name]) for name in names]


def _without_middle(lines: list[str], most: int) -> str:
    if len(lines) > most:
        lines = [*lines[: most - 2], lines[most - 2] + "…", lines[-1]]
    return "\n".join(lines)
