"""Each language needs its catalogue, Babel's data on numbers and dates, and Qt's own words."""

from collections.abc import Iterator
from datetime import date

from treestrap.core.language import ENGLISH, language_codes
from treestrap.core.text import Style, date_words, tr, worded
from treestrap_gui.language import qt_words

_SHIPPED = {"es", "fr", "uk"}


def try_languages() -> Iterator[str]:
    if lacking := _SHIPPED - set(language_codes()):
        raise RuntimeError(f"These languages are not installed: {sorted(lacking)}.")
    texts = (tr("Results"), date_words(date(2026, 1, 5)))
    english = [worded(text, Style.of(ENGLISH.code)) for text in texts]
    for code in sorted(_SHIPPED):
        said = [worded(text, Style.of(code)) for text in texts]
        if set(said) & set(english) or qt_words(code).isEmpty():
            raise RuntimeError(f"The language {code} is not whole.")
        yield f"Spoke {code}"
