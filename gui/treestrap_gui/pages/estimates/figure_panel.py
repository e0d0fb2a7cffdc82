"""A result's figures, one at a time."""

from PySide6.QtWidgets import QWidget

from treestrap.analyses.base import Result
from treestrap.analyses.results import charts_of
from treestrap.analyses.shared.bootstrapped import DISTRIBUTION, SETTLING
from treestrap.core.figure import Figure
from treestrap_gui.runner import Runner, in_one_step
from treestrap_gui.session import Session
from treestrap_gui.text import tooltip, tr
from treestrap_gui.widgets.basics import Tabs, column, row
from treestrap_gui.widgets.exporting import ExportButtons
from treestrap_gui.widgets.plot import FigureView

_LEAST_HEIGHT = 200


class FigurePanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.runner = session, Runner(self)
        self.picked: str | None = None  # the user's choice of figure, which outlasts an edit
        self._subject: tuple[Result, int] | None = None
        self.tabs = Tabs(tr("Figure"), "pills")
        self.tabs.chosen.connect(self._pick)
        self.plot = FigureView(tr("Figure of the result"), True, _LEAST_HEIGHT)
        self.export = ExportButtons(self._for_export)
        self.export.setEnabled(False)
        layout = column(row(self.tabs, None, self.export), self.plot, grow=self.plot)
        layout.setSpacing(2)
        self.setLayout(layout)
        self.runner.failed.connect(lambda reason: self._show(Figure(reason.text, ())))

    def show_row(self, result: Result, index: int) -> None:
        if not result.is_complete and self.runner.is_busy:
            return  # the next preview will do
        self._subject = result, index
        self.export.setEnabled(False)
        # A run in progress shows what is quick to draw, and above all its filling histogram.
        figures = charts_of(result, self.session.survey if result.is_complete else None, index)
        wanted = self.picked if self.picked in figures or result.is_complete else DISTRIBUTION
        self.tabs.offer({key: str(chart.label) for key, chart in figures.items()}, wanted)
        for at, chart in enumerate(figures.values()):
            self.tabs.setTabToolTip(at, tooltip(chart.explanation))
        self.runner.start(in_one_step(figures[self.tabs.value].make), self._show)

    def go_stale(self) -> None:
        self.runner.cancel()
        self._subject = None
        self.export.setEnabled(False)

    def clear(self) -> None:
        self.go_stale()
        self.picked = None
        self._show(Figure("", ()))

    def _pick(self, name: str) -> None:
        self.picked = name
        if self._subject:
            self.show_row(*self._subject)

    def _show(self, figure: Figure) -> None:
        self.plot.show_figure(figure, style=self.session.style)
        is_final = self._subject is not None and self._subject[0].is_complete
        self.export.setEnabled(is_final and bool(figure.layers))

    def _for_export(self) -> Figure:
        """Where small groups are guarded, the figure is made again without them or the data."""
        assert self._subject
        result, index = self._subject
        export_filter, name = self.session.export_filter, self.tabs.value
        if not export_filter.withheld(result)[index] and (
            not export_filter.fewest or name == SETTLING
        ):
            return self.plot.figure
        figures = charts_of(export_filter.result(result), None, index)
        return figures.get(name, next(iter(figures.values()))).make()
