"""Problems as data, which travel with a result into every view and export."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from treestrap.core.saved_text import check_template, from_json, to_json
from treestrap.core.text import (
    Secret,
    Style,
    Text,
    as_value,
    column_words,
    private,
    tr,
    with_parts,
    worded,
)

Severity = Literal["note", "warning", "error"]
SEVERITIES: dict[Severity, Text] = {
    "note": tr("Note"),
    "warning": tr("Warning"),
    "error": tr("Error"),
}

# A value with one of these names is private, so that no message can forget to say so.
_SECRETS: dict[str, Secret] = {
    **dict.fromkeys(("ids", "coupons"), "ids"),
    **dict.fromkeys(("line", "lines", "value", "values", "levels", "answers"), "records"),
    **dict.fromkeys(("merged", "usual", "step", "reason", "point"), "records"),
    # A column's extremes, or estimates of trees from which a smaller one's would follow.
    **dict.fromkeys(("low", "high", "without"), "records"),
}


def typed(values: Mapping[str, object]) -> dict[str, str]:
    def one(name: str, value: str) -> str:
        if name == "column":
            return column_words(value)
        is_private = isinstance(value, Text) and value.kind == "private"
        return private(_SECRETS[name], value) if name in _SECRETS and not is_private else value

    return {name: one(name, as_value(value)) for name, value in values.items()}


@dataclass(frozen=True)
class Message:
    code: str
    severity: Severity
    template: str
    values: dict[str, str] = field(default_factory=dict, hash=False)
    rows: tuple[int, ...] = ()  # numbered as a spreadsheet shows them
    about: tuple[int, ...] = ()  # the positions of the result's rows, if it concerns only some
    places: tuple[str, ...] = ()  # such as a site or a subgroup, of which it is said

    @property
    def text(self) -> Text:
        # A message about some rows gets their names last of all.
        text = Text("phrase", self.template, {"term": ""} | self.values)
        for place in reversed(self.places):
            text = tr("{place}: {said}", place=place, said=text)
        return text

    @property
    def anonymous_text(self) -> str:
        """Without IDs and coupon codes."""
        return with_parts(self.text, _without_ids)

    def at(self, place: str) -> Self:
        return replace(self, places=(place, *self.places))

    def with_values(self, **values: object) -> Self:
        return replace(self, values=self.values | typed(values))

    def in_style(self, style: Style) -> Self:
        """With its final words."""
        said = worded(self.text, style)
        return replace(self, template="{text}", values={"text": said}, places=())

    def saved(self) -> dict[str, Any]:
        values = {name: to_json(value) for name, value in self.values.items()}
        return vars(self) | {"values": values, "places": list(map(to_json, self.places))}

    @classmethod
    def restored(cls, saved: Any) -> Self:
        if isinstance(saved, cls):
            return saved
        check_template(saved["template"], saved["values"])
        if saved["severity"] not in SEVERITIES:
            raise ValueError("severity")
        return cls(
            str(saved["code"]),
            saved["severity"],
            saved["template"],
            # Format 1 did not mark private values, which are known by their names.
            typed({name: from_json(value) for name, value in saved["values"].items()}),
            tuple(map(int, saved["rows"])),
            tuple(map(int, saved["about"])),
            tuple(map(from_json, saved.get("places", ()))),
        )

    def as_json(self) -> dict[str, Any]:
        return {
            "code": self.code,
            "severity": self.severity,
            "text": self.text,
            "rows": list(self.rows),
        }


def _without_ids(part: str) -> str:
    if isinstance(part, Text) and (part.kind, part.template) == ("private", "ids"):
        return part.values["instead"]
    return part


def _maker(severity: Severity) -> Callable[..., Message]:
    def make(code: str, template: str, /, rows: Iterable[int] = (), **values: object) -> Message:
        return Message(code, severity, template, typed(values), tuple(map(int, rows)))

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

    def __str__(self) -> str:
        return str(self.message.text)
