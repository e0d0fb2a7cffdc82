"""The language of what a command prints. Its help stays in English, as its options do."""

from dataclasses import replace
from typing import TYPE_CHECKING

import click

from treestrap.core.text import Style, worded

if TYPE_CHECKING:
    from treestrap.data.survey import Survey

_LANGUAGE = "treestrap.language"


def remember_language(context: click.Context, _: object, code: str | None) -> str | None:
    """It is kept where the group finds it too, since the group prints the errors."""
    context.meta[_LANGUAGE] = code
    return code


def chosen_language() -> str | None:
    code: str | None = click.get_current_context().meta.get(_LANGUAGE)
    return code


def chosen_style(survey: "Survey | None" = None) -> Style:
    """With a survey, columns go by their labels."""
    code = chosen_language()
    style = Style.of(code) if code else Style()
    return replace(style, labels=survey.labels_in(code or "")) if survey else style


def say(text: str, err: bool = False) -> None:
    click.echo(worded(text, chosen_style()), err=err)
