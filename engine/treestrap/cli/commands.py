"""The commands."""

import sys
from pathlib import Path
from typing import Any

import click

from treestrap import __version__
from treestrap.cli.analysis_options import ANALYSIS_OPTIONS
from treestrap.cli.data_options import DATA_OPTIONS
from treestrap.messages import InputError

OUTPUT_OPTIONS = [
    click.Option(
        ["--format", "form"], type=click.Choice(["table", "csv", "json"]), default="table"
    ),
    click.Option(["--out"], type=Path, metavar="FILE", help="Its suffix picks the format."),
]


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except InputError as problem:
            click.echo(f"Error: {problem}", err=True)
            sys.exit(2)


@click.group(cls=_Commands)
@click.version_option(__version__, prog_name="Treestrap")
def main() -> None:
    """Bootstrap confidence intervals for respondent-driven surveys and everyday data."""


def _given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


@main.command(params=[*DATA_OPTIONS, *OUTPUT_OPTIONS])
def check(file: str, form: str, out: Path | None, **options: Any) -> None:
    """Audit the data and its recruitment links."""
    from treestrap import api
    from treestrap.cli.output import show_audit

    audit = api.check(file, **_given(options))
    show_audit(audit, form, out)
    for message in audit.messages:
        if message.severity == "error":
            raise InputError(message)


@main.command(params=[*DATA_OPTIONS, *ANALYSIS_OPTIONS, *OUTPUT_OPTIONS])
def estimate(file: str, form: str, out: Path | None, **options: Any) -> None:
    """Run one analysis."""
    from treestrap.analysis import Analysis
    from treestrap.api import open_study
    from treestrap.bootstrap.run import running
    from treestrap.cli.output import show_result, with_progress

    options = _given(options)
    study, table = open_study(file, options)
    result = with_progress(running(study.prepare(table), Analysis.parse(**options)))
    show_result(result, form, out)
