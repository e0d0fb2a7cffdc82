"""Numbers in text boxes. A point or a comma marks the decimals, in any language."""

import re

from treestrap.core.text import Style, numeral


def as_typed(value: float) -> str:
    return str(numeral(value, ".14g"))


def typed_number(text: str) -> float:
    """Raises ValueError, also for 1,250 in English or 1.250 in French: it could be either."""
    digits = "".join(text.split()).replace("−", "-")
    grouped = re.fullmatch(r"[-+]?[1-9]\d{0,2}([.,])\d{3}", digits)
    if grouped and grouped[1] != Style().decimal:
        raise ValueError(text)
    return float(digits.replace(",", "."))
