"""The base of analyses that take each column's proportion or mean, whichever suits it."""

from typing import ClassVar

from treestrap.analyses.mean import Mean
from treestrap.analyses.proportion import Proportion
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.wording import Facts, describes, share_or_mean
from treestrap.core.messages import InputError
from treestrap.core.text import tr
from treestrap.data.columns.column import Column
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.request import Trait
from treestrap.methods.statistics.yes import usual_level


class OfShareOrMean(Bootstrapped):
    traits: ClassVar[tuple[Trait, ...]] = ("smooth", "describes", "mean")

    def averages(self, column: Column) -> bool:
        """Unless an answer is chosen. Two numbers are codes, but more may be visits or a score."""
        return column.kind == "number" and not (column.has_categories and len(column.levels) <= 2)

    def plain(self, survey: Survey, name: str) -> Proportion | Mean:
        """The analysis of one column, with this one's methods and groups."""
        column, level = survey.column(name), self.get("level")
        options = {field: value for field, value in self if field in Mean.model_fields}
        options["of"] = name
        if level is None and self.averages(column):
            return Mean(**options)
        return Proportion(**options, level=level or usual_level(column))

    def one_estimate(self, survey: Survey) -> Proportion | Mean:
        own = self.plain(survey, self.get("of"))
        if isinstance(own, Proportion) and own.level is None:
            raise InputError(
                "incomplete", "Choose which answer of “{column}” to count (level).", column=own.of
            )
        return own

    def planned(self, survey: Survey) -> Plan:
        return Plan([self.one_estimate(survey).estimator(survey)])

    def noun(self, row: Row) -> str:
        return share_or_mean(row)

    def under(self, facts: Facts) -> str:
        said = describes(facts, self.noun(facts.row))
        return tr("under “{part}”, {said}", part=facts.row.about.part, said=said)
