"""Bring work into the window: a table, a project, a template, newer data, or what a crash left."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, QObject, Signal

from treestrap.core.messages import InputError, Message, warning
from treestrap.core.work import Progress, Work
from treestrap.data.readers.read import SUFFIXES
from treestrap.data.readers.source import Source
from treestrap.project.file import SUFFIX, is_locked, is_project, key_for, load_project
from treestrap.project.lock import Key
from treestrap.project.model import Project
from treestrap.project.rerun import Replaced, companions, replacing, with_source
from treestrap.study.report_plan import ReportPlan
from treestrap.study.study import Study
from treestrap_gui.projects.dialogs import UnlockDialog, ask
from treestrap_gui.projects.keeper import Keeper
from treestrap_gui.projects.newer_files import NewerFilesDialog
from treestrap_gui.projects.recovery import copy_beside
from treestrap_gui.runner import in_one_step
from treestrap_gui.session import State, audited, opening
from treestrap_gui.text import message_text, tr
from treestrap_gui.widgets.exporting import ask_which

_TABLES = " ".join(f"*{suffix}" for suffix in SUFFIXES)
_STEPS_LOST = warning(
    "steps-lost",
    "The links and analyses are back. Repairs, recodes and filters are kept only once a project "
    "has been saved, so do any of those again before you use the results.",
)


def _opened_as_copy(path: Path) -> Message:
    return warning(
        "open-elsewhere",
        "{file} is open in another Treestrap window. This one has a copy, which you can save "
        "under another name.",
        file=path.name,
    )


class Opener(QObject):
    said = Signal(list)  # messages for the top of the window

    def __init__(self, keeper: Keeper) -> None:
        super().__init__(keeper)
        self.keeper, self.session, self.window = keeper, keeper.session, keeper.window
        self.last_table: Path | None = None

    def choose_file(self) -> None:
        kinds = tr("Tables and projects ({0} *{1});;All files (*)", _TABLES, SUFFIX)
        if path := ask_which(self.window, tr("Open"), kinds):
            self.open(path)

    def ask_for_table(self, title: str) -> Path | None:
        return ask_which(self.window, title, tr("Tables ({0});;All files (*)", _TABLES))

    def open(self, path: Path, password: str | None = None) -> None:
        path = path.absolute()
        if path.name.lower().endswith(f"{SUFFIX}.recovery"):
            path = path.with_suffix("")
        if is_project(path):
            self.keeper.before_leaving(partial(self._unlock, path, password))
        else:
            self.last_table = path
            self.open_table(opening(Source(path=str(path))))

    def open_table(self, work: Work[State]) -> None:
        self.keeper.before_leaving(
            partial(self.session.load, _with_local_mark(work), self.session.start_afresh)
        )

    def replace_data(self, path: Path | None = None) -> None:
        def replaced(new: Replaced) -> None:
            assert self.session.state
            study = with_source(self.session.study, new.study.source)
            self.session.commit(State(new.table, study, new.survey, self.session.state.confirmed))

        source = self.session.study.source
        if path := path or self.ask_for_table(tr("Choose the newer data")):
            self._with_new_data(self.keeper.snapshot(), source, path, replaced)

    def recover(self, note: Path, study: Study) -> None:
        def start(state: State) -> None:
            self.session.start_afresh(state, saved=False)
            self.keeper.recovery.adopt(note)
            self.said.emit([_STEPS_LOST])

        work = opening(study.source, study)
        self.keeper.before_leaving(lambda: self.session.load(work, start))

    def _unlock(self, path: Path, password: str | None, problem: str = "") -> None:
        try:
            locked = is_locked(path)
        except InputError as error:
            self.said.emit([error.message])
            return
        if not locked:
            self._choose_copy(path, None)
            return
        if password is None:
            password = UnlockDialog(self.window, path.name, problem).answer()

        def attempt(password: str) -> Key | Message:
            try:
                return key_for(path, password)
            except InputError as error:
                if error.message.code != "wrong-password":
                    raise
                return error.message

        def attempted(outcome: Key | Message) -> None:
            if isinstance(outcome, Message):
                self._unlock(path, None, message_text(outcome))
            else:
                self._choose_copy(path, outcome)

        if password is not None:
            self.session.load(in_one_step(partial(attempt, password)), attempted)

    def _choose_copy(self, path: Path, key: Key | None) -> None:
        # While a window has the project open, the copy beside it is that window's.
        is_open = self.keeper.claim.holds(path) or self.keeper.claim.is_elsewhere(path)
        if is_open or not copy_beside(path).is_file():
            self._load(path, key, path)
            return
        ask(
            self.window,
            tr("Treestrap closed before the last changes to {0} were saved.", path.name),
            tr("Recovering them does not alter the project until you save it."),
            {
                tr("Recover the changes"): partial(self._load, path, key, copy_beside(path)),
                tr("Discard them"): partial(self._load, path, key, path),
            },
        )

    def _load(self, path: Path, key: Key | None, copy: Path) -> None:
        def work() -> Work[tuple[Project, State | None]]:
            yield Progress(0, 1)
            project = load_project(copy, key)
            if project.table is None:
                return project, None
            survey = audited(project.study.prepare(project.table))
            return project, State(project.table, project.study, survey, project.confirmed)

        def loaded(outcome: tuple[Project, State | None]) -> None:
            project, state = outcome
            if state is None:
                self._fill_template(project)
                return
            self.session.start_afresh(state, saved=copy == path)
            self.keeper.results.restore(project.outcomes)
            if self.keeper.claim.is_elsewhere(path):
                self.keeper.belong_to(None, key)
                self.said.emit([_opened_as_copy(path)])
                return
            self.keeper.belong_to(path, key)
            self.keeper.recovery.adopt(copy_beside(path))
            if copy == path:
                self.keeper.recovery.clear()

        self.session.load(work(), loaded)

    def _fill_template(self, template: Project) -> None:
        def start(new: Replaced) -> None:
            state = State(new.table, new.study, new.survey, template.confirmed)
            self.session.start_afresh(state, saved=False)

        if path := self.ask_for_table(tr("Choose the data for this template")):
            self._with_new_data(lambda: template, template.study.source, path, start)

    def _with_new_data(
        self,
        project: Callable[[], Project],
        source: Source,
        path: Path,
        then: Callable[[Replaced], None],
    ) -> None:
        def work(path: Path, located: dict[str, Path]) -> Work[Replaced]:
            new = yield from replacing(project(), path, located)
            audited(new.survey)
            return new

        def done(new: Replaced) -> None:
            before = self.session.survey.messages if self.session.state else ()
            then(new)
            known = {message.code for message in before}
            fresh = [m for m in new.survey.messages if m.severity != "note" and m.code not in known]
            self.said.emit([*new.changes, *fresh])

        def load(located: dict[str, Path]) -> None:
            self.last_table = None  # reading it another way would drop the study's steps
            self.session.load(work(path, located), done)

        if others := companions(source):
            dialog = NewerFilesDialog(self.window, path, others, self.ask_for_table)
            dialog.accepted.connect(lambda: load(dialog.located))
            dialog.open()
        else:
            load({})


def _with_local_mark(work: Work[State]) -> Work[State]:
    """Where the comma is the decimal mark, a spreadsheet takes a pasted 12.5 for a date."""
    state = yield from work
    plan = ReportPlan(decimal="," if QLocale().decimalPoint() == "," else ".")
    return replace(state, study=state.study.changed(report=plan))
