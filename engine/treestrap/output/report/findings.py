"""What `check` found, as a sheet for the field team or as a report."""

from pathlib import Path

from treestrap.core.messages import SEVERITIES
from treestrap.core.sheet import Sheet
from treestrap.core.text import few, tr
from treestrap.data.survey import Survey
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.report.report import label_of, made_by, writer_for
from treestrap.output.report.settings import settings_sheet
from treestrap.output.writers.document import Block, Report
from treestrap.output.writers.files import write_whole
from treestrap.study.study import Study


def write_findings(study: Study, survey: Survey, summary: str, path: Path) -> None:
    """Like any report, it names no respondent unless asked to."""
    export_filter = ExportFilter(survey, study.report)
    rows = [
        (SEVERITIES[message.severity], export_filter.message(message).text, few(message.rows, 20))
        for message in survey.audit
    ]
    sheet = Sheet(
        tr("Findings"),
        (tr("Severity"), tr("Finding"), tr("Rows")),
        rows or [(None, tr("No findings"), None)],
    )
    sheet, label = export_filter.sheet(sheet), export_filter.text(label_of("table", 1))
    report = Report(
        export_filter.text(tr("Check of {name}", name=survey.table.name)),
        export_filter.text(made_by()),
        [Block(label, sheet.title, sheet, export_filter.text(summary))],
        settings_sheet(study, export_filter, {}),
        style=export_filter.style,
    )
    write_whole(path, writer_for(path)(report))
