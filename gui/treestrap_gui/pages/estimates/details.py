"""What is known of a result's workings, for those who look."""

from collections.abc import Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel, QWidget

from treestrap.analyses.base import Result
from treestrap.analyses.shared.decisions import CAVEAT, noise_line
from treestrap.analyses.shared.numbers import RATIOS, Digits
from treestrap.analyses.shared.series import reading
from treestrap.core.text import Style, joined, tr, worded
from treestrap.methods.request import MOST_REPLICATES, Method
from treestrap_gui.widgets.arranging import Apart
from treestrap_gui.widgets.basics import button, column, explain, label, panel, row

_MORE = 4  # times the replicates, which halves the Monte Carlo error


def selectable(role: str) -> QLabel:
    words = label(role=role)
    words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return words


class Details(QWidget):
    edited = Signal(object)

    def __init__(self, replicates: QWidget, notes: QWidget) -> None:
        super().__init__()
        self.method: Method | None = None
        self.workings, self.noise = selectable(""), selectable("")
        more, reseed = str(tr("More replicates")), str(tr("Another random seed"))
        self.more = button(more, self._more_replicates, "link")
        self.reseed = button(reseed, self._another_seed, "link")
        explain(
            str(tr("Draws four times as many resamples, which steadies the limits.")), self.more
        )
        explain(str(tr("Draws other resamples, to show how much the limits move.")), self.reseed)
        tools = Apart(panel(row(self.more, self.reseed)), replicates)
        self._of_replicates = panel(column(self.workings, self.noise, tools))
        self.setLayout(column(self._of_replicates, notes, label(str(CAVEAT), "hint")))

    def show_row(self, result: Result, index: int, style: Style) -> None:
        self.workings.setText(worded(joined(" ", _workings(result, index)), style))
        self.noise.setText(worded(noise_line(result, index), style))
        self._of_replicates.setVisible(isinstance(result.analysis, Method))
        self.more.setEnabled((result.analysis.get("replicates") or 0) < MOST_REPLICATES)

    def _more_replicates(self) -> None:
        if self.method:
            replicates = min(self.method.replicates * _MORE, MOST_REPLICATES)
            self.edited.emit(self.method.changed(replicates=replicates))

    def _another_seed(self) -> None:
        if self.method:
            self.edited.emit(self.method.changed(seed=self.method.seed + 1))


def _workings(result: Result, index: int) -> Iterable[str]:
    row = result.rows[index]
    digits = Digits([row])
    if row.scale in RATIOS and row.estimate is not None:
        yield tr("Coefficient: {value}.", value=reading(*digits.numbers(row)))
    if error := digits.number(row, row.se):
        yield tr("Standard error: {error}.", error=error)
    if bias := digits.number(row, row.bias):
        yield tr("Bias: {bias}.", bias=bias)
    valid, count = row.valid_replicates, result.drawn.count
    yield tr("Valid replicates: {valid} of {count}.", valid=valid, count=count)
