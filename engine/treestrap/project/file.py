"""Save and load a project. docs/project-format.md describes the file."""

import hashlib
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from treestrap.analyses.base import Analysis, Result
from treestrap.analyses.catalogue import ANALYSES
from treestrap.core.messages import InputError, Message
from treestrap.core.spec import Spec
from treestrap.core.text import tr
from treestrap.core.version import __version__
from treestrap.data.survey import Survey
from treestrap.output.writers.files import write_whole
from treestrap.project import format_1, lock
from treestrap.project.archive import Archive, pack
from treestrap.project.model import Project
from treestrap.project.outline import Outline
from treestrap.project.rerun import with_marks
from treestrap.project.results import SavedMessage, SavedResult, kept_replicates
from treestrap.project.tables import table_from_data, table_to_data
from treestrap.study.study import Study

SUFFIX = ".treestrap"
FORMAT = 2
_LARGEST = 2_000_000_000  # bytes; AES-GCM takes no more in one piece


class _Contents(Spec):
    """project.json"""

    format: int
    program: str
    study: Study
    outline: Outline
    has_data: bool
    confirmed: bool
    results: tuple[SavedResult | None, ...]  # one for each analysis
    reasons: tuple[SavedMessage | None, ...]  # likewise, why it has no result


def save_project(project: Project, path: Path, key: lock.Key | None = None) -> None:
    outcomes = list(map(project.outcomes.get, project.study.analyses))
    results = [each if isinstance(each, Result) else None for each in outcomes]
    members = {_kept_name(at): kept_replicates(each) for at, each in enumerate(results) if each}
    contents = _Contents.model_construct(
        format=FORMAT,
        program=__version__,
        study=project.study,
        outline=project.outline,
        has_data=project.table is not None,
        confirmed=project.confirmed,
        results=tuple(each and SavedResult.of(each) for each in results),
        reasons=tuple(each if isinstance(each, Message) else None for each in outcomes),
    )
    # The study is spelt out, so that a later change of a default cannot change it.
    saved = contents.model_dump(mode="json", exclude_defaults=True)
    saved["study"] = project.study.model_dump(mode="json")
    data = b""
    if project.table is not None:
        data = json.dumps(table_to_data(project.table), separators=(",", ":")).encode()
        members = {"data.json": data} | members
    saved["digest"] = _digest(saved, data)
    content = pack({"project.json": json.dumps(saved, ensure_ascii=False).encode()} | members)
    if len(content) + 2 * lock.HEADER_SIZE > _LARGEST:
        raise InputError(
            "too-large",
            "The project would be larger than 2 GB, so it was not saved. Use a smaller table.",
        )
    write_whole(path, lock.lock(content, key) if key else content)


def _digest(described: dict[str, Any], data: bytes) -> str:
    digest = hashlib.sha256(json.dumps(described).encode())
    digest.update(data)
    return digest.hexdigest()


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
            raise _refusal(path, tr("it is larger than 2 GB, which no project is"))
        if not _header(path).startswith((b"PK", lock.MAGIC)):
            raise _refusal(path, tr("it is not a Treestrap project, or its beginning is damaged"))
        content = path.read_bytes()
        if content.startswith(lock.MAGIC):
            if key is None:
                raise InputError("needs-password", "{file} needs a password.", file=path.name)
            content = lock.unlock(content, key)
        archive = Archive(content)
        if archive.is_bomb:
            raise _refusal(path, tr("it would unpack to far more than any project of its size"))
        return _read(archive)


def _read(archive: Archive) -> Project:
    described = json.loads(archive.read("project.json"))
    if described["format"] > FORMAT:
        raise lock.NewerFormatError
    is_first = described["format"] == 1
    table, written = None, b""
    if described["has_data"]:
        data = json.loads(written := archive.read("data.json"))
        table = table_from_data(format_1.upgraded_table(data) if is_first else data)
    is_edited = not is_first and described.pop("digest", "") != _digest(described, written)
    upgraded = format_1.upgraded_contents(described, table) if is_first else described
    if any(each["statistic"] not in ANALYSES for each in upgraded["study"].get("analyses", ())):
        raise lock.NewerFormatError
    contents = _Contents.model_validate(upgraded)

    @cache
    def survey() -> Survey:
        if table is None:
            raise ValueError("a result without data")
        return contents.study.prepare(table)

    outcomes: dict[Analysis, Result | Message] = {}
    everything = zip(contents.study.analyses, contents.results, contents.reasons, strict=True)
    for at, (analysis, saved, reason) in enumerate(everything):
        if saved and is_first:
            drawn = format_1.replicates(archive, at, described["outcomes"][at])
            outcomes[analysis] = saved.restored(analysis, drawn)
        elif saved:
            drawn = saved.drawn(analysis, archive.read(_kept_name(at)), survey)
            outcomes[analysis] = saved.restored(analysis, drawn)
        elif reason:
            outcomes[analysis] = reason
    if is_edited:  # by hand, so the results may belong to other choices or data. They run again.
        outcomes.clear()
    project = Project(contents.study, contents.outline, table, outcomes, contents.confirmed)
    return with_marks(project) if is_first else project


def _kept_name(analysis: int) -> str:
    return f"replicates/{analysis}.f64"


def _header(path: Path) -> bytes:
    with _refusing(path), path.open("rb") as file:
        return file.read(lock.HEADER_SIZE)


def _refusal(path: Path, reason: str) -> InputError:
    return InputError("bad-project", "{file} cannot be opened: {why}.", file=path.name, why=reason)


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    """The libraries' own words are left out, since they can quote a respondent's data."""
    try:
        yield
    except OSError as error:
        raise InputError(
            "unreadable",
            "{file} cannot be opened: {reason}.",
            file=path.name,
            reason=error.strerror,
        ) from None
    except lock.NewerFormatError:
        reason = tr("a newer version of Treestrap saved it. Install the latest version")
        raise _refusal(path, reason) from None
    except (BadZipFile, zlib.error, EOFError, NotImplementedError):
        reason = tr("it is damaged or was not copied whole. Use another copy")
        raise _refusal(path, reason) from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        reason = tr("it is damaged, for a part is missing or has been altered. Use another copy")
        raise _refusal(path, reason) from None
