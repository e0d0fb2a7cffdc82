"""Open the study that a script's options describe."""

from typing import Any

from treestrap.analyses.catalogue import analysis_of
from treestrap.data.design import Design
from treestrap.data.readers.rounds import ROUND
from treestrap.data.steps import (
    Compute,
    Confirm,
)
from treestrap.data.steps.compute import named_formulas
from treestrap.data.table import Table
from treestrap.scripting.column_options import (
    column_named,
    combining_steps,
    label_steps,
    reading_steps,
    time_steps,
)
from treestrap.scripting.file_options import Data, read_files
from treestrap.scripting.options import spec_from
from treestrap.study.report_plan import ReportPlan
from treestrap.study.scripts import Script
from treestrap.study.study import Study


def open_study(data: Data, options: dict[str, Any]) -> tuple[Study, Table]:
    """Read the data. Takes the options about the file and its design out of `options`."""
    design = spec_from(Design, options)
    report = ReportPlan().in_language(options.pop("language", None))
    formulas = named_formulas(options.pop("compute", None))
    source, table = read_files(data, options)
    if source.rounds:
        design = design.changed(round=design.round or ROUND)

    readings = reading_steps(options, table)
    for name in (*design.columns, *(step.columns[0] for step in readings)):
        column_named(name, table.all_names, table)
    combined = combining_steps(options, table)
    names = [*table.all_names, *(step.name for step in combined), *(name for name, _ in formulas)]
    design = design.changed(personal=[column_named(name, names, table) for name in design.personal])
    labels = label_steps(options, names, table)
    totals = _keeping_totals(table) if options.pop("keep_totals", False) else []
    computed = [Compute.on(table, name, formula) for name, formula in formulas]

    study = Study(source=source, design=design, report=report)
    study = study.with_steps(*readings, *totals, *combined, *computed, *labels)
    return study.with_readings(*time_steps(options, names, table)), table


def open_script(data: Data, options: dict[str, Any], statistic: str | None = None) -> Script:
    """With a statistic, the options that are left describe the study's one analysis."""
    accept = bool(options.pop("accept", False))
    study, table = open_study(data, options)
    if statistic is not None:
        study = study.changed(analyses=[analysis_of(statistic, **options)])
    return Script(study, table, accept)


def _keeping_totals(table: Table) -> list[Confirm]:
    doubted = (said for said in table.messages if said.code == "may-be-total")
    return [Confirm(code=said.code, rows=said.rows) for said in doubted]
