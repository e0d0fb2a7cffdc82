"""From the table as it was read to the survey, by way of the recorded steps.

Names are changed first, then rows are corrected, then the links are followed. The other steps come
last and in their order, so that they can use `wave` or reach the seeds of an edge list.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from treestrap.data.column import Column
from treestrap.data.meaning import fold
from treestrap.data.steps import (
    Band,
    ColumnStep,
    Correct,
    DeclareMissing,
    Filter,
    Recode,
    RemoveRow,
    Rename,
    SetMarks,
    Step,
    YesNo,
    apply_to_rows,
)
from treestrap.data.table import Table, find_name, missing_column
from treestrap.links.connect import Linked, connect, repeated_ids
from treestrap.links.design import Design
from treestrap.links.design_audit import audit_design
from treestrap.links.edge_list import paired_columns
from treestrap.links.findings import Finding
from treestrap.links.guess import guess_links
from treestrap.links.second_file import joined
from treestrap.messages import InputError, Message, error, note, quoted, warning
from treestrap.sites import population_errors
from treestrap.survey import Survey


def build_survey(table: Table, design: Design, steps: Sequence[Step] = ()) -> Survey:
    """Errors become messages, so that the table can still be seen and mended."""
    table = _with_names(table, design, steps)
    table = _corrected(
        _with_text_ids(table, design),
        design,
        [s for s in steps if isinstance(s, Correct | RemoveRow)],
    )
    table = _with_notation(table, steps)
    linked = _linked(table, design)
    read = (Finding(m, bears_on_results=m.severity != "note") for m in table.messages)
    everyone = np.ones(len(linked.table), bool)
    findings = (*read, *linked.findings)
    survey = Survey(linked.table, design, linked.forest, everyone, findings, linked.unlinked, table)
    for step in steps:
        if isinstance(step, ColumnStep):
            survey = _after(survey, step)
    return replace(survey, findings=(*survey.findings, *_final_findings(survey, steps)))


def _with_names(table: Table, design: Design, steps: Sequence[Step]) -> Table:
    """Rename columns, and spell those that the study uses as the study spells them."""
    names = {}
    for step in steps:
        if not isinstance(step, Rename):
            continue
        if found := find_name(step.column, table.all_names):
            names[found] = step.to
        elif step.to not in table.all_names:
            gone = missing_column(step.column, table.name, table.columns)
            table = table.saying(_stale(step, gone.message))
    table = _renamed(table, names)
    made = {step.name for step in steps if isinstance(step, Band | YesNo)}
    used = {*design.columns, *filter(None, [design.links_id])}
    for step in steps:
        if not isinstance(step, Rename):
            used |= step.columns if isinstance(step, Correct | RemoveRow) else {step.column}
    spelled = {find_name(name, table.all_names): name for name in used - made}
    return _renamed(table, {old: new for old, new in spelled.items() if old and old not in used})


def _renamed(table: Table, names: dict[str, str]) -> Table:
    if not names:
        return table
    # A newer file may already have a column of the new name, which then keeps it.
    kept = table.columns.keys() - names.keys()
    columns, clashes = [], []
    for name, column in table.columns.items():
        if names.get(name) in kept:
            text = "“{column}” cannot be renamed to “{to}”, as the file has such a column."
            clashes.append(error("stale-step", text, column=name, to=names[name]))
        elif name in names:
            column = replace(column, name=names[name])
        columns.append(column)
    links = None if table.links is None else _renamed(table.links, names)
    return replace(table, columns={c.name: c for c in columns}, links=links).saying(*clashes)


def _with_notation(table: Table, steps: Sequence[Step]) -> Table:
    """How the cells are read holds for every step, whenever it was said."""
    given = set()  # names that a recoding gave, which no longer mean the file's cells
    for step in steps:
        if isinstance(step, Recode):
            given |= {(step.column, fold(new)) for old, new in step.categories if old != new}
        if isinstance(step, DeclareMissing):
            codes = (code for code in step.codes if (step.column, fold(code)) not in given)
            step = step.changed(codes=tuple(codes))
        if isinstance(step, DeclareMissing | SetMarks) and step.column in table.columns:
            table = table.with_columns(step.applied(table[step.column]))
    return table


def _with_text_ids(table: Table, design: Design) -> Table:
    present = (table[name] for name in design.identifiers if name in table.columns)
    return table.with_columns(*(column.noted(kind="text") for column in present))


def _corrected(table: Table, design: Design, steps: list[Correct | RemoveRow]) -> Table:
    """IDs are corrected before a second file is joined on them, and its columns afterwards."""
    if table.links is None:
        return apply_to_rows(table, steps)
    theirs = table.links.columns.keys() & design.link_columns
    own = table.columns.keys() - theirs
    early = next((at for at, step in enumerate(steps) if not step.columns <= own), len(steps))
    table = apply_to_rows(table, steps[:early])
    try:
        return apply_to_rows(joined(table, design), steps[early:])
    except InputError as problem:
        return table.saying(problem.message)


def _linked(table: Table, design: Design) -> Linked:
    if any(message.severity == "error" for message in table.messages):
        return Linked(table, [])
    needed = [*design.identifiers, *filter(None, [design.round])]
    if absent := [name for name in needed if name not in table.columns]:
        return Linked(table, [_no_column(name, table) for name in absent])
    table = _with_text_ids(table, design)
    if design.has_links:
        return connect(table, design)
    findings = repeated_ids(table, design) if design.id else []
    if not design.no_links and (guess := guess_links(table)).has_links:
        looks_linked = warning(
            "looks-linked",
            "“{column}” seems to say who recruited whom, but no links are declared. People are "
            "treated as independent, so intervals are too narrow if they recruited each other.",
            column=guess.link_columns[0],
        )
        findings.append(Finding(looks_linked))
    return Linked(table, findings)


def _no_column(name: str, table: Table) -> Finding:
    return Finding(missing_column(name, table.name, table.columns).message)


def _after(survey: Survey, step: ColumnStep) -> Survey:
    try:
        column = survey.column(step.column)
        news = _new_categories(step, column)
        if isinstance(step, Filter):
            passes = step.condition.holds(column)
            found = (Finding(message) for message in (*column.messages, *news))
            findings = (*survey.findings, *found)
            return replace(survey, included=survey.included & passes, findings=findings)
        if isinstance(step, Band | YesNo) and step.name in survey.table.columns:
            raise InputError("name-taken", "There is a column “{name}” already.", name=step.name)
        made = [step.applied(column).remarked(*news)]
    except InputError as problem:
        stale = Finding(_stale(step, problem.message))
        return replace(survey, findings=(*survey.findings, stale))
    if not isinstance(step, Band | YesNo) and survey.design.recruiter:
        twin = paired_columns(survey.table, survey.design).get(step.column)
        made += [step.applied(survey.table[twin])] if twin else []
    return replace(survey, table=survey.table.with_columns(*made))


def _stale(step: Step, problem: Message) -> Message:
    # Without its filter, or with another column of the name, a result would be quietly wrong.
    is_grave = isinstance(step, Filter) or problem.code == "name-taken"
    lists_ids = isinstance(step, Filter | YesNo) and step.is_private
    lists_ids &= problem.code == "unknown-level"
    return (error if is_grave else warning)(
        "stale-step",
        "The step “{step}” does not fit these data. {reason}",
        step=step.summary.anonymous_text,
        reason="No row has that value." if lists_ids else problem.text,
    )


def _new_categories(step: ColumnStep, column: Column) -> list[Message]:
    if isinstance(step, Recode):
        seen = [name for pair in step.categories for name in pair]
    elif isinstance(step, Filter | YesNo) and step.seen:
        seen = list(step.seen)
    else:
        return []
    known = set(map(fold, seen))
    new = [code for code, level in enumerate(column.levels) if fold(level) not in known]
    if not new:
        return []
    rows = () if column.lines is None else column.lines[np.isin(column.codes, new)]
    return [
        warning(
            "new-category",
            "“{column}” now has the category {levels}, which it lacked when the step “{step}” was "
            "recorded. Check that the step still does what you want.",
            rows=filter(None, rows),
            column=column.name,
            levels=quoted(column.levels[code] for code in new),
            step=step.summary.text,
        )
    ]


def _final_findings(survey: Survey, steps: Sequence[Step]) -> list[Finding]:
    table, design = survey.table, survey.design
    roles = (design.degree, design.date, design.site)
    if absent := [name for name in roles if name and name not in table.columns]:
        return [_no_column(name, table) for name in absent]
    findings = audit_design(table, design, survey.forest)
    # Each analysis that needs the sizes says this for itself.
    findings += (Finding(each, bears_on_results=False) for each in population_errors(survey))
    filters = [step for step in steps if isinstance(step, Filter)]
    if not survey.included.all():
        filtered = note(
            "filtered",
            "Filters keep {count} of the {total} rows. {steps}.",
            count=int(survey.included.sum()),
            total=len(survey),
            steps=". ".join(step.summary.anonymous_text for step in filters),
        )
        findings.append(Finding(filtered))
    return findings
