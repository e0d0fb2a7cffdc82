"""A Text as JSON, with its template and values, and back."""

import re
from collections.abc import Iterable
from string import Formatter
from typing import Any, get_args

from treestrap.core.text import Kind, Text


def to_json(text: str) -> Any:
    if not isinstance(text, Text):
        return text
    values = {name: to_json(value) for name, value in text.values.items()}
    return [text.kind, text.template, values, text.plural]


def from_json(data: Any) -> str:
    if isinstance(data, str):
        return data
    kind, template, values, plural = data
    if kind not in get_args(Kind):
        raise ValueError(kind)
    if kind == "phrase":
        check_template(template, values)
        check_template(plural, values)
    return Text(kind, template, {name: from_json(each) for name, each in values.items()}, plural)


def check_template(template: str, names: Iterable[str]) -> None:
    """A saved template may only name its own values: str.format could be made to do more."""
    for _, name, *how in Formatter().parse(template):
        if any(how) or not (name is None or (re.fullmatch(r"\w+", name) and name in names)):
            raise ValueError(name)
