"""What every analysis provides, and what it gives."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, ClassVar, Literal

import pandas as pd

from treestrap.core.figure import Figure
from treestrap.core.messages import Message
from treestrap.core.options import Option
from treestrap.core.sheet import Sheet
from treestrap.core.version import __version__
from treestrap.core.work import Work
from treestrap.data.columns.answer_words import is_no_answer, is_yes
from treestrap.data.formulas.spelling import reads_any
from treestrap.data.survey import RECRUITER, Survey
from treestrap.data.table import find_name
from treestrap.methods.bootstrap.row import ROW_FIELDS, Estimates, Row
from treestrap.methods.request import Scope
from treestrap.methods.subject import Subject

# The groups of Ask a question, in its order.
Topic = Literal[
    "tables", "describe", "spread", "compare", "relate", "model", "measure", "size", "check"
]
_NAME_COLUMNS = ("column", "columns", "between", "against")


@dataclass(frozen=True)
class Chart:
    """A figure that is on offer, and not yet made."""

    label: str
    explanation: str
    make: Callable[[], Figure]


@dataclass(frozen=True)
class Preset:
    """Another way in to an analysis, with a card of its own in the window."""

    question: str
    explanation: str
    needs: tuple[str, ...]
    change: Callable[[Any], "Analysis"]  # made to the analysis as it would start otherwise


class Analysis(Scope):
    """What to find out. It holds names, never data.

    A field that is annotated with an Option becomes a control of the window's form, an option of
    the command line and a keyword in Python.
    """

    statistic: ClassVar[str]  # its name in scripts and projects
    label: ClassVar[str]
    question: ClassVar[str]
    explanation: ClassVar[str]  # one sentence for someone who is not a statistician
    topic: ClassVar[Topic] = "describe"
    search_words: ClassVar[str] = ""  # what else users call it: one tr("a, b, c")
    needs: ClassVar[tuple[str, ...]] = ()  # facts that must hold; see bootstrap.choices
    presets: ClassVar[tuple[Preset, ...]] = ()
    kept_replicates: ClassVar[int] = 0  # how many its figures draw, and so a project keeps

    @classmethod
    def inputs(cls) -> dict[str, Option]:
        return dict(_options_of(cls))

    def get(self, field: str) -> Any:
        """An option's value, or None if this analysis has no such option."""
        return getattr(self, field) if field in type(self).model_fields else None

    def names_in(self, option: Option) -> tuple[str, ...]:
        """The columns that an option holds, with interactions still as they are written."""
        value = getattr(self, option.field)
        if not value or option.kind not in _NAME_COLUMNS:
            return ()
        if isinstance(value, str):
            return (value,)
        return tuple(value[:1] if option.kind in ("between", "against") else value)

    def columns(self, survey: Survey) -> list[str]:
        names = (name for option in self.inputs().values() for name in self.names_in(option))
        return [part for name in names for part in survey.predictor_parts(name)]

    def conditions(self) -> list[str]:
        """The formulas of its denominators."""
        return [self.among] if self.among else []

    def picks_by(self, names: Collection[str]) -> bool:
        """Whether a denominator reads one of these columns."""
        return any(reads_any(condition, names) for condition in self.conditions())

    def uses_any(self, names: Collection[str]) -> bool:
        """Whether an option or a denominator names one of these columns."""
        given = (name for option in self.inputs().values() for name in self.names_in(option))
        own = (find_name(name.replace(RECRUITER, ""), names) for name in given)
        return any(own) or self.picks_by(names)

    def saved(self) -> dict[str, Any]:
        return {"statistic": self.statistic} | self.model_dump(mode="json")

    @abstractmethod
    def analysing(self, survey: Survey, earlier: "Result | None" = None) -> "Work[Result]":
        """An `earlier` result on the same survey may save work."""

    @abstractmethod
    def subjects(self, survey: Survey) -> list[Subject]:
        """What its rows will be about, found as quickly as can be."""

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def sentence(self, result: "Result", index: int) -> str:
        """One row in plain words."""

    @abstractmethod
    def sheet(self, result: "Result") -> Sheet: ...

    @abstractmethod
    def charts(self, result: "Result", survey: Survey | None, index: int) -> dict[str, Chart]:
        """Best first, for the row at `index`. Without a survey, no one's own values are drawn."""

    def overview(self, result: "Result") -> str:
        """The whole result in plain words, where the sentence of one row would not answer."""
        return ""

    def headline(self, rows: Sequence[Row]) -> int:
        """The row that answers the question: the comparison, the first predictor, or the yes."""
        if rows and rows[-1].about.role == "comparison":
            return len(rows) - 1
        if rows and rows[0].scale == "share":
            own = (at for at, row in enumerate(rows) if row.of == rows[0].of)
            return min(own, key=lambda at: _dullness(rows[at].about))
        return int(len(rows) > 1 and rows[0].about.role == "intercept")

    def decision(self, result: "Result", index: int) -> str:
        """Where a row lies against the target."""
        return ""

    def method_line(self, result: "Result") -> str:
        """How the result was made, in brief."""
        return ""

    def methods_text(self, result: "Result") -> Iterator[str]:
        """Sentences for a report's methods. What they cite is listed in its references."""
        yield from ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Result(Estimates):
    """What an analysis gives.

    Attributes
    ----------
    rows : tuple of Row
        Each has an `estimate`, its limits `low` and `high`, and what it is `about`.
    table : pandas.DataFrame
        The same rows.
    messages : tuple of Message
        Notes and warnings, each with its `text`.
    replicates : numpy.ndarray
        A column for each row, and a line for each resample.
    """

    analysis: Analysis
    version: str = __version__  # of the Treestrap that computed it

    @property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame([row.as_dict() for row in self.rows], columns=ROW_FIELDS)

    @property
    def is_complete(self) -> bool:
        return self.drawn.count == (self.analysis.get("replicates") or 0)

    @cached_property
    def headline(self) -> int:
        return self.analysis.headline(self.rows)

    @cached_property
    def sheet(self) -> Sheet:
        return self.analysis.sheet(self)

    def as_json(self) -> dict[str, Any]:
        return {
            "rows": [row.as_dict() for row in self.rows],
            "messages": [message.as_json() for message in self.messages],
        }


@cache
def _options_of(kind: type[Analysis]) -> dict[str, Option]:
    return {
        name: replace(option, field=name)
        for name, spec in kind.model_fields.items()
        for option in spec.metadata
        if isinstance(option, Option)
    }


def _dullness(about: Subject) -> tuple[bool, bool]:
    level = (about.outcome and about.outcome.level) or ""
    return not is_yes(level), is_no_answer(level)


Outcomes = Mapping[Analysis, Result | Message]  # a message says why there is no result
