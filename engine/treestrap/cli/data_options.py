"""The options that say how to read a file and its links."""

from typing import Any

import click


def names(_: object, __: object, text: str | None) -> list[str] | None:
    return None if text is None else [name.strip() for name in text.split(",")]


def given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def input_files(file: str, options: dict[str, Any]) -> list[Any]:
    return [file, options.get("links"), *options.get("add_round", ())]


def _population(_: object, __: object, sizes: tuple[str, ...]) -> Any:
    if len(sizes) == 1 and "=" not in sizes[0]:
        return sizes[0]
    if not all("=" in size for size in sizes):
        raise click.BadParameter("give one number, or SITE=N for each site")
    return [size.rsplit("=", 1) for size in sizes] or None


ACCEPT = click.Option(
    ["--accept"], is_flag=True, help="Take the recommended answer to all that needs settling."
)
DATA_OPTIONS = [
    click.Argument(["file"]),
    click.Option(["--id"], metavar="COL", help="The respondent's ID."),
    click.Option(["--recruiter"], metavar="COL", help="The recruiter's ID."),
    click.Option(["--coupon"], metavar="COL", help="The coupon that the respondent redeemed."),
    click.Option(["--issued"], metavar="COL,COL", callback=names, help="The coupons handed out."),
    click.Option(["--links"], metavar="FILE", help="A second file that holds the link columns."),
    click.Option(["--links-id"], metavar="COL", help="The ID there, if it has another name."),
    click.Option(["--no-links"], is_flag=True, help="Columns that look like links are not."),
    click.Option(["--is-seed"], metavar="COL", help="A yes/no column that marks the seeds."),
    click.Option(["--weight-column"], metavar="COL", help="Sampling weights."),
    click.Option(["--cluster"], metavar="COL", help="The clusters that were sampled."),
    click.Option(["--strata"], metavar="COL", help="The groups within which they were sampled."),
    click.Option(["--counts"], metavar="COL", help="How many people each row stands for."),
    click.Option(["--no-design"], is_flag=True, help="Columns that look like these four are not."),
    click.Option(["--round"], metavar="COL", help="The survey round."),
    click.Option(["--add-round"], metavar="FILE", multiple=True, help="A further round's file."),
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
    click.Option(
        ["--missing"], metavar="COL=V,V", multiple=True, help="Codes for no answer; repeatable."
    ),
    click.Option(["--real"], metavar="COL=V,V", multiple=True, help="Values that are answers."),
    click.Option(["--replace"], metavar="COL=OLD:NEW", multiple=True, help="Give a text a value."),
    click.Option(
        ["--numbers-from"], metavar="COL=labels|codes", multiple=True, help="For labelled numbers."
    ),
    click.Option(["--keep-totals"], is_flag=True, help="Rows that look like totals are people."),
    ACCEPT,
    click.Option(
        ["--type"],
        metavar="COL=TYPE",
        multiple=True,
        help="Read a column as number, category, date, text or multiple; repeatable.",
    ),
    click.Option(["--sheet"], metavar="NAME", help="The workbook's sheet."),
    click.Option(["--encoding"], metavar="NAME", help="Such as utf-8 or windows-1250."),
    click.Option(["--separator"], metavar="SIGN", help="A sign, or comma, semicolon, tab, space."),
    click.Option(["--decimal"], type=click.Choice([".", ","]), help="The decimal mark."),
    click.Option(["--header-row"], type=int, metavar="N", help="The row of names; 0 for none."),
    click.Option(["--date-order"], type=click.Choice(["dmy", "mdy"]), help="As in 01/02/2024."),
]
