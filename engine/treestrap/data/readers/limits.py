"""The largest table that is read, and the refusals that readers share."""

from treestrap.core.messages import InputError

MOST_ROWS = 5_000_000
MOST_COLUMNS = 5_000
MOST_BYTES = 2**30  # once unpacked


def check_size(file: str, rows: int = 0, columns: int = 0, size: int = 0) -> None:
    if rows > MOST_ROWS:
        raise InputError(
            "too-many-rows",
            "{file} has more than {most} rows, which is the limit.",
            file=file,
            most=MOST_ROWS,
        )
    if columns > MOST_COLUMNS:
        raise InputError(
            "too-many-columns",
            "{file} has {count} columns, and the limit is {most}.",
            file=file,
            count=columns,
            most=MOST_COLUMNS,
        )
    if size > MOST_BYTES:
        raise too_large(file)


def too_large(file: str) -> InputError:
    return InputError(
        "too-large", "{file} holds more than 1 GB once unpacked, which is the limit.", file=file
    )


def empty(file: str) -> InputError:
    return InputError("empty", "{file} has no rows of data.", file=file)


def damaged(file: str, reason: object) -> InputError:
    return InputError(
        "unreadable",
        "{file} is damaged, cut short or not what its name says: {reason}",
        file=file,
        reason=reason,
    )


def locked(file: str) -> InputError:
    return InputError(
        "password-protected",
        "{file} is protected by a password. Save a copy without one, and open that.",
        file=file,
    )


def long_row(file: str, line: object) -> InputError:
    return InputError(
        "long-row",
        "Row {line} of {file} has more cells than the header. A cell that holds the separator "
        "needs quotes around it; or choose another separator or header row.",
        file=file,
        line=str(line),
    )


def open_quote(file: str, line: object) -> InputError:
    return InputError(
        "open-quote",
        "{file} is cut short, or a quotation mark in row {line} is never closed.",
        file=file,
        line=str(line),
    )
