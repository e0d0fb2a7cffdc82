"""The languages that Treestrap speaks: one for each .po file in the folder `locale`."""

import gettext
import io
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from pathlib import Path

CATALOGUES = Path(__file__).parents[1] / "locale"


@dataclass(frozen=True)
class Language:
    code: str = "en"
    words: gettext.NullTranslations = field(default_factory=gettext.NullTranslations)
    decimal: str = "."
    percent: str = "%"  # with the space before it, where there is one
    is_singular_below_two: bool = False  # as French has "1,5 point"

    def date(self, day: date, form: str) -> str:
        """`form` names the parts, as "yMMMMd" does for 5 January 2026."""
        from babel.dates import format_skeleton

        return format_skeleton(form, day, locale="en_GB" if self.code == "en" else self.code)


ENGLISH = Language()


def language_codes() -> list[str]:
    return [ENGLISH.code, *sorted(path.stem for path in CATALOGUES.glob("*.po"))]


@cache
def language_of(code: str) -> Language:
    """A project may name a language that this copy lacks. It then gets English."""
    if code not in language_codes()[1:]:
        return ENGLISH
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        write_mo(compiled, read_po(file))
    compiled.seek(0)
    return language_with(code, gettext.GNUTranslations(compiled))


def language_with(code: str, words: gettext.NullTranslations) -> Language:
    from babel import Locale
    from babel.numbers import get_decimal_symbol

    locale = Locale.parse(code)
    percent = locale.percent_formats[None].suffix[0] or "%"
    return Language(
        code, words, get_decimal_symbol(code), percent, locale.plural_form(1.5) == "one"
    )
