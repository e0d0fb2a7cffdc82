"""One result: a sentence, a figure and a table."""

from PySide6.QtWidgets import QFrame

from treestrap.analysis import Analysis
from treestrap.bootstrap.result import Result
from treestrap.figures.distribution import distribution
from treestrap.figures.figure import Figure
from treestrap.messages import Message
from treestrap.presentation.results import result_sheet, sentence
from treestrap.presentation.sheet import Sheet
from treestrap_gui.results import Results
from treestrap_gui.widgets.basics import MARGIN, button, column, label, panel, row
from treestrap_gui.widgets.exporting import ExportButtons
from treestrap_gui.widgets.messages import MessageList
from treestrap_gui.widgets.plot import FigureView
from treestrap_gui.widgets.progress import ProgressLine
from treestrap_gui.widgets.sheet_view import SheetView


class ResultView(QFrame):
    def __init__(self, results: Results) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.results = results
        self.analysis: Analysis | None = None
        self.result: Result | None = None  # what is on show, which may be unfinished or stale
        self.sentence = label(role="lead")
        self.progress = ProgressLine(results.runner, results.cancel)
        self.again = button(self.tr("Run again"), self._run_again)
        self.messages = MessageList()
        self.messages.rows_wanted.connect(results.session.rows_wanted)
        self.plot = FigureView(self.tr("Bootstrap distribution"))
        self.plot.setMinimumHeight(220)
        self.table = SheetView(self.tr("Result"))
        self.table.row_chosen.connect(self._draw)
        self.figure_export = ExportButtons(lambda: self.plot.figure)
        self.table_export = ExportButtons(lambda: self.table.sheet)
        self.body = panel(
            column(
                self.sentence,
                row(None, self.figure_export),
                self.plot,
                row(None, self.table_export),
                self.table,
                grow=self.plot,
            )
        )
        again = row(self.again, None)
        self.setLayout(
            column(self.progress, self.body, self.messages, again, margin=MARGIN, grow=self.body)
        )
        results.changed.connect(self.refresh)
        results.previewed.connect(self._preview)

    def show_analysis(self, analysis: Analysis | None) -> None:
        self.analysis = analysis
        if analysis:
            self.results.prefer(analysis)
        self.refresh()

    def refresh(self) -> None:
        outcome = self.results.outcome(self.analysis) if self.analysis else None
        # While its successor is computed, the last result stays, greyed.
        self.body.setEnabled(isinstance(outcome, Result))
        self.again.setVisible(isinstance(outcome, Message) and outcome.code == "cancelled")
        if isinstance(outcome, Result):
            self._show(outcome)
            self.messages.show_messages(outcome.messages)
        elif outcome or not self.analysis:
            self.result = None
            self.sentence.clear()
            self.table.show_sheet(Sheet("", (), ()))
            self.plot.show_figure(Figure("", ()))
            self.messages.show_messages([outcome] if outcome else [])

    def _preview(self, result: Result) -> None:
        if result.analysis == self.analysis:
            self._show(result)

    def _show(self, result: Result) -> None:
        if result is not self.result:
            self.result = result
            self.sentence.setText(sentence(result))
            self.table.show_sheet(result_sheet(result))
            self.table.fit_height(6)
            self._draw(result.headline)

    def _draw(self, index: int) -> None:
        if self.result:
            self.plot.show_figure(distribution(self.result, index))

    def _run_again(self) -> None:
        if self.analysis:
            self.results.retry(self.analysis)
