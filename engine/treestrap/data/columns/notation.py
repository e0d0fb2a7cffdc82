"""What the file, its form or the user says about a column."""

from typing import Any, Literal, Self

from treestrap.core.spec import Spec, Words
from treestrap.data.columns.dates import DateOrder
from treestrap.data.columns.numerals import Mark

Kind = Literal["number", "category", "date", "text", "multiple"]


class Translation(Spec):
    """A column's words in another language. What is empty has no translation."""

    language: str  # its code
    label: str = ""
    section: str = ""
    answers: tuple[tuple[str, str], ...] = ()


class Notation(Spec):
    """What the file or the user says about a column, beyond its cells."""

    label: str = ""
    section: str = ""  # the heading that it stands under in a form
    answers: tuple[tuple[str, Words], ...] = ()  # a level, and what a reader is shown for it
    translations: tuple[Translation, ...] = ()
    is_personal: bool = False  # its values are kept in as IDs are
    kind: Kind | None = None  # None leaves it to the cells
    decimal: Mark | None = "."  # None where the file does not show it
    likely_decimal: Mark = "."  # to recommend where nothing shows it
    is_mark_firm: bool = False  # the cells cannot overrule it, as when the user chose it
    dates: DateOrder | None = None
    labels: tuple[tuple[str, str], ...] = ()  # a value as written, and its category
    missing: tuple[str, ...] = ()
    exceptions: tuple[str, ...] = ()  # numbers that a form allows beside their range
    real: tuple[str, ...] = ()  # values that the user says are answers, whatever they look like
    replaced: tuple[tuple[str, str], ...] = ()  # a text, and what the user puts for it
    numbers_from: Literal["codes", "labels"] | None = None  # where the labels are numerals too
    empty: Literal["no", "missing"] | None = None  # among ticks
    is_as_it_stands: bool = False  # although its rounds differ, or its form skips it for some
    has_unticked: bool = False  # its empty cells have been made a no
    are_skips_unknown: bool = False  # its form skips it for some, and does not show for whom
    # For the time up to its dates: the column that it starts at, or "" for any, and the rule.
    negative_times: tuple[tuple[str, Literal["missing", "real"]], ...] = ()
    order: tuple[str, ...] = ()
    is_order_given: bool = False  # by the user, for every answer
    separator: str | None = None  # between the codes of multiple choice, where a form says so

    @property
    def description(self) -> dict[str, Any]:
        """The fields that still hold when the column's cells are written another way."""
        names = ("label", "section", "answers", "translations", "is_personal", "negative_times")
        return {name: getattr(self, name) for name in names}

    def translation(self, language: str) -> Translation:
        found = (each for each in self.translations if each.language == language)
        return next(found, None) or Translation(language=language)

    def worded(self, language: str, **words: Any) -> Self:
        """With another label, section or answers: its own, or those in this language."""
        if not language:
            return self.changed(**words)
        others = (each for each in self.translations if each.language != language)
        return self.changed(translations=(*others, self.translation(language).changed(**words)))
