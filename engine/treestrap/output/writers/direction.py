"""Which way users' words run, and in which script."""

import re
from collections.abc import Iterator

_HEBREW, _ARABIC = "\u0590-\u05ff\ufb1d-\ufb4f", "\u0600-\u08ff\ufb50-\ufdff\ufe70-\ufefc"
_LETTER = f"[{_HEBREW}{_ARABIC}]"
# A phrase goes on through digits and signs, but not past the punctuation of our own sentences.
_BETWEEN = r"(?:(?![,;:.)”] )[\W\d_])*?"
_LEFTWARD = re.compile(rf"{_LETTER}(?:{_BETWEEN}{_LETTER})*")
# Qt would turn such a line round, whatever follows its first letter.
_STARTS_LEFTWARD = re.compile(rf"^(?=[^\w\n\u200e]*(?:\d[^\w\n]*)*{_LETTER})", re.MULTILINE)
_SCRIPTS = {
    "hebrew": _HEBREW,
    "arabic": _ARABIC,
    "indic": "\u0900-\u0dff",
    "thai": "\u0e00-\u0e7f",
    "korean": "\u1100-\u11ff\uac00-\ud7af",
    "japanese": "\u3040-\u30ff",
    "chinese": "\u2e80-\u303f\u3100-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff",
}
_SCRIPT = re.compile("|".join(f"(?P<{name}>[{letters}]+)" for name, letters in _SCRIPTS.items()))
LEFTWARD_SCRIPTS = ("hebrew", "arabic")


def runs_leftward(text: str) -> bool:
    """By most of its letters, since a sentence may well start with a name in another script."""
    leftward = len(re.findall(_LETTER, text))
    return leftward > 0 and 2 * leftward >= sum(map(str.isalpha, text))


def held_in_place(text: str) -> str:
    """For a line that runs rightward, where numbers would otherwise join a leftward name."""
    held = _LEFTWARD.sub("\\g<0>\N{LEFT-TO-RIGHT MARK}", text)
    return _STARTS_LEFTWARD.sub("\N{LEFT-TO-RIGHT MARK}", held)


def by_script(text: str, leftward: bool) -> Iterator[tuple[str, str]]:
    """Each stretch of text with the name of its script, which is empty for Latin and the like."""
    if leftward:
        # Spaces and signs run with the line; Latin words and numbers run against it.
        pieces = re.split(rf"((?!{_LETTER})\w(?:(?:(?!{_LETTER}).)*(?!{_LETTER})[\w%])?)", text)
        own = "hebrew" if re.search(f"[{_HEBREW}]", text) else "arabic"
        yield from ((piece, "" if at % 2 else own) for at, piece in enumerate(pieces) if piece)
        return
    start = 0
    while found := _SCRIPT.search(text, start):
        phrase = _LEFTWARD.match(text, found.start()) or found
        if found.start() > start:
            yield text[start : found.start()], ""
        yield phrase[0], str(found.lastgroup)
        start = phrase.end()
    if start < len(text):
        yield text[start:], ""
