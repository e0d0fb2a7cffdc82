"""A progress bar with the time left and a way to stop."""

from collections.abc import Callable
from math import ceil

from PySide6.QtWidgets import QProgressBar, QWidget

from treestrap_gui.runner import Runner
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import button, label, row

_STEPS = 1000
_NARROWEST_BAR = 32  # Qt divides by zero when it paints a busy bar of a few pixels


class ProgressLine(QWidget):
    """Shows only while its runner is busy."""

    def __init__(self, runner: Runner, cancel: Callable[[], object] | None = None) -> None:
        super().__init__()
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName(tr("Progress"))
        self.time_left = label(role="muted", wrap=False)
        self.time_left.setMinimumWidth(1)  # so that it never widens the window
        self.bar.setMinimumWidth(_NARROWEST_BAR)
        self.cancel = button(tr("Cancel"), cancel or runner.cancel, "link")
        self.setLayout(row(self.bar, self.time_left, self.cancel, grow=self.bar))
        self.hide()
        runner.busy_changed.connect(self._reset)
        runner.progressed.connect(self._advance)

    def _reset(self, busy: bool) -> None:
        self.bar.setRange(0, 0)
        self.time_left.setText(tr("Working…"))
        self.setVisible(busy)

    def _advance(self, share: float, seconds: float) -> None:
        self.bar.setRange(0, _STEPS)
        self.bar.setValue(round(share * _STEPS))
        if seconds < 90:
            self.time_left.setText(tr("{0} s left", ceil(seconds)))
        else:
            self.time_left.setText(tr("{0} min left", round(seconds / 60)))
