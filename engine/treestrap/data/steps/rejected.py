"""The steps that leave out rejected submissions."""

from treestrap.core.messages import Message
from treestrap.data.formulas.spelling import written_name, written_text
from treestrap.data.steps.base import BaseStep
from treestrap.data.steps.columns import Filter
from treestrap.data.steps.compute import Compute
from treestrap.data.steps.conditions import Condition
from treestrap.data.table import Table


def leaving_out(table: Table, finding: Message) -> list[BaseStep]:
    """A filter on the column itself would also drop those that nobody has reviewed yet."""
    name, level = finding.values["column"], finding.values["level"]
    formula = f"coalesce({written_name(name)} = {written_text(level)}, no)"
    made = "rejected"
    while made in table.columns:
        made += "_"
    kept = Condition(column=made, values=("no",))
    return [Compute(name=made, formula=formula), Filter(condition=kept, is_picked=True)]
