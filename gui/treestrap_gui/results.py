"""Keep a result for each of the study's analyses, running those that have none."""

from collections.abc import Mapping
from copy import copy

from PySide6.QtCore import QObject, QTimer, Signal

from treestrap.analyses.base import Analysis, Result
from treestrap.core.messages import Message, note
from treestrap.core.work import Work
from treestrap_gui.runner import Runner
from treestrap_gui.session import Session, State

_SETTLE_MS = 60  # lets a burst of changes end before anything runs


def _with_sheet(work: Work[Result]) -> Work[Result]:
    """A long table is slow to make, so it is done on the worker's thread, and remembered."""
    result = yield from work
    _ = result.sheet
    return result


class Results(QObject):
    """Everything here belongs to the current survey, so nothing stale can be had from it."""

    changed = Signal()
    previewed = Signal(object)  # an unfinished Result

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session, self.runner = session, Runner(self)
        self._outcomes: dict[Analysis, Result | Message] = {}
        self._spare: Result | None = None  # may lend its replicates to the edited analysis
        self._state: State | None = None  # that the outcomes belong to
        self._wanted: Analysis | None = None
        self.in_progress: Analysis | None = None
        session.outcomes = lambda: self.outcomes
        self._timer = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._timer.timeout.connect(self._run_next)
        self.runner.previewed.connect(self.previewed)
        self.runner.failed.connect(self._keep)
        session.survey_changed.connect(self._forget)
        session.study_changed.connect(self._follow_study)

    def outcome(self, analysis: Analysis) -> Result | Message | None:
        """The result, or why there is none, or None while it is still to come."""
        return self._outcomes.get(analysis)

    @property
    def outcomes(self) -> dict[Analysis, Result | Message]:
        return dict(self._outcomes)

    def restore(self, outcomes: Mapping[Analysis, Result | Message]) -> None:
        """Take outcomes that belong to the current survey."""
        self._outcomes |= outcomes
        self.changed.emit()

    def prefer(self, analysis: Analysis) -> None:
        """Run this one first, since the user is looking at it."""
        self._wanted = analysis
        self._timer.start()

    def cancel(self) -> None:
        self.runner.cancel()
        self._keep(note("cancelled", "The run was cancelled, so there is no result."))

    def retry(self, analysis: Analysis) -> None:
        self._outcomes.pop(analysis, None)
        self.prefer(analysis)
        self.changed.emit()

    def stop(self) -> None:
        self._timer.stop()
        self.runner.cancel()
        self.in_progress = None

    def _forget(self) -> None:
        self.stop()
        before, now = self._state, self.session.state
        kept = self._outcomes if before and now and now.gives_results_of(before) else {}
        # Copies, so that whatever shows a result words it anew.
        self._outcomes = {analysis: copy(outcome) for analysis, outcome in kept.items()}
        self._state, self._spare = now, None

    def _follow_study(self) -> None:
        analyses = self.session.study.analyses
        for analysis in self._outcomes.keys() - set(analyses):
            if isinstance(dropped := self._outcomes.pop(analysis), Result):
                self._spare = dropped
        if self.in_progress not in analyses:
            self.stop()
        self._timer.start()
        self.changed.emit()

    def _run_next(self) -> None:
        waiting = [each for each in self.session.study.analyses if each not in self._outcomes]
        if self._wanted in waiting and self._wanted != self.in_progress:
            self.in_progress = self._wanted
        elif waiting and not (self.in_progress and self.runner.is_busy):
            self.in_progress = waiting[0]
        else:
            return
        work = self.in_progress.analysing(self.session.survey, self._spare)
        self.runner.start(_with_sheet(work), self._keep)

    def _keep(self, outcome: Result | Message) -> None:
        if self.in_progress:
            self._outcomes[self.in_progress], self.in_progress = outcome, None
            self.changed.emit()
            self._run_next()
