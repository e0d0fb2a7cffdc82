"""A two-way table, with a test of association."""

from collections.abc import Iterator
from typing import Annotated

from treestrap.analyses.base import Result
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.options import Category
from treestrap.analyses.shared.wording import plain, share_or_mean
from treestrap.core.messages import InputError
from treestrap.core.options import Option
from treestrap.core.text import joined, p_text, tr
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.association import RaoScott
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.catalogue.references import Reference
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.moments import Shares
from treestrap.methods.statistics.sample import Sample

_MOST_CELLS = 200
_GROUPS = Option(
    tr("In each group of"),
    "column",
    "category",
    tr("Gives the shares separately for each answer in this column."),
)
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
    topic = "relate"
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
        said, p_value = super().sentence(result, index), result.rows[index].p_value
        if p_value is None:
            return said
        values = {"first": plain(str(self.of)), "second": plain(str(self.by)), "p": p_text(p_value)}
        test = tr("The data cannot tell whether {first} and {second} go together ({p}).", **values)
        if p_value < 1 - self.confidence:
            test = tr("The data show that {first} and {second} go together ({p}).", **values)
        return joined(" ", [test, said])

    def methods_text(self, result: Result) -> Iterator[str]:
        yield from super().methods_text(result)
        if result.rows[0].p_value is not None:
            yield tr(
                "Association was tested with a second-order correction ({source}).",
                source=_RAO_SCOTT.cited,
            )
