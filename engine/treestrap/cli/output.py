"""What the commands print and write."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from treestrap.api import Audit
from treestrap.bootstrap.result import Result
from treestrap.export.files import write_whole
from treestrap.export.tables import as_csv, save_sheet
from treestrap.messages import Message, few
from treestrap.presentation.results import result_sheet, rows_sheet, sentence
from treestrap.presentation.sheet import Sheet
from treestrap.work import Progress, Work, finish

T = TypeVar("T")


def with_progress(work: Work[T]) -> T:
    with click.progressbar(length=100, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:

        def advance(progress: Progress) -> None:
            bar.update(100 * progress.done // progress.total - bar.pos)

        return finish(work, advance)


def show_result(result: Result, form: str, out: Path | None) -> None:
    sheet = result_sheet(result)
    text = f"{sentence(result)}\n\n{sheet.as_text()}"
    _show(result.as_json(), rows_sheet(result), sheet, text, result.messages, form, out)


def show_audit(audit: Audit, form: str, out: Path | None) -> None:
    rows = [(m.severity, m.code, m.text, " ".join(map(str, m.rows))) for m in audit.messages]
    sheet = Sheet("Findings", ("severity", "code", "text", "rows"), rows)
    text = f"{audit.respondents:,} respondents"
    if audit.trees:
        text += f" in {audit.trees:,} trees of {few(audit.tree_sizes, 20)}."
        text += f" The deepest wave is {audit.waves}."
    _show(audit.as_json(), sheet, sheet, text, audit.messages, form, out)


def _show(
    data: dict[str, Any],
    plain: Sheet,
    readable: Sheet,
    text: str,
    messages: Sequence[Message],
    form: str,
    out: Path | None,
) -> None:
    said = "".join(f"\n{message.severity.capitalize()}: {message.text}" for message in messages)
    if out and out.suffix.lower() == ".json":
        write_whole(out, json.dumps(data, indent=2).encode())
    elif out:
        save_sheet(plain if out.suffix.lower() == ".csv" else readable, out)
    elif form == "json":
        click.echo(json.dumps(data, indent=2))
    elif form == "csv":
        click.echo(as_csv(plain), nl=False)
    else:
        click.echo(f"{text}\n{said}".rstrip())
    if said and (out or form == "csv"):
        click.echo(said.strip(), err=True)
