"""Save and load a project. docs/project-format.md describes the file."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from string import Formatter
from typing import Annotated, Any, Self
from zipfile import BadZipFile, ZipFile

import numpy as np
from pydantic import Field, PositiveInt

from treestrap import __version__
from treestrap.core.arrays import Floats
from treestrap.core.messages import InputError, Message
from treestrap.core.spec import Spec
from treestrap.methods.bootstrap.row import Basis, Result, Row
from treestrap.methods.catalogue import QUESTIONS
from treestrap.methods.request import Analysis
from treestrap.output.writers.files import write_whole
from treestrap.project import format_1, lock
from treestrap.project.archive import Archive, pack
from treestrap.project.model import Project
from treestrap.project.outline import Outline
from treestrap.project.rerun import with_marks
from treestrap.project.tables import table_from_data, table_to_data
from treestrap.study.study import Study

SUFFIX = ".treestrap"
FORMAT = 2
_LARGEST = 2_000_000_000  # bytes; AES-GCM takes no more in one piece
_FLOAT = np.dtype("<f8")


class _SavedResult(Spec):
    rows: Annotated[tuple[Row, ...], Field(min_length=1)]
    messages: tuple[Message, ...]
    replicates: PositiveInt
    extras: tuple[str, ...]
    version: str
    basis: Basis

    @classmethod
    def of(cls, result: Result) -> Self:
        return cls(
            rows=result.rows,
            messages=result.messages,
            replicates=len(result.replicates),
            extras=tuple(result.extras),
            version=result.version,
            basis=result.basis,
        )


class _Contents(Spec):
    """project.json"""

    format: int
    program: str
    study: Study
    outline: Outline
    has_data: bool
    confirmed: bool
    outcomes: tuple[_SavedResult | Message | None, ...]  # one for each analysis


def save_project(project: Project, path: Path, key: lock.Key | None = None) -> None:
    members: dict[str, bytes] = {}
    outcomes: list[_SavedResult | Message | None] = []
    for at, outcome in enumerate(map(project.outcomes.get, project.study.analyses)):
        if isinstance(outcome, Result):
            for index, values in enumerate([outcome.replicates, *outcome.extras.values()]):
                members[_array_name(at, index)] = np.asarray(values, _FLOAT).tobytes("F")
            outcomes.append(_SavedResult.of(outcome))
        else:
            outcomes.append(outcome)
    contents = _Contents(
        format=FORMAT,
        program=__version__,
        study=project.study,
        outline=project.outline,
        has_data=project.table is not None,
        confirmed=project.confirmed,
        outcomes=tuple(outcomes),
    )
    described = {"project.json": contents.model_dump_json(indent=1).encode()}
    if project.table is not None:
        described["data.json"] = json.dumps(
            table_to_data(project.table), separators=(",", ":")
        ).encode()
    content = pack(described | members)
    if len(content) + 2 * lock.HEADER_SIZE > _LARGEST:
        raise InputError(
            "too-large",
            "The project would be larger than 2 GB, so it was not saved. Use fewer replicates, or "
            "remove some analyses.",
        )
    write_whole(path, lock.lock(content, key) if key else content)


def is_project(path: Path) -> bool:
    """By its name, or else by what it holds: a project may have been saved without its suffix."""
    if path.suffix.lower() == SUFFIX:
        return True
    with suppress(OSError, BadZipFile), path.open("rb") as file:
        start = file.read(len(lock.MAGIC))
        return start == lock.MAGIC or (
            start[:2] == b"PK" and "project.json" in ZipFile(file).namelist()
        )
    return False


def is_locked(path: Path) -> bool:
    return _header(path).startswith(lock.MAGIC)


def key_for(path: Path, password: str) -> lock.Key:
    with _refusing(path):
        return lock.key_of(_header(path), password)


def load_project(path: Path, key: lock.Key | None = None) -> Project:
    with _refusing(path):
        if path.stat().st_size > _LARGEST:
            raise _refusal(path, "it is larger than 2 GB, which no project is")
        if not _header(path).startswith((b"PK", lock.MAGIC)):
            raise _refusal(path, "it is not a Treestrap project, or its beginning is damaged")
        content = path.read_bytes()
        if content.startswith(lock.MAGIC):
            if key is None:
                raise InputError("needs-password", "{file} needs a password.", file=path.name)
            content = lock.unlock(content, key)
        archive = Archive(content)
        if archive.is_bomb:
            raise _refusal(path, "it would unpack to far more than any project of its size")
        return _read(archive)


def _read(archive: Archive) -> Project:
    described = json.loads(archive.read("project.json"))
    if described["format"] > FORMAT:
        raise lock.NewerFormatError
    is_first = described["format"] == 1
    table = None
    if described["has_data"]:
        data = json.loads(archive.read("data.json"))
        table = table_from_data(format_1.upgraded_table(data) if is_first else data)
    if is_first:
        described = format_1.upgraded_contents(described, table)
    contents = _Contents.model_validate(described)
    outcomes: dict[Analysis, Result | Message] = {}
    pairs = zip(contents.study.analyses, contents.outcomes, strict=True)
    for at, (analysis, saved) in enumerate(pairs):
        if analysis.statistic not in QUESTIONS:
            raise lock.NewerFormatError
        if isinstance(saved, _SavedResult):
            values, *extras = (
                _array(archive.read(_array_name(at, index)), saved)
                for index in range(len(saved.extras) + 1)
            )
            named = dict(zip(saved.extras, extras, strict=True))
            outcomes[analysis] = Result(
                analysis, saved.rows, saved.messages, values, named, saved.version, saved.basis
            )
        elif saved:
            outcomes[analysis] = saved
    _check_messages([*outcomes.values(), table, table and table.links])
    project = Project(contents.study, contents.outline, table, outcomes, contents.confirmed)
    return with_marks(project) if is_first else project


def _check_messages(holders: list[Any]) -> None:
    """A template may only name its own values: str.format could otherwise be made to do more."""
    for holder in filter(None, holders):
        for message in [holder] if isinstance(holder, Message) else holder.messages:
            for _, name, *how in Formatter().parse(message.template):
                is_plain = name is None or (name.isidentifier() and name in message.values)
                if any(how) or not is_plain:
                    raise ValueError(name)


def _array_name(analysis: int, index: int) -> str:
    return f"replicates/{analysis}-{index}.f64"


def _array(content: bytes, saved: _SavedResult) -> Floats:
    return np.frombuffer(content, _FLOAT).reshape((saved.replicates, len(saved.rows)), order="F")


def _header(path: Path) -> bytes:
    with _refusing(path), path.open("rb") as file:
        return file.read(lock.HEADER_SIZE)


def _refusal(path: Path, reason: str) -> InputError:
    return InputError("bad-project", f"{{file}} cannot be opened: {reason}.", file=path.name)


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    """The libraries' own words are left out, since they can quote a respondent's data."""
    try:
        yield
    except OSError as error:
        text = "{file} cannot be opened: {reason}."
        raise InputError("unreadable", text, file=path.name, reason=error.strerror) from None
    except lock.NewerFormatError:
        reason = "a newer version of Treestrap saved it. Install the latest version"
        raise _refusal(path, reason) from None
    except (BadZipFile, zlib.error, EOFError, NotImplementedError):
        reason = "it is damaged or was not copied whole. Use another copy"
        raise _refusal(path, reason) from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        reason = "it is damaged, for a part is missing or has been altered. Use another copy"
        raise _refusal(path, reason) from None
