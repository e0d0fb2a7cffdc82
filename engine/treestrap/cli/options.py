"""The command line's options, made from the keywords once a command is chosen."""

from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import click

from treestrap.cli.speech import remember_language
from treestrap.core.text import tr

EXPORT_OPTIONS = [
    click.Option(
        ["--out-decimal"], type=click.Choice([".", ","]), help=tr("A report's decimal mark.")
    ),
    click.Option(["--show-ids"], is_flag=True, help=tr("Let a report name IDs and coupon codes.")),
    click.Option(
        ["--show-small-groups"],
        is_flag=True,
        help=tr("Let a report show rows of under five people."),
    ),
]
OUTPUT_OPTIONS = [
    click.Option(
        ["--format", "output_format"], type=click.Choice(["table", "csv", "json"]), default="table"
    ),
    click.Option(
        ["--out"], type=Path, metavar="FILE", help=tr("Write a .csv, .json, .xlsx, .docx or .html.")
    ),
    *EXPORT_OPTIONS,
]


def given(options: dict[str, Any]) -> dict[str, Any]:
    """Without those that were left out."""
    return {name: value for name, value in options.items() if value is not None}


def input_files(file: str, options: dict[str, Any]) -> list[Any]:
    several = (*options.get("add_round", ()), *options.get("join", ()))
    return [file, options.get("links"), options.get("form"), *several]


class OnData(click.Command):
    """Takes a file, the options that say how to read it, and some or all of an analysis's."""

    def __init__(
        self, *args: Any, asks: Collection[str] | None = (), in_field: bool = False, **settings: Any
    ) -> None:
        """With `asks` None, it takes a statistic and every option."""
        super().__init__(*args, **settings)
        self.asks, self.in_field = asks, in_field

    def get_params(self, context: click.Context) -> list[click.Parameter]:
        return [*self._made, *super().get_params(context)]

    @cached_property
    def _made(self) -> list[click.Parameter]:
        from treestrap.analyses.catalogue import ANALYSES
        from treestrap.scripting.field_keywords import FIELD_KEYWORDS
        from treestrap.scripting.keywords import DATA_KEYWORDS, analysis_keywords

        arguments = [click.Argument(["file"])]
        if self.asks is None:
            arguments.append(click.Argument(["statistic"], type=click.Choice(list(ANALYSES))))
        asked = [k for k in analysis_keywords() if self.asks is None or k.name in self.asks]
        if self.in_field:
            asked += FIELD_KEYWORDS
        return [*arguments, *map(option_for, (*asked, *DATA_KEYWORDS))]


def option_for(keyword: Any) -> click.Option:
    from treestrap.scripting.keywords import COLUMNS, CONTROL, PAIR

    kind, help = keyword.types[0], keyword.help
    settings: dict[str, Any] = {"metavar": keyword.written or None}
    if keyword.is_repeatable:
        settings["multiple"], help = True, tr("{help} Repeatable.", help=help)
    elif keyword.default:
        help = tr("{help}  [default: {value}]", help=help, value=str(keyword.default))
    if keyword.name == "language":
        settings |= {"type": click.Choice(get_args(kind)), "callback": remember_language}
    elif keyword.written == "N|SITE=N":
        settings["callback"] = _population
    elif keyword.written == COLUMNS:
        settings["callback"] = _names
    elif keyword.written in (PAIR, CONTROL):
        settings["nargs"] = len(keyword.written.split())
    elif kind is bool:
        settings["is_flag"] = True
    elif kind in (int, float):
        settings["type"] = kind
    elif get_origin(kind) is Literal:
        settings["type"] = click.Choice(get_args(kind))
    return click.Option([f"--{keyword.name.replace('_', '-')}"], help=help, **settings)


def _names(_: object, __: object, text: str | None) -> list[str] | None:
    return None if text is None else [name.strip() for name in text.split(",")]


def _population(_: object, __: object, sizes: tuple[str, ...]) -> Any:
    if len(sizes) == 1 and "=" not in sizes[0]:
        return sizes[0]
    if not all("=" in size for size in sizes):
        raise click.BadParameter(tr("give one number, or SITE=N for each site"))
    return [size.rsplit("=", 1) for size in sizes] or None
