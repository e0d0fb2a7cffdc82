"""Problems as data, which travel with a result into every view and export."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

Severity = Literal["note", "warning", "error"]

# Values with these names identify respondents, so reports leave them out.
PRIVATE_VALUES = frozenset({"ids", "coupons"})


@dataclass(frozen=True)
class Message:
    """The template is kept apart from its values, so that it can be translated."""

    code: str
    severity: Severity
    template: str
    values: dict[str, str] = field(default_factory=dict, hash=False)
    rows: tuple[int, ...] = ()  # numbered as a spreadsheet shows them
    about: tuple[int, ...] = ()  # the positions of the result's rows, if it concerns only some

    @property
    def text(self) -> str:
        return self.template.format(**self.values)

    @property
    def anonymous_text(self) -> str:
        return self.template.format(**self.values | dict.fromkeys(PRIVATE_VALUES, "(withheld)"))

    def as_json(self) -> dict[str, Any]:
        return {
            "code": self.code,
            "severity": self.severity,
            "text": self.text,
            "rows": list(self.rows),
        }


def _maker(severity: Severity) -> Callable[..., Message]:
    def make(code: str, template: str, /, rows: Iterable[int] = (), **values: object) -> Message:
        shown = {name: f"{v:,}" if type(v) is int else str(v) for name, v in values.items()}
        return Message(code, severity, template, shown, tuple(map(int, rows)))

    return make


note = _maker("note")
warning = _maker("warning")
error = _maker("error")


class InputError(Exception):
    """The data or the request is wrong in a way that the user can mend."""

    def __init__(
        self, code: str | Message, template: str = "", /, rows: Iterable[int] = (), **values: object
    ) -> None:
        self.message = code if isinstance(code, Message) else error(code, template, rows, **values)
        super().__init__(self.message.text)


def few(items: Iterable[Any], most: int = 5) -> str:
    """Name the first few items: "2, 6 and 11", or "1, 2, 3, 4, 5 and 20 more"."""
    everything = list(items)
    names = [str(item) for item in everything[:most]]
    if len(everything) > most:
        names.append(f"{len(everything) - most:,} more")
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def quoted(names: Iterable[str], most: int = 5) -> str:
    return few((f"“{name}”" for name in dict.fromkeys(names)), most)


def in_rows(lines: Iterable[int]) -> str:
    """As a sentence names them: row 5, or rows 5 and 9."""
    numbers = list(map(int, lines))
    return f"row{'s' * (len(numbers) != 1)} {few(numbers)}" if numbers else "no row of its own"
