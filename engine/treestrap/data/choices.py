"""How to read a file."""

import codecs

from pydantic import Field, field_validator

from treestrap.core.spec import Spec
from treestrap.data.columns.dates import DateOrder
from treestrap.data.columns.numerals import Mark

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "bar": "|", "space": " "}


class Choices(Spec):
    """None leaves a choice to be worked out from the file."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = Field(default=None, min_length=1, max_length=1)
    decimal: Mark | None = None
    header_row: int | None = Field(default=None, ge=0)  # 0: the columns have no names
    date_order: DateOrder | None = None

    @field_validator("separator", mode="before")
    @classmethod
    def _by_name(cls, separator: object) -> object:
        if isinstance(separator, str) and (not separator.isascii() or separator in '"\r\n'):
            raise ValueError("Use a comma, semicolon, tab, bar or space")
        return SEPARATORS.get(separator, separator) if isinstance(separator, str) else separator

    @field_validator("encoding")
    @classmethod
    def _is_known(cls, encoding: str | None) -> str | None:
        if encoding is None:
            return None
        try:
            "a".encode(encoding)
        except LookupError:
            raise ValueError("Use a name such as utf-8 or windows-1251") from None
        return codecs.lookup(encoding).name
