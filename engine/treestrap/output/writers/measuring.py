"""How wide words are on paper, near enough to plan a page without drawing it."""

from functools import lru_cache
from unicodedata import category, east_asian_width

# Arial's widths, in ems.
_WIDTHS = {
    **dict.fromkeys("ijl'’|", 0.222),
    **dict.fromkeys(" \xa0!,./:;I[]ft", 0.278),
    **dict.fromkeys("()-r“”*", 0.333),
    **dict.fromkeys("Jcksvxyz", 0.5),
    **dict.fromkeys("ABEFKPSTVXYZ&", 0.667),
    **dict.fromkeys("CDGHNOQRUw", 0.735),
    **dict.fromkeys("Mm%W", 0.87),
}
_USUAL = 0.556
BOLD = 1.08  # how much wider bold letters are


@lru_cache(maxsize=4096)
def ems(text: str) -> float:
    """Of the widest line."""
    return max(sum(map(_ems_of, line)) for line in text.split("\n"))


def lines_of(text: str, room: float) -> int:
    """How many lines the text takes, when each has room for so many ems."""
    lines = 0
    for line in text.split("\n"):
        lines, used = lines + 1, 0.0
        for word in line.split(" "):
            if used and used + ems(word) > room:
                lines, used = lines + 1, 0.0
            more, rest = divmod(ems(word), room)  # Chinese and Thai have no spaces
            lines, used = lines + int(more), used + rest + ems(" ")
    return lines


def _ems_of(letter: str) -> float:
    if letter in _WIDTHS:
        return _WIDTHS[letter]
    if category(letter) in ("Mn", "Cf"):
        return 0.0
    return 1.0 if east_asian_width(letter) in "WF" else _USUAL
