"""One result as a report would show it: a sentence, the table, a chart, and what bears on them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from time import monotonic

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from treestrap.analyses.base import Analysis, Result
from treestrap.analyses.results import decision, method_line, sentence
from treestrap.core.messages import Message, note
from treestrap.core.text import worded
from treestrap.methods.request import Method
from treestrap.study.display import Display, Entry
from treestrap_gui.pages.data.changes import remedies
from treestrap_gui.pages.estimates.details import Details, selectable
from treestrap_gui.pages.estimates.figure_panel import FigurePanel
from treestrap_gui.pages.estimates.table_panel import MARK, TablePanel
from treestrap_gui.results import Results
from treestrap_gui.text import tr
from treestrap_gui.widgets.arranging import Disclosure
from treestrap_gui.widgets.basics import column
from treestrap_gui.widgets.messages import MessageList
from treestrap_gui.widgets.veil import Veiled

_SECONDS_BEFORE_PREVIEW = 0.3  # a shorter run would only flicker
_MOST_WARNINGS_ON_TOP = 2
_MOST_LIVE_ROWS = 40  # a longer table is too slow to follow a run, so only the histogram does
_OF_THE_DATA = ("degrees-replaced", "joined")  # beside the survey's own messages


class ResultView(QWidget):
    edited = Signal(object)
    details_wanted = Signal()
    row_shown = Signal(object, int)  # the result if it is finished and current, else None

    def __init__(self, results: Results) -> None:
        super().__init__()
        self.results, self.session = results, results.session
        self.analysis: Analysis | None = None
        self.result: Result | None = None  # what is on show, which may be unfinished or stale
        self.index = 0  # the row that the sentence and the figure are about
        self._is_chosen = False  # whether the user picked it
        self._asked_at = 0.0
        self.sentence, self.decision = selectable("lead"), selectable("decision")
        self.method = selectable("muted")
        self.problem, self.warnings, self.notes, self.data_notes = (
            MessageList(self._remedies, line_length=60) for _ in range(4)
        )
        self.figures, self.tables = FigurePanel(self.session), TablePanel(self.session)
        self.plot, self.figure_export = self.figures.plot, self.figures.export
        self.table, self.table_export = self.tables.table, self.tables.export
        self.details = Details(self.tables.replicates, self.data_notes)
        self.about_data = self.tables.about_data
        self.about_data.clicked.connect(self._show_details)
        self.disclosure = Disclosure(tr("Details"), self.details)
        parts = column(
            self.sentence,
            self.decision,
            self.warnings,
            self.tables,
            self.figures,
            self.method,
            self.notes,
            self.disclosure,
            self.details,
            grow=self.figures,
        )
        self.body = Veiled(parts)
        layout = column(self.problem, self.body, grow=self.body)
        layout.addStretch()
        self.setLayout(layout)
        self.table.row_chosen.connect(self._choose_row)
        self.details.edited.connect(self.edited)
        for messages in (self.problem, self.warnings, self.notes, self.data_notes):
            messages.rows_wanted.connect(self.session.rows_wanted)
        results.changed.connect(self.refresh)
        results.previewed.connect(self._preview)

    def show_entry(self, entry: Entry | None, is_other: bool) -> None:
        """While an edited analysis is computed its last result stays, greyed; another's goes."""
        analysis, display = entry or (None, Display())
        if is_other:
            self.result = None
            self.figures.clear()
            self.body.hide()
        if analysis != self.analysis:
            self._asked_at = monotonic()
        self.analysis = analysis
        self.details.method = analysis if isinstance(analysis, Method) else None
        self.tables.title = display.title
        self.figures.show_display(display)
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
        for messages in (self.warnings, self.notes, self.data_notes):  # their repairs may be stale
            messages.setEnabled(not is_stale)

    def _preview(self, result: Result) -> None:
        is_due = monotonic() > self._asked_at + _SECONDS_BEFORE_PREVIEW
        if result.analysis != self.analysis or not result.drawn.count or not is_due:
            return
        if result.is_complete:  # the run may yet add to it, so it must not pass for the result
            return
        is_begun = self.result and self.result.analysis == result.analysis
        if is_begun and not self.body.is_veiled and len(result.rows) > _MOST_LIVE_ROWS:
            self.figures.show_row(result, self.index)
        else:
            self._show(result)

    def _show(self, result: Result) -> None:
        if not self.result or _row_names(self.result) != _row_names(result):
            self.index, self._is_chosen = self.figures.display.first_row(result), False
        self.result = result
        self.tables.show_result(result)
        self.method.setText(worded(method_line(result), self.session.style))
        if result.is_complete or self.body.is_veiled:
            said = (self.table.sheet.notes, result.messages) if result.is_complete else ((), ())
            self._show_messages(*said)
        self._veil(False)
        self.body.show()
        self.table.mark_row(self.index)
        self._show_row(self.index)

    def _show_messages(self, messages: Sequence[Message], in_full: Sequence[Message]) -> None:
        """What is wrong with the data is the same for every result, so it takes one line here.

        A table's `messages` may sum up its result's, which then stand `in_full` under Details.
        """
        general = {*_OF_THE_DATA, *(each.code for each in self.session.survey.messages)}
        of_data = [each for each in messages if each.code in general]
        own = [each for each in messages if each.code not in (*general, MARK)]
        serious = sorted((each for each in own if each.severity != "note"), key=self._mildness)
        on_top = serious[:_MOST_WARNINGS_ON_TOP]
        self.notes.show_messages(sorted((m for m in own if m not in on_top), key=self._mildness))
        self.data_notes.show_messages([*of_data, *(m for m in in_full if m not in messages)])
        count = sum(each.severity != "note" for each in of_data)
        self.about_data.setText(tr("Warnings about the data: {count}", count=count))
        self.about_data.setVisible(count > 0)
        if rest := len(serious[_MOST_WARNINGS_ON_TOP:]):
            on_top.append(note("more", "More warnings stand under the chart: {count}.", count=rest))
        self.warnings.show_messages(on_top)

    def _mildness(self, message: Message) -> tuple[bool, bool]:
        is_about_others = bool(message.about) and self.index not in message.about
        return message.severity != "error", is_about_others

    def _choose_row(self, index: int) -> None:
        self._is_chosen = True
        self._show_row(index)

    def _show_row(self, index: int) -> None:
        self.index, result, style = index, self.result, self.session.style
        if result and not self.body.is_veiled:
            about = index if self._is_chosen else None  # until then, the words sum up every row
            self.sentence.setText(worded(sentence(result, about), style))
            self.decision.setText(worded(decision(result, about), style))
            self.decision.setVisible(bool(self.decision.text()))
            self.details.show_row(result, index, style)
            self.figures.show_row(result, index)
            self.row_shown.emit(result if result.is_complete else None, index)

    def _remedies(self, message: Message) -> Iterable[tuple[str, Callable[[], object]]]:
        if message.code in ("cancelled", "fault"):
            yield tr("Run again"), self._run_again
        yield from remedies(self.session, message)

    def _show_details(self) -> None:
        self.disclosure.setChecked(True)
        self.details_wanted.emit()

    def _run_again(self) -> None:
        if self.analysis:
            self.results.retry(self.analysis)


def _row_names(result: Result) -> list[tuple[str, str | None]]:
    return [(each.term, each.group) for each in result.rows]


def _as_shown(problem: Message) -> Message:
    """A form that is not yet filled in is no error."""
    if problem.code == "incomplete" and (field := problem.values.get("label")):
        return note("incomplete", "To see a result, fill in “{label}” on the left.", label=field)
    return replace(problem, severity="note") if problem.code == "incomplete" else problem
