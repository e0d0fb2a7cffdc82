"""What an analysis gives: rows, messages and replicates. Plain data, ready to save."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal

import numpy as np
import pandas as pd

from treestrap import __version__
from treestrap.core.arrays import Floats
from treestrap.core.messages import Message, few
from treestrap.methods.request import Analysis, Sampling
from treestrap.methods.statistics.base import Scale


@dataclass(frozen=True, kw_only=True)
class Row:
    """None stands for what cannot be computed or does not apply."""

    term: str
    group: str | None = None
    estimate: float | None = None
    se: float | None = None
    bias: float | None = None
    low: float | None = None
    high: float | None = None
    ratio: float | None = None  # of a coefficient: the odds ratio or the rate ratio
    ratio_low: float | None = None
    ratio_high: float | None = None
    n: int
    count: int | None = None  # of a proportion: how many of the n gave the answer
    fewest: int | None = None  # the smallest group that it rests on, if that is not all n
    p_value: float | None = None
    design_effect: float | None = None
    weights: str
    resample: str
    interval: str
    blocks: int | None = None  # how many trees, clusters or blocks hold the n people
    effective_blocks: float | None = None
    valid_replicates: int = 0
    low_error: float | None = None  # the Monte Carlo standard error of each limit
    high_error: float | None = None
    verdict: Literal["below", "above", "unclear"] | None = None  # the interval against the target
    share_below: float | None = None  # of the replicates, against the target
    share_above: float | None = None
    at: float | None = None  # where the rows trace a curve: this one's x
    of: str | None = None  # the outcome's column
    by: str | None = None  # the column whose values make the groups
    scale: Scale = "number"


ROW_FIELDS = [spec.name for spec in fields(Row)]


def about_rows(message: Message, rows: Sequence[Row], about: Sequence[int]) -> Message:
    """The message, said of the rows at these positions. They fill its place {term}."""
    message = replace(message, about=tuple(about))
    if not about or "{term}" not in message.template:
        return message
    named = (rows[at] for at in about)
    names = (f"“{row.term}” ({row.group})" if row.group else f"“{row.term}”" for row in named)
    return replace(message, values=message.values | {"term": few(names, most=3)})


@dataclass(frozen=True)
class Basis:
    """Whom a result counts, and under which design."""

    sampling: Sampling = field(default_factory=Sampling)
    counts: str | None = None
    filters: tuple[str, ...] = ()
    answers: dict[str, tuple[str, ...]] = field(default_factory=dict)  # counted, for each outcome


@dataclass(frozen=True, eq=False)
class Result:
    analysis: Analysis
    rows: tuple[Row, ...]
    messages: tuple[Message, ...]
    replicates: Floats  # replicates × rows; NaN where a resample gave no value
    extras: dict[str, Floats] = field(default_factory=dict)  # of the same shape
    version: str = __version__  # of the Treestrap that computed it
    basis: Basis = field(default_factory=Basis)

    @property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame([vars(row) for row in self.rows], columns=ROW_FIELDS)

    @property
    def is_complete(self) -> bool:
        return len(self.replicates) == self.analysis.replicates

    @property
    def headline(self) -> int:
        """The row that answers the question: the comparison, or the first predictor."""
        if self.analysis.between:
            return len(self.rows) - 1
        return int(len(self.rows) > 1 and self.rows[0].term == "(Intercept)")

    def finite_replicates(self, row: int) -> Floats:
        values = self.replicates[:, row]
        return values[np.isfinite(values)]

    def as_json(self) -> dict[str, Any]:
        return {
            "rows": [dict(vars(row)) for row in self.rows],
            "messages": [message.as_json() for message in self.messages],
        }
