"""The open study. Pages read it and ask it for changes; they never talk to each other."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from treestrap.analyses.base import Analysis, Outcomes
from treestrap.analyses.size.consensus import in_step
from treestrap.core.text import Style, tr
from treestrap.core.work import Progress, Work
from treestrap.data.design import Design
from treestrap.data.links.guess import guess_design
from treestrap.data.readers.read import reading
from treestrap.data.readers.source import Source
from treestrap.data.steps import Label, LabelAnswers
from treestrap.data.survey import Survey
from treestrap.data.table import Table
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.study.report_plan import ReportPlan
from treestrap.study.study import Study
from treestrap_gui.merging import merged
from treestrap_gui.runner import Runner, in_one_step

_MOST_UNDO_STEPS = 100


@dataclass(frozen=True, eq=False)
class State:
    table: Table  # as it was read, before any step
    study: Study
    survey: Survey
    confirmed: bool = True  # False while a guessed design waits for the user's word

    def gives_results_of(self, other: "State") -> bool:
        """Whether the two surveys differ only in their labels, which results are given last."""
        ours, theirs = (_unlabelled(each.study) for each in (self, other))
        is_alike = self.table is other.table and ours.prepares_like(theirs)
        return is_alike and self.survey.audit == other.survey.audit  # a label can raise a doubt


def _unlabelled(study: Study) -> Study:
    steps = tuple(step for step in study.steps if not isinstance(step, Label | LabelAnswers))
    return study.model_copy(update={"steps": steps})


def audited(survey: Survey) -> Survey:
    """The audit reads every cell, so it is done here, on the worker's thread, and remembered."""
    _ = survey.audit
    return survey


def is_plain(guess: Design) -> bool:
    """Whether the guess has nothing for the user to confirm."""
    return not guess.has_links and not guess.sampling_columns


def opening(source: Source, study: Study | None = None) -> Work[State]:
    """Read a file, and guess its links unless a study says what they are."""
    table = yield from reading(source)
    chosen = study or Study(source=source, design=guess_design(table))
    return State(
        table, chosen, audited(chosen.prepare(table)), bool(study) or is_plain(chosen.design)
    )


def without_data() -> Work[State]:
    """A study for typed counts and estimates. Its table is empty."""
    yield Progress(0, 1)
    table = Table(tr("Population size"), {}, np.empty(0, np.intp))
    study = Study(source=Source(path=""))
    return State(table, study, study.prepare(table))


class Session(QObject):
    """Every change makes a new State, so one that fails leaves the open work untouched."""

    opened = Signal()  # another file, and with it both of the next two
    survey_changed = Signal()
    study_changed = Signal()  # any change at all
    loading_changed = Signal(bool)
    rows_wanted = Signal(list)  # someone wants to see these rows, numbered as in the file
    page_wanted = Signal(str)
    refused = Signal(object)  # a Message about something that was not done
    settling_wanted = Signal()  # the To settle list

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.outcomes: Callable[[], Outcomes] = dict  # whoever keeps the results says where
        self.state: State | None = None
        self.runner = Runner(self)
        self.is_loading = False
        self.project_path: Path | None = None
        self._undo: list[State] = []
        self._redo: list[State] = []
        self._saved: State | None = None
        # Changes asked for while the runner was busy, each with the study that it was made from.
        self._waiting: list[tuple[Study, Study, bool | None]] = []
        self.runner.failed.connect(self._go_on)
        self.runner.busy_changed.connect(lambda: self._set_loading(False))

    @property
    def survey(self) -> Survey:
        assert self.state
        return self.state.survey

    @property
    def study(self) -> Study:
        assert self.state
        return self.state.study

    @property
    def style(self) -> Style:
        """How the engine's words are shown on screen."""
        return Style(labels=self.survey.labels) if self.state else Style()

    @property
    def export_filter(self) -> ExportFilter:
        """What anything that leaves the program must pass through."""
        return ExportFilter(self.survey, self.study.report, self.study.analyses, self.outcomes())

    @property
    def input_files(self) -> list[Path]:
        """The study's files, and those that it had before the data were replaced."""
        states = [*self._undo, *filter(None, [self.state]), *self._redo]
        studies = {state.study.source: state.study for state in states}.values()
        project = self.project_path
        return [f for s in studies for f in (s.files_near(project) if project else s.files)]

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    @property
    def is_modified(self) -> bool:
        return self.state is not self._saved

    def mark_saved(self, state: State | None = None) -> None:
        """By default the present state, though it may have moved on while it was being saved."""
        self._saved = state or self.state

    def load(self, work: Work[Any], then: Callable[[Any], object]) -> None:
        """For work that will replace the study. Edits made meanwhile would be lost."""
        self.runner.start(work, then)
        self._set_loading(True)

    def start_afresh(self, state: State, saved: bool = True) -> None:
        """`saved` says that closing now would lose nothing."""
        self._undo.clear()
        self._redo.clear()
        self._waiting.clear()
        self._saved = state if saved else None
        self._show(state)
        self.opened.emit()

    def change(self, study: Study, confirmed: bool | None = None) -> None:
        """Apply a change that can be undone. One that alters the survey is worked out first."""
        assert self.state
        base, table = self.study, self.state.table

        def finish(survey: Survey) -> None:
            assert self.state
            latest = merged(base, study, self.study)  # the analyses may have been edited meanwhile
            agreed = self.state.confirmed if confirmed is None else confirmed
            self.commit(State(table, latest, survey, agreed))

        if not self.runner.is_busy:
            self._waiting.clear()  # whatever they waited for was cancelled
        if study.prepares_like(base):
            finish(self.survey)
        elif self.runner.is_busy:
            self._waiting.append((base, study, confirmed))
        else:
            self.runner.start(in_one_step(lambda: audited(study.prepare(table))), finish)

    def set_analyses(self, analyses: list[Analysis]) -> None:
        self.change(self.study.model_copy(update={"analyses": tuple(in_step(analyses))}))

    def set_report(self, plan: ReportPlan) -> None:
        if plan != self.study.report:
            self.change(self.study.model_copy(update={"report": plan}))

    def commit(self, state: State) -> None:
        assert self.state
        self._undo = [*self._undo, self.state][-_MOST_UNDO_STEPS:]
        self._redo.clear()
        self._show(state)
        self._go_on()

    def undo(self) -> None:
        self._step(self._undo, self._redo)

    def redo(self) -> None:
        self._step(self._redo, self._undo)

    def _set_loading(self, is_loading: bool) -> None:
        if is_loading != self.is_loading:
            self.is_loading = is_loading
            self.loading_changed.emit(is_loading)

    def _go_on(self) -> None:
        if not self.runner.is_busy:
            waiting, self._waiting = self._waiting, []
            for base, study, confirmed in waiting:
                self.change(merged(base, self.study, study), confirmed)

    def _step(self, source: list[State], target: list[State]) -> None:
        if source and self.state:
            self.runner.cancel()
            self._waiting.clear()
            target.append(self.state)
            self._show(source.pop())

    def _show(self, state: State) -> None:
        before, self.state = self.state, state
        if not before or before.survey is not state.survey:
            self.survey_changed.emit()
        self.study_changed.emit()
