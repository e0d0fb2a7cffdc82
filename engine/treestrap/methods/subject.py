"""What a row of a result is about, as data. Its labels are made from this, and never read."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

from treestrap.core.spec import Words
from treestrap.core.text import answer_words, column_words, joined, tr
from treestrap.methods.request import ComparedAs

Role = Literal["estimate", "comparison", "intercept", "effect", "test"]


@dataclass(frozen=True)
class Factor:
    """A column, or one of its levels, which may be set against another."""

    column: str
    level: str | None = None
    reference: str | None = None

    @property
    def answer(self) -> str:
        """The level as a reader is shown it."""
        return answer_words(self.column, self.level or "")

    @property
    def reference_answer(self) -> str:
        return answer_words(self.column, self.reference or "")

    @property
    def label(self) -> str:
        column = column_words(self.column)
        if self.level is None:
            return column
        if self.reference is None:
            return tr("{column} = {level}", column=column, level=self.answer)
        return tr(
            "{column} = {level} (vs {reference})",
            column=column,
            level=self.answer,
            reference=self.reference_answer,
        )


@dataclass(frozen=True)
class Footing:
    """Whom a row rests on, beyond its groups. A row without one is withheld from reports."""

    summed: tuple[str, ...] = ()  # the columns whose sums it tells; none for a median or ranks
    predictors: tuple[str, ...] = ()  # of a model, whose terms set groups against each other
    is_outside: bool = False  # it rests on numbers that the user gave, and on no respondent
    # The sample adds these three.
    needs: tuple[str, ...] = ()  # the columns in which everyone counted has a value
    without_seeds: bool = False
    among: tuple[str, ...] = ()  # the conditions that everyone counted meets


@dataclass(frozen=True)
class Subject:
    outcome: Factor | None = None
    name: Words = ""  # where the outcome or the predictors do not name the row
    role: Role = "estimate"
    predictors: tuple[Factor, ...] = ()  # of an effect; several make an interaction
    groups: tuple[Factor, ...] = ()  # the subgroup, from the outside in
    # Of a comparison: the two groups, how they are compared, and how many rows back they stand.
    compared: Factor | None = None
    compare: ComparedAs = "difference"
    sides: tuple[int, int] | None = None
    part: Words = ""  # which of the result's tables the row is in, if it has several
    footing: Footing | None = None
    among: tuple[str, ...] = ()  # the conditions of its denominator
    measure: str = ""  # which one it is, where a statistic has several

    def within(self, among: tuple[str, ...]) -> Self:
        footing = self.footing and replace(self.footing, among=among)
        return replace(self, among=among, footing=footing)

    @cached_property
    def term(self) -> str:
        if self.name:
            return self.name
        if self.role == "intercept":
            return tr("(Intercept)")
        if self.predictors:
            return joined(" × ", (each.label for each in self.predictors))
        return self.outcome.label if self.outcome else ""

    @cached_property
    def group(self) -> str | None:
        levels = (each.answer for each in self.groups)
        return joined(": ", [self.part, *levels, self.comparison]) or None

    @property
    def comparison(self) -> str:
        if not self.compared:
            return ""
        a, b = self.compared.answer, self.compared.reference_answer
        if self.compare == "odds-ratio":
            return tr("odds in {a} ÷ odds in {b}", a=a, b=b)
        if self.compare == "lift":
            return tr("lift of {a} over {b}", a=a, b=b)
        if self.compare == "standardised":
            return tr("{a} − {b} (Hedges’ g)", a=a, b=b)
        return joined(" − " if self.compare == "difference" else " ÷ ", [a, b])


def summing(column: str, *others: str, name: str = "", level: str | None = None) -> Subject:
    """For a row that is a formula of these columns' sums, such as a mean."""
    return Subject(Factor(column, level), name, footing=Footing((column, *others)))


def ranking(column: str, name: str = "", level: str | None = None) -> Subject:
    """For a row from which no sum can be worked out, such as a median."""
    return Subject(Factor(column, level), name, footing=Footing())
