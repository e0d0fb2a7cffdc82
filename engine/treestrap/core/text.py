"""Words that keep their template and typed values, so that they can be worded anew.

A Text is an ordinary string in the program's language. Its values are other Texts, or plain
strings, which are the user's own and are never changed. An export words it again in its Style.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import Any, Literal, SupportsFloat

from treestrap.core.language import ENGLISH, Language, language_of

Kind = Literal[
    "phrase",
    "numeral",
    "private",
    "citation",
    "sentence",
    "joined",
    "column",
    "answer",
    "bare",
    "short",
    "date",
]
Secret = Literal["ids", "records"]  # IDs and coupon codes; row numbers and what cells hold

_TO_COMMA = str.maketrans({".": ",", ",": "\N{NO-BREAK SPACE}"})
_MOST_BARE_WORDS = 3
_FEWEST_KEPT = 5  # characters at each end of a shortened name


@dataclass(frozen=True)
class Labels:
    """What a reader is shown for columns' names, and for their answers."""

    columns: Mapping[str, str] = field(default_factory=dict)
    answers: Mapping[tuple[str, str], str] = field(default_factory=dict)


@dataclass(frozen=True)
class Style:
    """Unless it says otherwise, that of the program's own language."""

    decimal: str = field(default_factory=lambda: _spoken.decimal)
    hidden: tuple[Secret, ...] = ()
    language: Language = field(default_factory=lambda: _spoken.language)
    labels: Labels = Labels()

    @classmethod
    def of(cls, code: str) -> "Style":
        language = language_of(code)
        return cls(language.decimal, language=language)


_spoken: Style = Style(".", language=ENGLISH)


def speak(code: str) -> None:
    """Set the program's own language. The window does so before any of its words are made."""
    global _spoken
    _spoken = Style.of(code)


class Text(str):
    kind: Kind
    template: str  # for a numeral its digits, and for joined values what stands between them
    values: dict[str, str]
    plural: str  # the template for a `count` other than one, if it differs

    def __new__(
        cls, kind: Kind, template: str, values: Mapping[str, str] | None = None, plural: str = ""
    ) -> "Text":
        values = dict(values or {})
        text = super().__new__(cls, _worded(kind, template, values, plural, _spoken))
        text.kind, text.template, text.values, text.plural = kind, template, values, plural
        return text

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.kind, self.template, self.values, self.plural


def worded(text: str, style: Style) -> str:
    """The final words, as a plain string."""
    if not isinstance(text, Text):
        return text
    values = text.values
    if text.kind != "short":
        values = {name: worded(value, style) for name, value in values.items()}
    return _worded(text.kind, text.template, values, text.plural, style)


def in_english(text: str) -> str:
    """For words that become data, which must not depend on the language."""
    return worded(text, Style.of(ENGLISH.code))


def _worded(kind: Kind, template: str, values: dict[str, str], plural: str, style: Style) -> str:
    match kind:
        case "phrase":
            if plural:
                count = _deciding_plural(values["count"], style)
                template = style.language.words.ngettext(template, plural, count)
            elif template:
                template = style.language.words.gettext(template)
            numbered = (value for name, value in values.items() if name.isdecimal())
            return template.format(*numbered, **values)
        case "numeral":
            digits = template.translate(_TO_COMMA) if style.decimal == "," else template
            return digits.replace("%", style.language.percent)
        case "date":
            return style.language.date(date.fromisoformat(template), values["form"])
        case "private":
            return values["instead" if template in style.hidden else "shown"]
        case "citation":
            return template if style.language is ENGLISH else template.replace(" and ", " & ")
        case "sentence":
            return values["said"][:1].upper() + values["said"][1:]
        case "joined" if template in (": ", ", "):
            return _punctuated(list(values.values()), template, style)
        case "joined":
            return template.join(values.values())
        case "column":
            return worded(style.labels.columns.get(template, template), style)
        case "answer":
            return worded(style.labels.answers.get((values["column"], template), template), style)
        case "bare":
            name = values["name"]
            is_question = len(name.split()) > _MOST_BARE_WORDS or name.endswith("?")
            return values["quoted"] if is_question else name
        case "short":
            return _shortened(values["name"], int(template), style)


def _deciding_plural(shown: str, style: Style) -> int:
    """Catalogues know only whole numbers, so one of the same plural stands in for any other."""
    whole, _, decimals = shown.partition(style.decimal)
    count = int(re.sub(r"\D", "", whole) or 2)
    if decimals:
        return 1 if count < 2 and style.language.is_singular_below_two else 2
    return count


def _punctuated(parts: list[str], mark: str, style: Style) -> str:
    """French has a space before a colon, and a question mark needs no other after it."""
    if mark == ": ":
        mark = style.language.words.gettext("{place}: {said}").format(place="", said="")
    before = (each + (" " if each.endswith("?") else mark) for each in parts[:-1])
    return "".join([*before, *parts[-1:]])


