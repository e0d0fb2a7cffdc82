"""The options that name the files and say how to read them."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from treestrap.core.messages import InputError
from treestrap.core.text import tr
from treestrap.core.work import finish
from treestrap.data.choices import Choices
from treestrap.data.readers.read import adding, from_frame, reading
from treestrap.data.readers.source import FormFile, Join, Source
from treestrap.data.table import Table
from treestrap.scripting.options import listed, spec_from

Data = str | PathLike[str] | pd.DataFrame


def read_files(data: Data, options: dict[str, Any]) -> tuple[Source, Table]:
    """The data with their form, joined files, further rounds and links."""
    choices, links = spec_from(Choices, options), options.pop("links", None)
    path = "" if isinstance(data, pd.DataFrame) else _path(data)
    own = Source(path=path, **dict(choices))
    source = own
    if not isinstance(links, pd.DataFrame | None):
        source = source.changed(links=_other_file(_path(links), choices))
    rounds = [_other_file(_path(each), choices) for each in listed(options.pop("add_round", ()))]
    source = source.changed(rounds=rounds, form=_form(options))
    joined = options.pop("join", None)
    files = [joined] if isinstance(joined, pd.DataFrame) else listed(joined or ())
    source = _with_joins(source, options, files)

    frames = [from_frame(f, tr("The joined table")) for f in files if isinstance(f, pd.DataFrame)]
    if isinstance(data, pd.DataFrame):
        table = from_frame(data, choices=choices)
    else:
        table = finish(reading(own))
    table = finish(adding(table, source, frames))
    if isinstance(links, pd.DataFrame):
        table = replace(table, links=from_frame(links, tr("The table of links")))
    return source, table


def _other_file(path: str, choices: Choices) -> Source:
    """It is likely to come from the same office as the data, and so is read as they are."""
    return Source(path=path, **dict(choices.changed(sheet=None, header_row=None)))


def _with_joins(source: Source, options: dict[str, Any], files: list[Data]) -> Source:
    keys = listed(options.pop("join_on", None) or ())
    rounds = listed(options.pop("join_to", None) or ())
    repeats = options.pop("join_repeats", None)
    if len(keys) == 1 and files:
        keys *= len(files)
    if len(keys) != len(files):
        raise InputError("bad-option", "Give one --join-on for each --join, or one for them all.")
    if rounds and len(rounds) != len(files):
        raise InputError("bad-option", "Give one --join-to for each --join.")
    paths = [each.path for each in (source, *source.rounds)]
    for at, (file, key) in enumerate(zip(files, keys, strict=True)):
        own, _, theirs = str(key).partition("=")
        other = _other_file("" if isinstance(file, pd.DataFrame) else _path(file), source.choices)
        target = _path(rounds[at]) if rounds else source.path
        if target not in paths or (target != source.path and not other.path):
            raise InputError(
                "bad-option", "--join-to joins a file to the data's file, or to one of --add-round."
            )
        join = Join.parse(source=other, own_key=own, their_key=theirs or own, repeats=repeats)
        source = source.with_join(join, paths.index(target))
    return source


def _form(options: dict[str, Any]) -> FormFile | None:
    file, language = options.pop("form", None), options.pop("form_language", None)
    if file is None and language:
        raise InputError("bad-option", "--form-language needs --form.")
    return None if file is None else FormFile.parse(path=_path(file), language=language)


def _path(data: object) -> str:
    if not isinstance(data, str | PathLike):
        raise InputError(
            "bad-data",
            "Give the path of a file or a DataFrame, not {kind}.",
            kind=type(data).__name__,
        )
    return str(Path(data).absolute())  # so that a project knows its files from any folder
