"""IDs and coupons are text. This is how two of them are matched."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from treestrap.core.arrays import Bools, Ints, Texts
from treestrap.data.columns.column import Column
from treestrap.data.columns.meaning import BLANKS

_NOBODY = frozenset({"0", "-1", "-", "–", "—", "none", "seed", *map(str.casefold, BLANKS)})
_NUMBERED_SEED = re.compile(r"seed[\W_]*\d+")
_PADDED = re.compile(r"0+[1-9]\d*")
_LOOKALIKES = str.maketrans("OILАВЕКМНОРСТХІ", "011ABEKMH0PCTX1")
_LONGEST_COMPARED = 40


@dataclass(frozen=True, eq=False)
class Keys:
    texts: Texts
    rounds: Ints  # a key means something only within its round

    @classmethod
    def of(cls, columns: Iterable[Column], rounds: Ints) -> Self:
        """Several columns stand one after another."""
        texts = [_texts(column) for column in columns]
        return cls(np.concatenate(texts), np.tile(rounds, len(texts)))

    def __getitem__(self, which: Bools | Ints) -> "Keys":
        return Keys(self.texts[which], self.rounds[which])

    def index(self, form: Callable[[str], str] | None = None) -> "pd.Index[str]":
        texts = list(map(form, self.texts)) if form else self.texts
        if self.rounds.any():
            texts = [f"{r}\n{t}" if r else t for r, t in zip(self.rounds, texts, strict=True)]
        return pd.Index(texts, dtype=object)

    def find(self, wanted: "Keys") -> Ints:
        """Each key's first position here, or -1. Capitals count only where they tell two apart."""
        index, distinct = self._distinct
        found = np.append(distinct, -1)[index.get_indexer(wanted.index())]
        lost = np.flatnonzero((found < 0) & (wanted.texts != ""))
        texts = set(wanted.texts[lost])
        form: Callable[[str], str] | None = None
        # A spreadsheet drops the zeros of a whole column, never of one cell.
        if len(texts) > 2 and self._is_padded != wanted._is_padded:
            form = _unpadded
        elif any(text.lower() != text.upper() for text in texts):
            form = str.casefold
        if form:
            loose = self[distinct].index(form)
            alone = ~loose.duplicated(keep=False)
            at = loose[alone].get_indexer(wanted[lost].index(form))
            found[lost] = np.append(distinct[alone], -1)[at]
        return found

    @property
    def _is_padded(self) -> bool:
        return any(map(_PADDED.fullmatch, self.texts))

    @cached_property
    def _distinct(self) -> tuple["pd.Index[str]", Ints]:
        index = self.index()
        first = np.flatnonzero(~index.duplicated() & (self.texts != ""))
        return index[first], first

    def mean_nobody(self) -> Bools:
        """Which are blank, or a usual mark for a seed."""
        folded = map(str.casefold, self.texts)
        return np.array(
            [t in _NOBODY or (t[0] == "s" and bool(_NUMBERED_SEED.match(t))) for t in folded], bool
        )


def starts_anew(ids: Column, wide: Ints, narrow: Ints) -> bool:
    """Whether many IDs recur within the `wide` groups, and hardly any within the `narrow` ones."""
    before, after = (
        pd.DataFrame({"id": ids.written.index, "group": group}).duplicated().mean()
        for group in (wide, narrow)
    )
    return bool(before > 0.1 and after < before / 10)


def _unpadded(text: str) -> str:
    return text.lstrip("0") if _PADDED.fullmatch(text) else text.casefold()


def _texts(column: Column) -> Texts:
    keys = column.written.keys
    if column.notation.missing:
        keys = np.where(pd.Index(keys, dtype=object).isin(column.notation.missing), "", keys)
    return np.take(keys, column.written.index)


def near_misses(typed: str, candidates: "pd.Index[str]") -> list[str]:
    """The candidates one keystroke away. A lookalike, as O for 0, beats all the others."""
    if len(typed) > _LONGEST_COMPARED:
        return []
    alphabet = set("".join(candidates[:500])) | set(typed.upper()) | set("0123456789")
    splits = [(typed[:at], typed[at:]) for at in range(len(typed) + 1)]
    forms = {left + right[1:] for left, right in splits}
    forms |= {left + right[1::-1] + right[2:] for left, right in splits}
    forms |= {a + key + b[skip:] for a, b in splits for key in alphabet for skip in (0, 1)}
    forms |= {typed.zfill(width) for width in range(20)}  # a spreadsheet drops leading zeros
    forms |= {typed.lstrip("0"), typed.upper().translate(_LOOKALIKES)}
    near = sorted(form for form in forms - {typed} if form in candidates)
    return [form for form in near if _look(form) == _look(typed)] or near


def _look(text: str) -> str:
    return text.upper().translate(_LOOKALIKES).lstrip("0")
