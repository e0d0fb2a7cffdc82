"""Numbers in text boxes. A point or a comma marks the decimals, in any language."""

import re

from treestrap.core.messages import InputError
from treestrap.core.text import Style, numeral
from treestrap.data.columns.column import Column


def as_typed(value: float) -> str:
    return str(numeral(value, ".14g"))


def typed_number(text: str) -> float:
    """Raises ValueError, also for 1,250 in English or 1.250 in French: it could be either."""
    digits = "".join(text.split()).replace("−", "-")
    grouped = re.fullmatch(r"[-+]?[1-9]\d{0,2}([.,])\d{3}", digits)
    if grouped and grouped[1] != Style().decimal:
        raise ValueError(text)
    return float(digits.replace(",", "."))


def for_column(text: str, column: Column) -> str:
    """A value for a column is read as its cells are, so 1,250 may not mean what its writer does."""
    text = text.strip()
    has_three_decimals = Style().decimal == "," and re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text)
    if (
        column.kind == "number"
        and has_three_decimals
        and column.number_of(text) != typed_number(text)
    ):
        raise InputError(
            "two-readings",
            "“{typed}” could be read in two ways. Type {small} or {large}.",
            typed=text,
            small=text.replace(",", "."),
            large=text.replace(",", ""),
        )
    return text