def _shortened(name: str, most: int, style: Style) -> str:
    """Each column and answer in a long name loses its middle, so that all of them still show."""
    shortened = worded(name, style)
    for keep in range(most // 2, _FEWEST_KEPT, -1):
        if len(shortened) <= most:
            break
        shortened = worded(with_parts(name, partial(_without_middle, keep, style)), style)
    return shortened


def _without_middle(keep: int, style: Style, part: str) -> str:
    if isinstance(part, Text) and part.kind not in ("column", "answer"):
        return part
    name = worded(part, style)
    return name if len(name) <= 2 * keep + 1 else f"{name[:keep]}…{name[-keep:]}"


@dataclass(frozen=True)
class Number:
    """The full value, with how to show it. A percentage's value runs from 0 to 1."""

    value: float
    decimals: int | None = None  # None shows every digit; -2 rounds to hundreds
    percent: bool = False

    @property
    def words(self) -> Text:
        return Text("numeral", str(self))

    def __str__(self) -> str:
        if self.decimals is None:
            return repr(self.value)
        shown, sign = (self.value * 100, "%") if self.percent else (self.value, "")
        return f"{round(shown, self.decimals):z.{max(self.decimals, 0)}f}{sign}"


def as_value(value: object) -> str:
    """A whole number is a count, with its thousands set apart."""
    match value:
        case str():
            return value
        case Number():
            return value.words
        case bool():
            return str(value)
        case int():
            return numeral(value, ",")
        case float():
            return numeral(value, "")
    return str(value)


def tr(template: str, /, *values: object, **named: object) -> Text:
    """Words to translate. The template must be written out in the call, where Babel finds it."""
    everything = {str(at): value for at, value in enumerate(values)} | named
    return Text("phrase", template, {name: as_value(each) for name, each in everything.items()})


def tr_count(singular: str, plural: str, count: int | str, /, **named: object) -> Text:
    """Words that depend on {count}, which may be a numeral. A singular may also serve for 21."""
    shown = count if isinstance(count, str) else int(count)
    values = {name: as_value(each) for name, each in {"count": shown, **named}.items()}
    return Text("phrase", singular, values, plural)


def later(template: str) -> str:
    """Marks a template for translation, where its values are given elsewhere."""
    return template


def numeral(value: SupportsFloat, form: str) -> Text:
    return Text("numeral", format(value, form))


def date_words(day: date, form: str = "yMMMMd") -> Text:
    """As 5 January 2026. The form "MMMd" gives 5 Jan."""
    return Text("date", f"{day:%Y-%m-%d}", {"form": form})


def column_words(name: str) -> str:
    """A column's name, which becomes its label in a Style that has one."""
    return name if isinstance(name, Text) else Text("column", name)


def answer_words(column: str, level: str) -> str:
    """One of a column's answers, which becomes its label in a Style that has one."""
    return level if isinstance(level, Text) else Text("answer", level, {"column": str(column)})


def bare(name: str) -> Text:
    """A name within a sentence. Only one that reads like a sentence itself is put in quotes."""
    return Text("bare", "", {"name": name, "quoted": in_quotes(name)})


def private(secret: Secret, shown: str, instead: str = "") -> Text:
    return Text("private", secret, {"shown": shown, "instead": instead or tr("(withheld)")})


def capitalised(said: str) -> Text:
    return Text("sentence", "", {"said": said})


def joined(separator: str, parts: Iterable[str | None]) -> Text:
    """Whole sentences or items of a list. Empty ones are left out."""
    return Text("joined", separator, {str(at): part for at, part in enumerate(parts) if part})


def few(items: Iterable[object], most: int = 5) -> Text:
    """Name the first few items: "2, 6 and 11", or "1, 2, 3, 4, 5 and 20 more"."""
    everything = list(items)
    names = [item if isinstance(item, str) else str(item) for item in everything[:most]]
    if len(everything) > most:
        names.append(tr("{count} more", count=len(everything) - most))
    if len(names) < 2:
        return joined("", names)
    return tr("{first} and {last}", first=joined(", ", names[:-1]), last=names[-1])


def either(items: Iterable[str]) -> Text:
    *others, last = items
    if not others:
        return joined("", [last])
    return tr("{first} or {last}", first=joined(", ", others), last=last)


def in_quotes(name: str) -> Text:
    return tr("“{name}”", name=name)


def quoted(names: Iterable[str], most: int = 5) -> Text:
    distinct = list(dict.fromkeys(names))
    return few([*map(in_quotes, distinct[:most]), *distinct[most:]], most)


def in_rows(lines: Iterable[int]) -> Text:
    """As a sentence names them: row 5, or rows 5 and 9."""
    numbers = list(lines)
    if not numbers:
        return tr("no row of its own")
    if len(numbers) == 1:
        return private("records", tr("row {number}", number=few(numbers)), tr("one row"))
    return private("records", tr("rows {numbers}", numbers=few(numbers)), tr("some rows"))


def parts_of(text: str) -> Iterator[str]:
    """The text, and every value within it."""
    yield text
    if isinstance(text, Text):
        for value in text.values.values():
            yield from parts_of(value)


def with_parts(text: str, change: Callable[[str], str]) -> str:
    """The text with `change` made to every value within it, and then to itself."""
    if isinstance(text, Text) and text.values and text.kind != "answer":
        values = {name: with_parts(value, change) for name, value in text.values.items()}
        text = Text(text.kind, text.template, values, text.plural)
    return change(text)


def p_text(p_value: float) -> str:
    if p_value < 0.001:
        return tr("p < {limit}", limit=0.001)
    return tr("p = {p}", p=numeral(p_value, ".3f"))
