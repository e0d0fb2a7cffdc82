"""Everything that the user has chosen, without the data: enough to do the work again."""

from treestrap.analysis import Analysis
from treestrap.data.read import Source
from treestrap.data.steps import Filter, Recode, Step, YesNo
from treestrap.data.table import Table
from treestrap.links.design import Design
from treestrap.spec import Spec
from treestrap.survey import Survey, build_survey


class Study(Spec):
    source: Source
    steps: tuple[Step, ...] = ()
    design: Design = Design()
    analyses: tuple[Analysis, ...] = ()

    def prepare(self, table: Table) -> Survey:
        """From the table as it was read to the survey that analyses see."""
        return build_survey(table, self.design)

    def prepares_like(self, other: "Study") -> bool:
        return (self.source, self.steps, self.design) == (other.source, other.steps, other.design)

    def as_template(self) -> "Study":
        """Without the steps that name respondents or hold their values."""
        return self.changed(steps=tuple(step for step in self.steps if not self._is_private(step)))

    def _is_private(self, step: Step) -> bool:
        design = self.design
        identifying = (design.id, design.recruiter, design.coupon, *design.issued)
        lists_values = isinstance(step, Filter | YesNo | Recode) and step.column in identifying
        return step.is_row_level or lists_values
