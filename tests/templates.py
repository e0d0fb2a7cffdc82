"""The program's templates, as `make words` finds them."""

import re
from functools import cache
from pathlib import Path

from babel.messages.extract import extract
from babel.messages.frontend import parse_keywords

ROOT = Path(__file__).parents[1]
KEYWORDS = parse_keywords(re.findall(r"-k (\S+)", (ROOT / "Makefile").read_text()))
SOURCES = sorted(path for top in ("engine", "gui") for path in (ROOT / top).rglob("*.py"))


@cache
def templates_in(path):
    """Each is a string, or a singular and a plural."""
    with path.open("rb") as file:
        return {each for _, each, *_ in extract("python", file, KEYWORDS)}


def forms(entry):
    return [entry] if isinstance(entry, str) else list(entry)
