"""The parts that sentences about a result are made of."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from treestrap.analyses.shared.numbers import Digits, level, span_text, unit_of
from treestrap.analyses.shared.roles import Role
from treestrap.core.sheet import Number
from treestrap.data.survey import RECRUITER
from treestrap.methods.bootstrap.row import Result, Row
from treestrap.methods.catalogue import QUESTIONS
from treestrap.methods.request import Analysis


@dataclass(frozen=True)
class Facts:
    """One row, with its numbers in words."""

    result: Result
    row: Row
    role: Role

    @property
    def analysis(self) -> Analysis:
        return self.result.analysis

    @property
    def is_headline(self) -> bool:
        return self.row is self.result.rows[self.result.headline]

    @property
    def value(self) -> str:
        return self._worded(Digits(self.result.rows).reading(self.row)[0])

    @property
    def size(self) -> str:
        """The estimate without its sign."""
        return self.value.removeprefix("-") + unit_of(self.row.scale).removeprefix("%")

    @property
    def direction(self) -> str:
        return "lower" if (self.row.estimate or 0) < 0 else "higher"

    @property
    def limits(self) -> str:
        low, high = map(self._worded, Digits(self.result.rows).reading(self.row)[1:])
        return span_text(low, high)

    def interval(self, of: str = "") -> str:
        if not self.limits:
            return "(no interval)"
        return f"({level(self.analysis.confidence)} interval{of} {self.limits})"

    @property
    def subject(self) -> str:
        """What the row estimates, such as "the median of age"."""
        analysis, term = self.analysis, self.row.term
        question, kind = QUESTIONS[analysis.statistic], statistic_name(analysis).lower()
        if self.row.scale in ("share", "share-gap") or analysis.level or "share" in question.gives:
            return f"the share with {answer(term)}"
        if analysis.statistic in ("correlation", "spearman"):
            return f"the {kind} between {plain(analysis.of)} and {plain(analysis.on[0])}"
        if analysis.over:
            return f"the ratio of total {plain(analysis.of)} to total {plain(analysis.over)}"
        return f"the {'mean' if question.composite or analysis.on else kind} of {plain(term)}"

    @property
    def everything(self) -> list[Self]:
        """The facts of every row that has an estimate."""
        return [replace(self, row=row) for row in self.result.rows if row.estimate is not None]

    def _worded(self, value: Number | None) -> str:
        if value is None:
            return ""
        largest = max(abs(each or 0) for each in (self.row.estimate, self.row.low, self.row.high))
        if largest >= 10_000:  # a year has no separator
            return f"{round(value.value, value.decimals):,.{max(value.decimals or 0, 0)}f}"
        return str(value).removesuffix("%" * (self.row.scale == "share-gap"))


Wording = Callable[[Facts], str]


def plain(column: str | None) -> str:
    """A column's name as it stands in a sentence."""
    name = column or ""
    if name.startswith(RECRUITER):
        return f"the recruiter's {plain(name.removeprefix(RECRUITER))}"
    return f"“{name}”" if len(name.split()) > 3 else name  # such as a whole survey question


def statistic_name(analysis: Analysis) -> str:
    if analysis.statistic == "quantile" and analysis.q is not None:
        return f"{level(analysis.q)} quantile"
    return QUESTIONS[analysis.statistic].label


def answer(term: str) -> str:
    """From "hiv = positive" to "“positive” for hiv"."""
    name, _, value = term.partition(" = ")
    return f"“{value}” for {plain(name)}"


def describes(facts: Facts) -> str:
    """The wording of any row that is no comparison and no term of a regression."""
    if facts.row.scale == "share":
        return (
            f"an estimated {facts.value} of people have {answer(facts.row.term)} {facts.interval()}"
        )
    return f"{facts.subject} is {facts.value} {facts.interval()}"


def setting(facts: Facts) -> str:
    """Whom the row describes, as the start of a sentence."""
    if places := subgroups(facts):
        return f"where {' and '.join(places)}, "
    return "overall, " if facts.analysis.breakdowns else ""


def subgroups(facts: Facts) -> list[str]:
    analysis, group = facts.analysis, facts.row.group or ""
    columns = [analysis.by] if analysis.by else []
    if name := next((each for each in analysis.breakdowns if group.startswith(f"{each}: ")), None):
        columns, group = [name], group.removeprefix(f"{name}: ")
    elif analysis.between and facts.role == "comparison":
        group = group.rpartition(": ")[0]
    elif analysis.between:
        columns.append(analysis.between[0])
    values = group.rsplit(": ", max(len(columns) - 1, 0))
    return [f"{plain(name)} is “{value}”" for name, value in zip(columns, values, strict=False)]
