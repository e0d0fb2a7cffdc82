"""A two-way table, with a test of association."""

from collections.abc import Iterator
from typing import Annotated

from treestrap.analyses.base import Result
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.grid import Line, groups_as_columns
from treestrap.analyses.shared.options import Category
from treestrap.analyses.shared.wording import plain, share_or_mean
from treestrap.core.messages import InputError, note
from treestrap.core.options import Option
from treestrap.core.sheet import Sheet
from treestrap.core.text import column_words, joined, p_text, tr
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.association import RaoScott
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.catalogue.references import Reference
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.moments import Shares
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.subject import Factor

_MOST_CELLS = 200
_GROUPS = Option(
    tr("In each group of"),
    "column",
    "category",
    tr("Gives the shares separately for each answer in this column."),
)
_BY_COLUMN = note("column-shares", "The shares in each column add up to 100%.")
_RAO_SCOTT = Reference(
    "Rao and Scott 1984",
    "Rao JNK, Scott AJ (1984). On chi-squared tests for multiway contingency tables with cell "
    "proportions estimated from survey data. Annals of Statistics 12(1), 46–60.",
)


class TwoWay(Bootstrapped):
    statistic = "two-way"
    label = tr("Two-way table")
    question = tr("Do two answers go together?")
    explanation = tr("The shares of each answer in each group, with a test of association.")
    topic = "tables"
    search_words = tr("crosstab, chi-square, contingency table, association")
    traits = ("smooth", "describes", "share")

    of: Category = None
    by: Annotated[str | None, _GROUPS] = None

    def make(self, sample: Sample) -> Statistic:
        return Shares(sample)

    def planned(self, survey: Survey) -> Plan:
        if self.of == self.by:
            raise InputError("same-column", "Choose two different columns for a two-way table.")
        if survey.column(str(self.of)).options:
            raise InputError(
                "overlapping-answers",
                "“{column}” is multiple choice, so its answers overlap. Ask for the proportion of "
                "one "
                "of them in each group.",
                column=self.of,
            )
        part = self.estimator(survey)
        if (cells := len(part.estimates)) > _MOST_CELLS:
            raise InputError(
                "too-many-cells",
                "The table would have {cells} cells, and at most {most} can be tested. Merge "
                "answers.",
                cells=cells,
                most=_MOST_CELLS,
            )
        return Plan([part], conclude=RaoScott(part).conclude)

    def noun(self, row: Row) -> str:
        return share_or_mean(row)

    def sentence(self, result: Result, index: int) -> str:
        return joined(" ", [self._tested(result), super().sentence(result, index)])

    def overview(self, result: Result) -> str:
        spread = super().overview(result)
        return spread and joined(" ", [self._tested(result), spread])

    def _tested(self, result: Result) -> str:
        if (p_value := result.rows[0].p_value) is None:
            return ""
        values = {"first": plain(str(self.of)), "second": plain(str(self.by)), "p": p_text(p_value)}
        if p_value < 1 - self.confidence:
            return tr("The data show that {first} and {second} go together ({p}).", **values)
        return tr("The data cannot tell whether {first} and {second} go together ({p}).", **values)

    def sheet(self, result: Result) -> Sheet:
        if self.beside != "none":  # a second interval needs the long table
            return super().sheet(result)
        answers: dict[Factor, dict[tuple[Factor, ...], int]] = {}
        for at, row in enumerate(result.rows):
            assert row.about.outcome
            answers.setdefault(row.about.outcome, {})[row.about.groups] = at
        lines = [Line(outcome.answer, rows) for outcome, rows in answers.items()]
        return groups_as_columns(result, column_words(str(self.of)), lines, [_BY_COLUMN])

    def methods_text(self, result: Result) -> Iterator[str]:
        yield from super().methods_text(result)
        if result.rows[0].p_value is not None:
            yield tr(
                "Association was tested with a second-order correction ({source}).",
                source=_RAO_SCOTT.cited,
            )
