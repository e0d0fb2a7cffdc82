"""The audit as a sheet for the field team: a line for each row that needs a look."""

import numpy as np

from treestrap.core.sheet import Cell, Sheet
from treestrap.core.text import tr
from treestrap.data.survey import Survey

_SEVERITIES = ("error", "warning", "note")
_MOST_LINES = 5_000  # for one finding


def findings_sheet(survey: Survey) -> Sheet:
    """Holds respondents' IDs on purpose."""
    table, id = survey.table, survey.design.id
    people = np.argsort(table.lines)
    rows: list[list[Cell]] = []
    for message in sorted(survey.audit, key=lambda each: _SEVERITIES.index(each.severity)):
        about: list[Cell] = [message.severity, message.code]
        name = survey.concerns(message)
        lines = np.intersect1d(message.rows, table.lines)[:_MOST_LINES]
        for person in people[np.searchsorted(table.lines, lines, sorter=people)]:
            who, cell = (
                table[n].cell(person) if n in table.columns and n else "" for n in (id, name)
            )
            rows.append([*about, int(table.lines[person]), who, name, cell, message.text, ""])
        if not len(lines):
            rows.append([*about, None, "", name, "", message.text, ""])
    header = (
        tr("Severity"),
        tr("Code"),
        tr("Row"),
        "ID",
        tr("Column"),
        tr("Value"),
        tr("Finding"),
        tr("Correction"),
    )
    return Sheet(tr("Findings"), header, rows)
