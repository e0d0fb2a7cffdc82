"""The command that plans a survey."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any

import click

from treestrap.cli.options import OnData, given, input_files, option_for
from treestrap.core.text import tr, worded


class _Planning(OnData):
    """Its file, an earlier round's, can be left out."""

    @cached_property
    def _made(self) -> list[click.Parameter]:
        from treestrap.scripting.planning import PLAN_KEYWORDS

        return [click.Argument(["file"], required=False), *map(option_for, PLAN_KEYWORDS)]


@click.command(cls=_Planning)
@click.option("--format", "form", type=click.Choice(["table", "json"]), default="table")
@click.option("--out", type=Path, metavar="FILE", help=tr("Write a .docx or .json."))
def plan(file: str | None, form: str, out: Path | None, **options: Any) -> None:
    """Give a sample size, and simulate the survey. FILE is an earlier round, if there is one."""
    from treestrap.cli.output import with_progress
    from treestrap.output.planning.views import trials_sheet
    from treestrap.output.planning.words import choice_words
    from treestrap.output.writers.files import pick_format, spare_inputs, write_whole
    from treestrap.scripting.planning import planned

    # Click gives a flag or a repeatable option a value even when it is left out.
    options = {k: v for k, v in given(options).items() if v is not False and v != ()}
    spare_inputs(out, input_files(file or "", options))
    if out:
        form = pick_format(out, ["docx", "json"])
    made = planned(file, options, with_progress)
    text = json.dumps(made.as_json(), indent=2, ensure_ascii=False)
    if form == "table":
        text = made.paragraph
        if trials := made.trials:
            table = trials_sheet(made.plan, trials).as_text(made.style)
            text = "\n\n".join([text, table, worded(choice_words(trials), made.style)])
    if out and form == "docx":
        made.save(out)
    elif out:
        write_whole(out, text.encode())
    else:
        click.echo(text)
