"""Write a file whole or not at all."""

import os
import secrets
from collections.abc import Collection
from pathlib import Path

from treestrap.messages import InputError


def write_whole(path: Path, content: bytes) -> None:
    # Beside the target, so that the rename is atomic and the data go nowhere else.
    partial = path.with_name(f".{secrets.token_hex(4)}.partial")
    try:
        try:
            with partial.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            "cannot-write",
            "{file} could not be written ({reason}). If it is open in another program, close it "
            "there, or choose another folder.",
            file=path,
            reason=error.strerror,
        ) from None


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
