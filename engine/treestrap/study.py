"""Everything that the user has chosen, without the data: enough to do the work again."""

from treestrap.analysis import Analysis
from treestrap.data.read import Source
from treestrap.data.table import Table
from treestrap.links.design import Design
from treestrap.spec import Spec
from treestrap.survey import Survey, build_survey


class Study(Spec):
    source: Source
    design: Design = Design()
    analyses: tuple[Analysis, ...] = ()

    def prepare(self, table: Table) -> Survey:
        """From the table as it was read to the survey that analyses see."""
        return build_survey(table, self.design)

    def prepares_like(self, other: "Study") -> bool:
        return (self.source, self.design) == (other.source, other.design)
