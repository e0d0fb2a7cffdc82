"""The rows of a result. Plain data, ready to save."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal

from treestrap.core.arrays import Floats
from treestrap.core.messages import Message
from treestrap.core.spec import Words
from treestrap.core.text import few, in_quotes, tr
from treestrap.data.design import Sampling
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.replicates import Replicates
from treestrap.methods.statistics.base import Batch, Scale
from treestrap.methods.subject import Subject


@dataclass(frozen=True, kw_only=True)
class Row:
    """None stands for what cannot be computed or does not apply."""

    about: Subject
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
    weights: str = "none"
    resample: str | None = None
    interval: str | None = None
    blocks: int | None = None  # how many trees, clusters or blocks hold the n people
    effective_blocks: float | None = None
    valid_replicates: int = 0
    low_error: float | None = None  # the Monte Carlo standard error of each limit
    high_error: float | None = None
    verdict: Literal["below", "above", "unclear"] | None = None  # the interval against the target
    share_below: float | None = None  # of the replicates, against the target
    share_above: float | None = None
    beside_low: float | None = None  # a published bootstrap's limits, to compare with
    beside_high: float | None = None
    adjusted: bool | None = None  # of a risk factor: whether the others are held fixed
    p_any_difference: float | None = None  # of a trend's test: that the rounds differ in any way
    at: float | None = None  # where the rows trace a curve: this one's x
    by: str | None = None  # the column whose values make the groups
    scale: Scale = "number"
    model: str | None = None  # of a population's size: a code for what gave it
    aic: float | None = None  # how a log-linear model fits
    bic: float | None = None
    deviance: float | None = None
    df: int | None = None
    trust: float | None = None  # the confidence that a consensus has in the row
    density: tuple[tuple[float, float], ...] | None = None  # a prior or posterior, to draw

    @property
    def term(self) -> str:
        return self.about.term

    @property
    def group(self) -> str | None:
        return self.about.group

    @property
    def of(self) -> str | None:
        return self.about.outcome.column if self.about.outcome else None

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ROW_FIELDS}


_LAST = ["by", "scale", "of", "beside_low", "beside_high"]  # scripts may count the columns
_LAST += ["adjusted", "p_any_difference", "model", "aic", "bic", "deviance", "df", "trust"]
_NUMBERS = [spec.name for spec in fields(Row) if spec.name not in ("about", "density", *_LAST)]
ROW_FIELDS = ["term", "group", *_NUMBERS, *_LAST]


def about_rows(message: Message, rows: Sequence[Row], about: Sequence[int]) -> Message:
    """The message, said of the rows at these positions. They fill its place {term}."""
    message = replace(message, about=tuple(about))
    if not about or "{term}" not in message.template:
        return message
    named = (rows[at] for at in about)
    return message.with_values(term=few(map(_name, named), most=3))


def _name(row: Row) -> str:
    if row.group:
        return tr("“{term}” ({group})", term=row.term, group=row.group)
    return in_quotes(row.term)


@dataclass(frozen=True)
class Basis:
    """Whom a result counts, and under which design."""

    sampling: Sampling = field(default_factory=Sampling)
    counts: str | None = None
    filters: tuple[Words, ...] = ()
    answers: dict[str, tuple[str, ...]] = field(default_factory=dict)  # counted, for each outcome
    sections: dict[str, str] = field(default_factory=dict)  # each outcome's heading in the form
    skipped: tuple[str, ...] = ()  # the outcomes that the form put to only some people
    rounds: tuple[str, ...] = ()  # of a trend, in their order; an indicator may lack some
    noun: Words = ""  # what the rows are called, if they are not people


@dataclass(frozen=True, eq=False)
class Finished:
    """All that was worked out for one part. It does not depend on the other parts."""

    replicates: Batch
    rows: list[tuple[Row, list[Message]]]  # each with what is to be said of it


@dataclass(frozen=True, eq=False, kw_only=True)
class Estimates:
    rows: tuple[Row, ...]
    messages: tuple[Message, ...] = ()
    drawn: Replicates = field(default_factory=Replicates)
    basis: Basis = field(default_factory=Basis)
    # Kept by a table, so that changing one indicator does not run the others again.
    finished: Mapping[Estimator, Finished] = field(default_factory=dict, repr=False)

    @property
    def replicates(self) -> Floats:
        """Replicates × rows; NaN where a resample gave no value."""
        return self.drawn.values
