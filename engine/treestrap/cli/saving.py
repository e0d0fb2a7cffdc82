"""Save a project from the command line, with its password."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from treestrap.cli.speech import chosen_style, say
from treestrap.core.messages import InputError
from treestrap.core.text import tr, worded

if TYPE_CHECKING:
    from treestrap.project.model import Project

PASSWORD = "TREESTRAP_PASSWORD"  # never an option, which other users of the machine could see
SAVING_OPTIONS = [
    click.Option(
        ["--save"], type=Path, metavar="PROJECT.treestrap", help=tr("Also save a project.")
    ),
    click.Option(
        ["--protect"],
        is_flag=True,
        help=tr("Ask for a password for it, or read {name}.", name=PASSWORD),
    ),
]


def ask_password(new: bool) -> str:
    if password := os.environ.get(PASSWORD):
        return password
    if not sys.stdin.isatty():
        raise InputError(
            "needs-password",
            "The project needs a password. Run this in a terminal, or put it in {name}.",
            name=PASSWORD,
        )
    return str(
        click.prompt(
            worded(tr("Password"), chosen_style()),
            hide_input=True,
            confirmation_prompt=new,
            err=True,
        )
    )


def project_saver(
    save: Path | None, protect: bool, inputs: list[Any]
) -> Callable[["Project"], None]:
    """Refuses a bad name, and asks for the password, before any work."""
    from treestrap.output.writers.files import spare_inputs

    if protect and not save:
        raise click.UsageError(tr("--protect needs --save."))
    if save and save.suffix.lower() != ".treestrap":
        raise InputError("bad-suffix", "The name {file} must end in .treestrap.", file=save.name)
    password = ask_password(new=True) if protect else os.environ.get(PASSWORD)
    spare_inputs(save, inputs)

    def keep(project: "Project") -> None:
        from treestrap.project.file import save_project
        from treestrap.project.lock import new_key

        assert save
        key = new_key(password) if password else None
        save_project(project, save, key)
        if key:
            said = tr(
                "Note: {file} contains the respondents' data, protected by the password.",
                file=save.name,
            )
        else:
            said = tr(
                "Note: {file} contains the respondents' data, unprotected; --protect adds a "
                "password.",
                file=save.name,
            )
        say(said, err=True)

    return keep
