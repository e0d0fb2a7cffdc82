"""Give the numbers in the engine's sentences a decimal comma."""

import re

from treestrap.data.survey import Survey

# A number as the engine writes it. Version numbers and dotted dates do not match.
_NUMBER = r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?(?!\.?\d)"
_TO_COMMA = str.maketrans({".": ",", ",": "\N{NO-BREAK SPACE}"})


class DecimalComma:
    """The user's own names, IDs and coupon codes, such as v1.5 or 1.2, stay as written."""

    def __init__(self, survey: Survey) -> None:
        columns, identifiers = survey.table.columns, survey.design.identifiers
        levels = (column.levels for column in columns.values() if column.kind == "category")
        names = set(columns).union([survey.table.name], *levels)
        names = {name for name in names if re.search(r"\d[.,]\d", name)}
        codes = (columns[name].cells for name in identifiers if name in columns)
        self._whole = names | {cell for cells in codes for cell in cells if "." in cell}
        worded = [name for name in names if not re.fullmatch(_NUMBER, name)]
        kept = "|".join(map(re.escape, sorted(worded, key=len, reverse=True))) or "(?!)"
        self._numbers = re.compile(f"(?P<name>{kept})|{_NUMBER}")

    def __call__(self, text: str) -> str:
        if text in self._whole:
            return text
        return self._numbers.sub(lambda found: found["name"] or found[0].translate(_TO_COMMA), text)
