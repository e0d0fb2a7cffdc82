"""What `check` found, as a sheet for the field team or as a report."""

from pathlib import Path

from treestrap.export.document import Block, Report
from treestrap.export.files import write_whole
from treestrap.export.outgoing import Outgoing
from treestrap.export.report import made_by, writer_for
from treestrap.export.settings import settings_sheet
from treestrap.messages import few
from treestrap.presentation.sheet import Sheet
from treestrap.study import Study
from treestrap.survey import Survey


def write_findings(study: Study, survey: Survey, summary: str, path: Path) -> None:
    """Like any report, it names no respondent unless asked to."""
    outgoing = Outgoing(survey, study.report)
    rows = [
        (message.severity.capitalize(), outgoing.message(message).text, few(message.rows, 20))
        for message in survey.audit
    ]
    sheet = Sheet("Findings", ("Severity", "Finding", "Rows"), rows or [(None, "None", None)])
    report = Report(
        f"Check of {survey.table.name}",
        made_by(),
        [Block("Table 1", sheet.title, sheet, outgoing.text(summary))],
        settings_sheet(study, outgoing, {}),
    )
    write_whole(path, writer_for(path)(report))
