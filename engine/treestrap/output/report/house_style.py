"""Keep the look of an organisation's Word file with the report's plan."""

from base64 import b64encode
from pathlib import Path

from treestrap.study.report_plan import ReportPlan


def with_house_style(plan: ReportPlan, path: Path) -> ReportPlan:
    from treestrap.output.writers.word_template import house_style_of

    content = b64encode(house_style_of(path)).decode()
    return plan.changed(house_style=content, house_style_name=path.name)
