"""Write a file whole or not at all."""

import errno
import glob
import os
import secrets
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from treestrap.core.messages import InputError
from treestrap.core.text import tr


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Gives a path to write to, which takes the target's place once it is complete."""
    target = path.resolve()  # a link goes on pointing at the file
    # Beside the target, so that the rename is atomic and the data go nowhere else.
    start = f".{target.name[:60]}."
    partial = target.with_name(f"{start}{secrets.token_hex(4)}.partial")
    try:
        partial.touch(exist_ok=False)
        if target.is_file():
            if not os.access(target, os.W_OK):
                raise PermissionError(errno.EACCES, tr("it is read-only"))
            with suppress(OSError):  # not every drive has permissions
                shutil.copymode(target, partial)
        yield partial
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        raise InputError(
            "cannot-write",
            "{file} could not be written ({reason}). If it is open in another program, close it "
            "there, or choose another folder.",
            file=path,
            reason=error.strerror,
        ) from None
    finally:
        # This one if it failed, and any that a killed program left with people's data in it.
        with suppress(OSError):
            for leftover in target.parent.glob(f"{glob.escape(start)}{'?' * 8}.partial"):
                leftover.unlink()


def spare_inputs(target: Path | None, inputs: Iterable[str | Path | None]) -> None:
    """Refuse to write over any of these, under whatever name or link it is reached."""
    for each in filter(None, inputs):
        with suppress(OSError):  # one of them does not exist
            if target and target.samefile(each):
                raise InputError(
                    "same-file",
                    "{file} is an input of this study, and would be overwritten. Choose another "
                    "name.",
                    file=target.name,
                )


def write_whole(path: Path, content: bytes) -> None:
    with whole_file(path) as partial:
        partial.write_bytes(content)


def pick_format(path: Path, formats: Collection[str]) -> str:
    """The format that the file's suffix asks for."""
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in formats:
        raise InputError(
            "bad-suffix",
            "The name {file} must end in one of {suffixes}.",
            file=path.name,
            suffixes=", ".join(f".{each}" for each in formats),
        )
    return suffix
