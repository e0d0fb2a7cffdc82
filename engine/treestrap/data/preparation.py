"""From the table as it was read to the survey, by way of the recorded steps.

Names are changed first, then rows are corrected, then the links are followed. The other steps come
last and in their order, so that they can use `wave` or reach the seeds of an edge list.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from treestrap.core.messages import InputError, error, warning
from treestrap.core.text import quoted
from treestrap.data.columns.column import Column
from treestrap.data.columns.doubts import Doubt
from treestrap.data.columns.meaning import fold
from treestrap.data.design import Design
from treestrap.data.empty_cells import tick_doubts, with_empty_cells_counted
from treestrap.data.final_checks import (
    doubts_of_any_use,
    final_findings,
    no_column,
    with_doubts,
)
from treestrap.data.joins.joining import rejoined
from treestrap.data.links.connect import Linked, connect
from treestrap.data.links.edge_list import paired_columns
from treestrap.data.links.findings import Finding
from treestrap.data.links.proposals import proposals, with_plain_counts
from treestrap.data.links.second_file import with_second_file
from treestrap.data.namesakes import doubted_namesakes
from treestrap.data.neighbours import side_by_side
from treestrap.data.rounds import in_order_of_time
from treestrap.data.sites import sites_of
from treestrap.data.steps import (
    BaseStep,
    ColumnStep,
    Confirm,
    Filter,
    MakingStep,
    ReadingStep,
    Recode,
    Rename,
    RowStep,
)
from treestrap.data.steps.labelling import with_labels
from treestrap.data.steps.stale import stale_step
from treestrap.data.successes import with_failures, with_totals
from treestrap.data.survey import Survey
from treestrap.data.table import Table, find_name, missing_column

# Notes on how the file was read that a result must repeat.
_WORTH_REPEATING = frozenset(
    {"guessed-encoding", "total-row", "label-row", "counts-taken", "impossible-date", "far-cell"}
)


def build_survey(table: Table, design: Design, steps: Sequence[BaseStep] = ()) -> Survey:
    """Errors become messages, so that the table can still be seen and mended."""
    read = side_by_side(table)
    table = _with_text_ids(_with_names(read, design, steps), design)
    table = _corrected(table, design, [step for step in steps if isinstance(step, RowStep)])
    table = rejoined(read, table, design.key_columns)
    table, design = with_plain_counts(_with_notation(table, steps), design)
    table, design = with_totals(table, design)
    survey = _survey(_with_real_units(table, design), design, steps)
    return replace(survey, narrowing=partial(_one_round, survey, steps))


def _survey(table: Table, design: Design, steps: Sequence[BaseStep]) -> Survey:
    confirmed = [step for step in steps if isinstance(step, Confirm)]
    linked = _linked(table, design)
    read = (
        Finding(said, bears_on_results=said.severity != "note" or said.code in _WORTH_REPEATING)
        for said in table.messages
    )
    everyone = np.ones(len(linked.table), bool)
    findings = (*read, *linked.findings)
    ordered = in_order_of_time(with_empty_cells_counted(linked.table, design), design, steps)
    survey = Survey(ordered, design, linked.forest, everyone, findings, linked.unlinked, table)
    survey = _with_personal(survey.with_columns(*doubted_namesakes(survey.table, confirmed)))
    for step in steps:
        if isinstance(step, ColumnStep):
            for name in step.reads:
                survey = _after(survey, step, name, confirmed)
        elif isinstance(step, MakingStep):
            survey = _with_personal(step.added_to(survey))
    survey = _with_personal(replace(survey, table=with_labels(survey.table, steps)))
    survey = replace(survey, findings=(*survey.findings, *final_findings(survey, steps)))
    return with_doubts(survey, confirmed)


def _with_personal(survey: Survey) -> Survey:
    marked = (survey.table[name] for name in survey.table.columns.keys() & survey.design.personal)
    return survey.with_columns(
        *(column.noted(is_personal=True) for column in marked if not column.notation.is_personal)
    )


def _one_round(whole: Survey, steps: Sequence[BaseStep], code: int) -> Survey:
    """The round as a survey of its own, so that no other round can change its results."""
    table, design = whole.correctable, whole.design
    assert table is not None and design.round
    rounds = whole.column(design.round)
    own = table.moved(np.flatnonzero(rounds.codes[: len(table)] == code))
    # What counts empty cells as no may have been said for the sake of another round.
    filled = (each.name for each in whole.table.columns.values() if each.notation.has_unticked)
    own = own.with_columns(
        *(own[name].noted(has_unticked=True) for name in filled if name in own.columns)
    )
    concerned = (
        said
        for said in own.messages
        if said.code != "rounds-differ" and (not said.rows or np.isin(said.rows, own.lines).any())
    )
    if isinstance(design.population, tuple):
        sites = (s for s in sites_of(whole) if s.labels[design.round] == rounds.levels[code])
        sizes = [(site.name, round(site.population)) for site in sites if site.population]
        design = design.changed(population=sizes or None)
    return _survey(replace(own, messages=tuple(concerned)), design, steps)


def _with_names(table: Table, design: Design, steps: Sequence[BaseStep]) -> Table:
    """Rename columns, and spell those that the study uses as the study spells them."""
    names = {}
    for step in steps:
        if not isinstance(step, Rename):
            continue
        if found := find_name(step.column, table.all_names):
            names[found] = step.to
        elif step.to not in table.all_names:
            gone = missing_column(step.column, table.name, table.columns)
            table = table.saying(stale_step(step, gone.message))
    table = _renamed(table, names)
    made = {name for step in steps if not isinstance(step, Rename) for name in step.makes}
    used = {*design.columns, *design.personal, *filter(None, [design.links_id])}
    used |= {name for step in steps for name in step.reads}
    present = dict.fromkeys(table.all_names)
    spelled = {find_name(name, present): name for name in used - made}
    return _renamed(table, {old: new for old, new in spelled.items() if old and old not in used})


def _renamed(table: Table, names: dict[str, str]) -> Table:
    if not names:
        return table
    # A newer file may already have a column of the new name, which then keeps it.
    kept = table.columns.keys() - names.keys()
    columns, clashes = [], []
    for name, column in table.columns.items():
        if names.get(name) in kept:
            clashes.append(
                error(
                    "stale-step",
                    "“{column}” cannot be renamed to “{to}”, as the file has such a column.",
                    column=name,
                    to=names[name],
                )
            )
        elif name in names:
            column = replace(column, name=names[name])
        columns.append(column)
    links = None if table.links is None else _renamed(table.links, names)
    return replace(table, columns={c.name: c for c in columns}, links=links).saying(*clashes)


def _with_notation(table: Table, steps: Sequence[BaseStep]) -> Table:
    """How the cells are read holds for every step, whenever it was said."""
    columns = dict(table.columns)
    renamed: dict[str, set[str]] = {}
    for step in steps:
        if isinstance(step, Recode):
            given = (fold(new) for old, new in step.categories if old != new)
            renamed.setdefault(step.column, set()).update(given)
        if isinstance(step, ReadingStep):
            for name in columns.keys() & step.columns:
                if early := step.of_file(renamed.get(name, ())):
                    columns[name] = early.applied(columns[name])
    return replace(table, columns=columns)


def _with_text_ids(table: Table, design: Design) -> Table:
    present = (table[name] for name in design.key_columns if name in table.columns)
    return table.with_columns(*(column.noted(kind="text") for column in present))


def _with_real_units(table: Table, design: Design) -> Table:
    """A cluster or a stratum may be numbered 99."""
    for name in table.columns.keys() & {design.cluster, design.strata}:
        column = table[name]
        codes = [v for d in column.doubts if d.code == "missing-codes" for v in d.values]
        table = table.with_columns(column.noted(real=(*column.notation.real, *codes)))
    return table


def _corrected(table: Table, design: Design, steps: list[RowStep]) -> Table:
    """IDs are corrected before a second file is joined on them, and its columns afterwards."""
    early = len(steps)
    if table.links is not None:
        own = table.columns.keys() - (table.links.columns.keys() & design.link_columns)
        early = next((at for at, step in enumerate(steps) if not own >= set(step.reads)), early)
    for step in steps[:early]:
        table = step.applied_to(table)
    if table.links is not None:
        try:
            table = with_second_file(table, design)
        except InputError as problem:
            return table.saying(problem.message)
    for step in steps[early:]:
        table = step.applied_to(table)
    return table


def _linked(table: Table, design: Design) -> Linked:
    if any(message.severity == "error" for message in table.messages):
        return Linked(table, [])
    needed = [*design.key_columns, *filter(None, [design.round, design.is_seed])]
    if absent := [name for name in needed if name not in table.columns]:
        return Linked(table, [no_column(name, table) for name in absent])
    table = _with_text_ids(table, design)
    if design.has_links:
        return connect(table, design)
    if design.successes or design.failures:
        return with_failures(table, design)
    return Linked(table, list(proposals(table, design)))


def _after(survey: Survey, step: ColumnStep, name: str, confirmed: list[Confirm]) -> Survey:
    """The survey once the step has been applied to one of its columns."""
    try:
        column = survey.column(name)
        news = _new_categories(step, column, confirmed)
        if isinstance(step, Filter):
            passes, open_ = step.condition.checked(column)
            return replace(
                survey,
                included=survey.included & passes,
                findings=(*survey.findings, *map(Finding, column.messages)),
                doubts=(*survey.doubts, *doubts_of_any_use(column), *open_, *news),
                filters=(*survey.filters, step.as_told(survey).kept),
            )
        if taken := [new for new in step.makes if new in survey.table.columns]:
            raise InputError("name-taken", "There is a column “{name}” already.", name=taken[0])
        ticks = () if isinstance(step, ReadingStep) else tick_doubts(survey, name)
        made = [step.applied(column).doubting(*news, *ticks)]
    except InputError as problem:
        stale = Finding(stale_step(step, problem.message))
        return replace(survey, findings=(*survey.findings, stale))
    if not step.makes and survey.design.recruiter:
        twin = paired_columns(survey.table, survey.design).get(name)
        if twin:
            made.append(step.applied(survey.table[twin]))
    return replace(survey, table=survey.table.with_columns(*made))


def _new_categories(step: ColumnStep, column: Column, confirmed: list[Confirm]) -> list[Doubt]:
    if not (new := step.unforeseen(column)):
        return []
    message = warning(
        "new-category",
        "“{column}” now has the category {levels}, which it lacked when the step “{step}” was "
        "recorded. Check that the step still does what you want.",
        rows=column.lines_of(column.holding(new)),
        column=column.name,
        levels=quoted(new),
        step=step.summary.text,
    )
    return [] if any(step.covers(message) for step in confirmed) else [Doubt(message, ("go-on",))]
