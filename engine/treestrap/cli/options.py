"""The command line's options, made from the keywords once a command is chosen."""

from collections.abc import Collection
from functools import cached_property
from typing import Any, Literal, get_args, get_origin

import click

from treestrap.core.text import tr


def given(options: dict[str, Any]) -> dict[str, Any]:
    """Without those that were left out."""
    return {name: value for name, value in options.items() if value is not None}


def input_files(file: str, options: dict[str, Any]) -> list[Any]:
    several = (*options.get("add_round", ()), *options.get("join", ()))
    return [file, options.get("links"), options.get("form"), *several]


class OnData(click.Command):
    """Takes a file, the options that say how to read it, and some or all of an analysis's."""

    def __init__(self, *args: Any, asks: Collection[str] | None = (), **settings: Any) -> None:
        """With `asks` None, it takes a statistic and every option."""
        super().__init__(*args, **settings)
        self.asks = asks

    def get_params(self, context: click.Context) -> list[click.Parameter]:
        return [*self._made, *super().get_params(context)]

    @cached_property
    def _made(self) -> list[click.Parameter]:
        from treestrap.analyses.catalogue import ANALYSES
        from treestrap.study.keywords import DATA_KEYWORDS, analysis_keywords

        arguments = [click.Argument(["file"])]
        if self.asks is None:
            arguments.append(click.Argument(["statistic"], type=click.Choice(list(ANALYSES))))
        asked = [k for k in analysis_keywords() if self.asks is None or k.name in self.asks]
        return [*arguments, *map(_option, (*asked, *DATA_KEYWORDS))]


def _option(keyword: Any) -> click.Option:
    from treestrap.study.keywords import COLUMNS, CONTROL, PAIR

    kind, help = keyword.types[0], keyword.help
    settings: dict[str, Any] = {"metavar": keyword.written or None}
    if keyword.is_repeatable:
        settings["multiple"], help = True, tr("{help} Repeatable.", help=help)
    elif keyword.default:
        help = tr("{help}  [default: {value}]", help=help, value=str(keyword.default))
    if keyword.name == "population":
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
