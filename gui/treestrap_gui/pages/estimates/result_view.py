"""One result: a sentence, a figure, a table, and what to know about them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from time import monotonic

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel, QWidget

from treestrap.analyses.base import Analysis, Result
from treestrap.analyses.results import decision, method_line, sentence
from treestrap.analyses.shared.decisions import CAVEAT, noise_line
from treestrap.core.messages import Message, note
from treestrap.methods.request import MOST_REPLICATES, Method
from treestrap_gui.pages.data.changes import remedies
from treestrap_gui.pages.estimates.figure_panel import FigurePanel
from treestrap_gui.pages.estimates.table_panel import TablePanel
from treestrap_gui.results import Results
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import button, column, explain, label, row
from treestrap_gui.widgets.messages import MessageList
from treestrap_gui.widgets.veil import Veiled

_MORE = 4  # times the replicates, which halves the Monte Carlo error
_SECONDS_BEFORE_PREVIEW = 0.3  # a shorter run would only flicker
_MOST_WARNINGS_ON_TOP = 2
_MOST_ROWS_UNDER_FIGURE = 10


def _selectable(role: str) -> QLabel:
    words = label(role=role)
    words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return words


class ResultView(QWidget):
    edited = Signal(object)
    row_shown = Signal(object, int)  # the result if it is finished and current, else None

    def __init__(self, results: Results) -> None:
        super().__init__()
        self.results = results
        self.analysis: Analysis | None = None
        self.result: Result | None = None  # what is on show, which may be unfinished or stale
        self.index = 0  # the row that the sentence and the figure are about
        self._asked_at = 0.0
        self.sentence, self.decision = _selectable("lead"), _selectable("decision")
        self.method, self.noise = _selectable("muted"), _selectable("muted")
        self.problem, self.warnings, self.notes = (
            MessageList(self._remedies, line_length=90) for _ in range(3)
        )
        self.figures, self.tables = FigurePanel(results.session), TablePanel(results.session)
        self.plot, self.figure_export = self.figures.plot, self.figures.export
        self.table, self.table_export = self.tables.table, self.tables.export
        self.more = button(tr("More replicates"), self._more_replicates, "link")
        self.reseed = button(tr("Another random seed"), self._another_seed, "link")
        explain(tr("Draws four times as many resamples, which steadies the limits."), self.more)
        explain(tr("Draws other resamples, to show how much the limits move."), self.reseed)
        self._middle = column(self.figures, self.tables, grow=self.figures)
        self.body = Veiled(
            column(
                self.sentence,
                self.decision,
                self.warnings,
                self._middle,
                self.method,
                row(self.noise, self.more, self.reseed, grow=self.noise),
                self.notes,
                label(str(CAVEAT), "hint"),
                grow=self._middle,
            )
        )
        layout = column(self.problem, self.body, grow=self.body)
        layout.addStretch()
        self.setLayout(layout)
        self.table.row_chosen.connect(self._show_row)
        for messages in (self.problem, self.warnings, self.notes):
            messages.rows_wanted.connect(results.session.rows_wanted)
        results.changed.connect(self.refresh)
        results.previewed.connect(self._preview)

    def show_analysis(self, analysis: Analysis | None, is_other: bool) -> None:
        """While an edited analysis is computed its last result stays, greyed; another's goes."""
        if is_other:
            self.result = None
            self.figures.clear()
            self.body.hide()
        if analysis != self.analysis:
            self._asked_at = monotonic()
        self.analysis = analysis
        if analysis:
            self.results.prefer(analysis)
        self.refresh()

    def refresh(self) -> None:
        outcome = self.results.outcome(self.analysis) if self.analysis else None
        self.problem.show_messages([_as_shown(outcome)] if isinstance(outcome, Message) else [])
        if isinstance(outcome, Result):
            if outcome is not self.result or self.body.is_veiled:
                self._show(outcome)
            return
        self._veil(True)
        self.figures.go_stale()
        self.tables.go_stale()
        self.row_shown.emit(None, 0)
        if outcome:
            self.result = None
            self.body.hide()

    def _veil(self, is_stale: bool) -> None:
        self.body.is_veiled = is_stale
        for messages in (self.warnings, self.notes):  # their rows and repairs may be out of date
            messages.setEnabled(not is_stale)

    def _preview(self, result: Result) -> None:
        is_due = monotonic() > self._asked_at + _SECONDS_BEFORE_PREVIEW
        if result.analysis == self.analysis and result.drawn.count and is_due:
            self._show(result)

    def _show(self, result: Result) -> None:
        if not self.result or _row_names(self.result) != _row_names(result):
            self.index = result.headline
        self.result = result
        self.tables.show_result(result)
        self.method.setText(method_line(result))
        for link in (self.more, self.reseed):
            link.setVisible(isinstance(result.analysis, Method))
        self.more.setEnabled((result.analysis.get("replicates") or 0) < MOST_REPLICATES)
        if result.is_complete or self.body.is_veiled:
            self._show_messages(result.messages if result.is_complete else ())
        # A long table comes before its still longer forest plot.
        is_long = len(result.rows) > _MOST_ROWS_UNDER_FIGURE and result.rows[0].at is None
        place = 0 if is_long else 1
        if self._middle.indexOf(self.tables) != place:
            self._middle.insertWidget(place, self.tables)
        self.table.fit_height(14 if is_long else 4 if result.rows[0].at is not None else 6)
        self._veil(False)
        self.body.show()
        self.table.mark_row(self.index)
        self._show_row(self.index)

    def _show_messages(self, messages: Iterable[Message]) -> None:
        everything = list(messages)
        serious = [each for each in everything if each.severity != "note"]
        # What is wrong with the links is the same for every result, so it makes way for the rest.
        serious.sort(key=lambda each: each in self.results.session.survey.messages)
        on_top = serious[:_MOST_WARNINGS_ON_TOP]
        self.notes.show_messages(each for each in everything if each not in on_top)
        if rest := len(serious) - len(on_top):
            on_top.append(note("more", "Scroll down for more warnings ({count}).", count=rest))
        self.warnings.show_messages(on_top)

    def _show_row(self, index: int) -> None:
        self.index, result = index, self.result
        if result and not self.body.is_veiled:
            self.sentence.setText(sentence(result, index))
            self.decision.setText(decision(result, index))
            self.decision.setVisible(bool(self.decision.text()))
            self.noise.setText(noise_line(result, index))
            self.figures.show_row(result, index)
            self.row_shown.emit(result if result.is_complete else None, index)

    def _remedies(self, message: Message) -> Iterable[tuple[str, Callable[[], object]]]:
        if message.code in ("cancelled", "fault"):
            yield tr("Run again"), self._run_again
        yield from remedies(self.results.session, message)

    def _run_again(self) -> None:
        if self.analysis:
            self.results.retry(self.analysis)

    def _more_replicates(self) -> None:
        if isinstance(self.analysis, Method):
            replicates = min(self.analysis.replicates * _MORE, MOST_REPLICATES)
            self.edited.emit(self.analysis.changed(replicates=replicates))

    def _another_seed(self) -> None:
        if isinstance(self.analysis, Method):
            self.edited.emit(self.analysis.changed(seed=self.analysis.seed + 1))


def _row_names(result: Result) -> list[tuple[str, str | None]]:
    return [(each.term, each.group) for each in result.rows]


def _as_shown(problem: Message) -> Message:
    """A form that is not yet filled in is no error."""
    if problem.code == "incomplete" and (field := problem.values.get("label")):
        return note("incomplete", "To see a result, fill in “{label}” on the left.", label=field)
    return replace(problem, severity="note") if problem.code == "incomplete" else problem
