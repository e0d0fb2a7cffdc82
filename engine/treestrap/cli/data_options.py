"""The options that say how to read a file and its links."""

from typing import Any

import click


def names(_: object, __: object, text: str | None) -> list[str] | None:
    return None if text is None else [name.strip() for name in text.split(",")]


def _population(_: object, __: object, sizes: tuple[str, ...]) -> Any:
    if len(sizes) == 1 and "=" not in sizes[0]:
        return sizes[0]
    if not all("=" in size for size in sizes):
        raise click.BadParameter("give one number, or SITE=N for each site")
    return [size.rsplit("=", 1) for size in sizes] or None


DATA_OPTIONS = [
    click.Argument(["file"]),
    click.Option(["--id"], metavar="COL", help="The respondent's ID."),
    click.Option(["--recruiter"], metavar="COL", help="The recruiter's ID."),
    click.Option(["--degree"], metavar="COL", help="The respondent's network size."),
    click.Option(["--site"], metavar="COL", help="The survey site."),
    click.Option(["--date"], metavar="COL", help="The date of the interview."),
    click.Option(
        ["--population"],
        metavar="N|SITE=N",
        multiple=True,
        callback=_population,
        help="The population's size; repeat for each site.",
    ),
]
