"""A table as plain data that JSON can hold, and back, with nothing lost."""

from dataclasses import replace
from typing import Any, get_args

import numpy as np

from treestrap.core.messages import InputError, Message
from treestrap.core.text import in_english, tr
from treestrap.data.choices import Choices
from treestrap.data.columns.cells import Cells
from treestrap.data.columns.column import Column
from treestrap.data.columns.notation import Notation
from treestrap.data.readers.read import PASTED
from treestrap.data.table import Joined, Repeats, Table

# Tables without a file are named in the reader's language.
_OUR_NAMES = {in_english(name): name for name in (PASTED, tr("Population size"))}


def table_to_data(table: Table) -> dict[str, Any]:
    """For a table as it was read, before any step."""
    return {
        "name": in_english(table.name),
        "lines": table.lines.tolist(),
        "columns": [_column_to_data(column) for column in table.columns.values()],
        "messages": [message.saved() for message in table.messages],
        "understood": table.understood.model_dump(mode="json", exclude_defaults=True),
        "sheets": list(table.sheets),
        "links": None if table.links is None else table_to_data(table.links),
        "joins": [vars(join) | {"table": table_to_data(join.table)} for join in table.joins],
    }


def table_from_data(data: Any) -> Table:
    try:
        lines = np.array(data["lines"], np.intp).reshape(-1)
        columns = [_column_from_data(column, lines) for column in data["columns"]]
        table = Table(
            _OUR_NAMES.get(data["name"], str(data["name"])),
            {column.name: column for column in columns},
            lines,
            tuple(map(Message.restored, data["messages"])),
            Choices(**data["understood"]),
            tuple(map(str, data["sheets"])),
            None if data["links"] is None else table_from_data(data["links"]),
        )
        joins = tuple(_join_from_data(join, table) for join in data.get("joins", ()))
        return replace(table, joins=joins)
    except (LookupError, TypeError, ValueError, OverflowError):
        raise InputError("damaged-table", "The saved table is damaged.") from None


def _join_from_data(data: Any, table: Table) -> Joined:
    other, names = table_from_data(data["table"]), dict(data["names"])
    is_whole = table.columns.keys() >= {data["own_key"], *names.values()}
    is_whole &= other.columns.keys() >= {data["their_key"], *names}
    if not is_whole or data["repeats"] not in (None, *get_args(Repeats)):
        raise ValueError
    keys = (data["own_key"], data["their_key"])
    lines = (int(data["last_line"]), int(data.get("first_line", 1)))
    return Joined(other, *keys, data["repeats"], names, *lines)


def _column_to_data(column: Column) -> dict[str, Any]:
    notation = column.notation.model_dump(mode="json", exclude_defaults=True)
    about = {"name": column.name, "notation": notation}
    if isinstance(column.data, np.ndarray) and column.data.dtype.kind == "f":
        numbers = column.data.astype(object)
        numbers[~np.isfinite(column.data)] = None
        return about | {"numbers": numbers.tolist()}
    cells = column.written
    return about | {"texts": cells.texts[:-1].tolist(), "index": cells.index.tolist()}


def _column_from_data(data: Any, lines: Any) -> Column:
    name, notation = str(data["name"]), Notation(**data["notation"])
    if "numbers" in data:
        return Column(name, np.array(data["numbers"], float).reshape(len(lines)), notation, lines)
    texts = np.array([*map(str, data["texts"]), ""], object)
    index = np.array(data["index"], np.intp).reshape(len(lines))
    if index.min() < -1 or index.max() >= len(texts):
        raise ValueError
    return Column(name, Cells(index, texts), notation, lines)
