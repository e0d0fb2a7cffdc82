"""The options of the command that drafts a whole report."""

from pathlib import Path

import click

from treestrap.core.text import tr

REPORT_OPTIONS = [
    click.Option(
        ["--key-indicators"],
        required=True,
        metavar="COL,COL,...",
        callback=lambda _, __, text: [name.strip() for name in text.split(",")],
        help=tr("The columns that the report is about."),
    ),
    click.Option(["--all-questions"], is_flag=True, help=tr("Also give every other question.")),
    click.Option(["--title"], help=tr("The report's title.")),
    click.Option(["--authors"], help=tr("The report's authors.")),
    click.Option(["--dated"], help=tr("The report's date, in your own words.")),
    click.Option(
        ["--word-template"], type=Path, metavar="FILE", help=tr("Take this Word file's styles.")
    ),
    click.Option(
        ["--out"], type=Path, required=True, metavar="FILE", help=tr("A .docx, .html or .xlsx.")
    ),
]
