"""Run the engine's work on a QThread, so that the window never waits."""

from collections.abc import Callable
from time import monotonic
from typing import Any

from PySide6.QtCore import QObject, QThread, Signal

from treestrap.core.messages import InputError, error
from treestrap.core.work import Progress, Work

_SECONDS_BETWEEN_REPORTS = 0.06
_FAULT = error("fault", "Treestrap met a fault of its own, so this could not be done.")


def in_one_step(job: Callable[[], Any]) -> Work[Any]:
    """Work that has no progress to report."""
    yield Progress(0, 1)
    return job()


class _Thread(QThread):
    progressed = Signal(object, float, object, object)

    def __init__(self, work: Work[Any], parent: QObject) -> None:
        super().__init__(parent)
        self.work = work
        self.value: Any = None
        self.error: Exception | None = None

    def run(self) -> None:
        started = monotonic()
        due = started + _SECONDS_BETWEEN_REPORTS
        try:
            while not self.isInterruptionRequested():
                progress = next(self.work)
                if (now := monotonic()) >= due and progress.done:
                    share = progress.done / progress.total
                    preview = progress.preview() if progress.preview else None
                    self.progressed.emit(self, share, (now - started) * (1 / share - 1), preview)
                    # However slow a preview is, previews take a small part of the time.
                    due = now + max(_SECONDS_BETWEEN_REPORTS, 8 * (monotonic() - now))
        except StopIteration as stop:
            self.value = stop.value
        except Exception as problem:
            self.error = problem
        finally:
            self.work.close()


class Runner(QObject):
    """Does one piece of work at a time. New work cancels the last, whose signals are dropped."""

    busy_changed = Signal(bool)
    progressed = Signal(float, float)  # the share done, and the seconds left
    previewed = Signal(object)
    failed = Signal(object)  # a Message

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._current: _Thread | None = None
        self._then: Callable[[Any], object] | None = None

    @property
    def is_busy(self) -> bool:
        return self._current is not None

    def start(self, work: Work[Any], then: Callable[[Any], object] | None = None) -> None:
        """`then` is called on the window's thread with what the work returns."""
        if self._current:
            self._current.requestInterruption()
        self._current, self._then = _Thread(work, self), then
        self._current.progressed.connect(self._report)
        self._current.finished.connect(self._finish)
        self._current.start()
        self.busy_changed.emit(True)

    def start_here(self, work: Work[Any], then: Callable[[Any], object]) -> None:
        """For work that Qt allows only on the window's thread: one step, then the event loop."""
        try:
            next(work)
        except StopIteration as stop:
            then(stop.value)
        else:
            # Waiting on a worker between steps keeps this busy and open to Cancel like any work.
            self.start(in_one_step(lambda: None), lambda _: self.start_here(work, then))

    def cancel(self) -> None:
        if self._current:
            # It stays our child until it ends: destroying a running thread aborts the program.
            self._current.requestInterruption()
            self._current = self._then = None
            self.busy_changed.emit(False)

    def shut_down(self) -> None:
        self.cancel()
        for thread in self.findChildren(_Thread):
            thread.wait()

    def _report(self, thread: _Thread, share: float, seconds_left: float, preview: object) -> None:
        if thread is self._current:
            self.progressed.emit(share, seconds_left)
            if preview is not None:
                self.previewed.emit(preview)

    def _finish(self) -> None:
        thread, then = self.sender(), self._then
        assert isinstance(thread, _Thread)
        thread.deleteLater()
        if thread is not self._current:
            return
        self._current = self._then = None
        self.busy_changed.emit(False)
        if isinstance(thread.error, InputError):
            self.failed.emit(thread.error.message)
        elif thread.error:
            self.failed.emit(_FAULT)  # so that nothing goes on waiting for the work
            raise thread.error
        elif then:
            then(thread.value)
