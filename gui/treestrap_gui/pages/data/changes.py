"""Changes to the data that take some working out. Each can be undone."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from treestrap.core.messages import InputError, Message
from treestrap.core.work import Work
from treestrap.data.columns.notation import Kind
from treestrap.data.design import Design
from treestrap.data.forms.applying import with_form
from treestrap.data.joins.joining import with_join
from treestrap.data.links.guess import guess_design
from treestrap.data.readers.read import reading, reading_form
from treestrap.data.readers.rounds import ROUND, stacked
from treestrap.data.readers.source import FormFile, Join, Source
from treestrap.data.steps import Rename, SetType
from treestrap.data.table import Table
from treestrap.study.points import waits
from treestrap.study.repairs import repairs
from treestrap.study.study import Study
from treestrap_gui.pages.data.variables.edits import not_asked_steps
from treestrap_gui.runner import in_one_step
from treestrap_gui.session import Session, State, audited, is_plain
from treestrap_gui.text import message_text, tr


def change_to(session: Session, make: Callable[[], Study]) -> None:
    """Finding a row by its ID takes a moment in a large table."""
    if session.runner.is_busy:
        session.change(make())  # which waits its turn, where new work would cancel the old
    else:
        session.runner.start(in_one_step(make), session.change)


def remedies(
    session: Session, message: Message, may_wait: bool = True
) -> list[tuple[str, Callable[[], object]]]:
    if may_wait and waits(session.survey, message):
        words = tr("Settle it on the Data page")
        return [(words, session.settling_wanted.emit)]

    if message.code == "not-asked":
        return _counting_not_asked(session, message.values["column"])

    def repair(position: int) -> None:
        # The study may have moved on since the button was made.
        change_to(session, list(repairs(message, session.study, session.survey))[position].study)

    offered = repairs(message, session.study, session.survey)
    return [(message_text(each.label), partial(repair, at)) for at, each in enumerate(offered)]


def _counting_not_asked(session: Session, name: str) -> list[tuple[str, Callable[[], object]]]:
    columns = session.survey.table.columns
    steps = not_asked_steps([columns[name]] if name in columns else [])
    if not steps:
        return []
    words = tr("Count “not asked” as “{0}”", steps[0].pairs[0][1])
    return [(words, lambda: session.change(session.study.with_readings(*steps)))]


def _state(table: Table, study: Study, confirmed: bool) -> State:
    return State(table, study, audited(study.prepare(table)), confirmed)


def chosen_kinds(state: State | None) -> dict[str, Kind]:
    """The types that steps have set, by the columns' names in the file."""
    steps = state.study.steps if state else ()
    names = {step.to: step.column for step in steps if isinstance(step, Rename)}
    types = (step for step in steps if isinstance(step, SetType))
    return {names.get(name, name): step.kind for step in types for name in step.columns}


def importing(
    source: Source, types: list[SetType], pasted: str | None = None, before: State | None = None
) -> Work[State]:
    """Read with the user's choices. The links are guessed anew if all the columns are new."""
    table = yield from reading(source, pasted)
    study = before.study.changed(source=source) if before else Study(source=source)
    names = {step.column: step.to for step in study.steps if isinstance(step, Rename)}
    for step in types:
        study = study.with_steps(step.changed(columns=[names.get(n, n) for n in step.columns]))
    if before and before.table.columns.keys() & table.columns.keys():
        return _state(table, study, before.confirmed)
    design = guess_design(table)
    return _state(table, study.changed(design=design), is_plain(design))


def with_links_file(before: State, links: Source | None) -> Work[State]:
    table = replace(before.table, links=(yield from reading(links)) if links else None)
    guess = guess_design(table)
    roles = ("id", "links_id", "recruiter", "coupon", "issued")
    design = before.study.design.changed(
        **{role: getattr(guess, role) for role in roles},
        degree=before.study.design.degree or guess.degree,
    )
    source = before.study.source.changed(links=links)
    study = before.study.changed(source=source, design=design)
    return _state(table, study, not study.design.has_links)


def with_round(before: State, source: Source) -> Work[State]:
    form = before.study.source.form
    table = stacked(before.table, (yield from reading(source.changed(form=form))))
    return _state(table, before.study.with_round(source, table), before.confirmed)


def read_anew(before: State, source: Source) -> Work[State]:
    """For a change that cannot be made to the table as it stands."""
    if not source.path:
        raise InputError(
            "pasted-once", "A pasted table cannot be read again. Use Undo, or paste it anew."
        )
    table = yield from reading(source)
    study = before.study.changed(source=source)
    if study.design.round == ROUND and ROUND not in table.columns:  # the last other round has gone
        study = study.with_analyses([each.changed(in_round=None) for each in study.analyses])
        study = study.changed(design=study.design.changed(round=None))
    return _state(table, study, before.confirmed)


def with_joined_file(before: State, join: Join, other: Table, round: int = 0) -> Work[State]:
    source = before.study.source.with_join(join, round)
    if source.rounds:
        return (yield from read_anew(before, source))
    table = with_join(before.table, other, join.own_key, join.their_key, join.repeats)
    return _state(table, before.study.changed(source=source), before.confirmed)


def with_form_file(before: State, file: FormFile) -> Work[State]:
    old = before.study.source
    source = old.changed(form=file)
    if old.rounds or old.joins or old.form:  # the form comes before all of these
        table = (yield from read_anew(before, source)).table
    else:
        table = with_form(before.table, (yield from reading_form(Path(file.path))), file.language)
    design = _with_labelled_roles(before, table)
    is_confirmed = before.confirmed and design == before.study.design
    return _state(table, before.study.changed(source=source, design=design), is_confirmed)


def _with_labelled_roles(before: State, table: Table) -> Design:
    """Only a form's labels can show that q203 is the degree. The user is asked again."""
    design = before.study.design
    lacking = [role for role in ("degree", "site") if not getattr(design, role)]
    if not design.has_links or not lacking:
        return design
    unlabelled, labelled = guess_design(before.table), guess_design(table)
    found = {role: getattr(labelled, role) for role in lacking if not getattr(unlabelled, role)}
    names = before.survey.table.columns
    return design.changed(**{role: name for role, name in found.items() if name in names})
