"""Read a file, or take a DataFrame, as a table."""

from collections.abc import Generator
from pathlib import Path

import numpy as np
import pandas as pd

from treestrap.data.choices import Choices
from treestrap.data.column import Column
from treestrap.data.table import Table
from treestrap.messages import InputError
from treestrap.work import Progress


class Source(Choices):
    """A file and the user's choices for reading it."""

    path: str  # "" for a table that was pasted or given as a DataFrame
    links: "Source | None" = None  # a second file that holds the links


def reading(source: Source) -> Generator[Progress, None, Table]:
    path = Path(source.path)
    yield Progress(0, 1)
    try:
        # Every cell is text, or pandas would turn the coupon 0012 into 12.
        frame = pd.read_csv(path, dtype=object, na_filter=False, encoding="utf-8-sig")
    except (OSError, ValueError) as error:
        raise InputError(
            "unreadable", "{file} cannot be read: {reason}", file=path.name, reason=error
        ) from None
    return from_frame(frame, path.name)


def from_frame(frame: pd.DataFrame, name: str = "The table") -> Table:
    if frame.empty:
        raise InputError("empty", "{file} has no rows of data.", file=name)
    columns = [_column(str(title), cells) for title, cells in frame.items()]
    return Table(name, {column.name: column for column in columns}, np.arange(len(frame)) + 2)


def _column(name: str, cells: pd.Series) -> Column:
    if cells.dtype.kind in "fiu":
        return Column(name, cells.to_numpy(float, na_value=np.nan))
    return Column(name, cells.astype(str).to_numpy(object, na_value=""))
