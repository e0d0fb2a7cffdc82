"""Cells as they are written. Each distinct text is kept, and later interpreted, only once."""

import re
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray

from treestrap.core.arrays import Bools, Ints, Texts

Array = NDArray[Any] | ExtensionArray

_SPACES = " \0\t\r\n\x1a\xa0\u2009\u200b\u200e\u200f\u202f\u3000\ufeff"
_GUARDED = re.compile(r'="([^"]*)"')
_ROUND_NUMBER = re.compile(r"\d([.]\d\d?)?e\+0[5-9]")  # R writes 100000 as 1e+05
_POINT_ZERO = re.compile(r"(-?\d+)[.,]0+")


def written(value: object, decimal: str = ".") -> str:
    """Any value as text, with no digit lost."""
    if isinstance(value, float | np.floating):
        return "" if value != value else str(value).removesuffix(".0").replace(".", decimal)
    if value is None or value is pd.NA or value is pd.NaT:
        return ""
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value)


def trimmed(text: str) -> str:
    """Without spaces at its ends, invisible ones too, or the ="…" that keeps zeros in Excel."""
    text = text.strip(_SPACES)
    return found[1] if "=" in text and (found := _GUARDED.fullmatch(text)) else text


def as_key(text: str) -> str:
    """Without stray spaces, or the .0 that statistics programs add in a column that has blanks."""
    key = trimmed(text)
    if key.endswith((".0", ",0", ".00", ",00")) and (found := _POINT_ZERO.fullmatch(key)):
        return found[1]
    return f"{float(key):.0f}" if "e+" in key and _ROUND_NUMBER.fullmatch(key) else key


@dataclass(frozen=True, eq=False)
class Cells:
    index: NDArray[np.integer[Any]]  # each row's position in `texts`
    texts: Texts  # the last is always "", so that the position -1 is an empty cell

    def __len__(self) -> int:
        return len(self.index)

    def __getitem__(self, row: int) -> str:
        return str(self.texts[self.index[row]])

    @classmethod
    def of(cls, values: Array) -> Self:
        if isinstance(values, pd.Categorical):
            index, distinct = values.codes, values.categories
        else:
            index, distinct = pd.factorize(values)  # type: ignore[assignment, arg-type]
        texts = np.asarray(distinct, object)
        if pd.api.types.infer_dtype(texts) != "string":
            texts = np.array(list(map(written, distinct)), object)
        return cls(index, np.append(texts, np.array([""], object)))

    @classmethod
    def joined(cls, parts: list["Cells"]) -> Self:
        """One below another."""
        numbers, texts = pd.factorize(np.concatenate([part.texts for part in parts]))
        ends = np.cumsum([len(part.texts) for part in parts])
        own = np.split(numbers.astype(np.int32), ends[:-1])
        index = np.concatenate([each[part.index] for each, part in zip(own, parts, strict=True)])
        return cls(index, np.append(texts, np.array([""], object)))

    @cached_property
    def keys(self) -> Texts:
        """The texts as IDs and coupons are compared."""
        return np.array(list(map(as_key, self.texts)), object)

    def counts(self) -> Ints:
        """How many rows hold each text."""
        return np.roll(np.bincount(self.index.astype(np.intp) + 1, minlength=len(self.texts)), -1)

    def take(self, rows: Ints) -> "Cells":
        return Cells(np.where(rows < 0, -1, self.index[rows]), self.texts)

    def changed(self, rows: Ints, values: Texts) -> "Cells":
        index = self.index.astype(np.intp)
        index[rows] = len(self.texts) + np.arange(len(rows))
        renumbered, texts = pd.factorize(np.concatenate([self.texts, values]))
        index[index < 0] = len(self.texts) - 1
        return Cells(renumbered[index], np.append(texts, np.array([""], object)))


Data = Array | Cells  # numbers stay numbers where the source had no text


def are_blank(data: Data) -> Bools:
    """For a column as a reader gives it: texts, or numbers with NaN for nothing."""
    if isinstance(data, Cells):
        return np.take(data.keys == "", data.index)
    blank: Bools = np.isnan(data)
    return blank
