"""A result's charts, one at a time."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from treestrap.analyses.base import Result
from treestrap.analyses.results import charts_of
from treestrap.analyses.shared.bootstrapped import DISTRIBUTION, SETTLING
from treestrap.core.figure import Figure
from treestrap.core.text import worded
from treestrap.study.display import Display, row_key
from treestrap_gui.pages.estimates.chart_dialog import ChartDialog
from treestrap_gui.runner import Runner, in_one_step
from treestrap_gui.session import Session
from treestrap_gui.text import tooltip, tr
from treestrap_gui.widgets.arranging import Apart
from treestrap_gui.widgets.basics import Tabs, button, column, panel, row
from treestrap_gui.widgets.exporting import ExportButtons
from treestrap_gui.widgets.plot import FigureView

_LEAST_HEIGHT = 250


class FigurePanel(QWidget):
    display_edited = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.runner = session, Runner(self)
        self.picked: str | None = None  # the user's choice of figure, which outlasts an edit
        self.display = Display()
        self._subject: tuple[Result, int] | None = None
        self._made = Figure("", ())  # the chart on show, before the user's changes
        self.tabs = Tabs(tr("Figure"), "pills")
        self.tabs.setUsesScrollButtons(True)
        self.tabs.chosen.connect(self._pick)
        self.plot = FigureView(tr("Figure of the result"), True, _LEAST_HEIGHT)
        self.plot.clicked.connect(self._edit)
        self.export = ExportButtons(self._for_export)
        self._tools = panel(row(button(tr("Edit chart…"), self._edit, "link"), self.export))
        self._tools.setEnabled(False)
        layout = column(Apart(self.tabs, self._tools), self.plot, grow=self.plot)
        layout.addStretch()
        layout.setSpacing(2)
        self.setLayout(layout)
        self.runner.failed.connect(lambda reason: self._show(Figure(reason.text, ())))

    def show_row(self, result: Result, index: int) -> None:
        if not result.is_complete and self.runner.is_busy:
            return  # the next preview will do
        self._subject = result, index
        self._tools.setEnabled(False)
        # A run in progress shows what is quick to draw, and above all its filling histogram.
        figures = charts_of(result, self.session.survey if result.is_complete else None, index)
        wanted = self.picked or self.display.chart if result.is_complete else DISTRIBUTION
        style = self.session.style
        self.tabs.offer({key: worded(chart.label, style) for key, chart in figures.items()}, wanted)
        for at, chart in enumerate(figures.values()):
            self.tabs.setTabToolTip(at, tooltip(worded(chart.explanation, style)))
        self.runner.start(in_one_step(figures[self.tabs.value].make), self._show)

    def show_display(self, display: Display) -> None:
        if display != self.display:
            self.display = display
            if self._subject and not self.runner.is_busy:
                self._show(self._made)

    def go_stale(self) -> None:
        self.runner.cancel()
        self._subject = None
        self._tools.setEnabled(False)

    def clear(self) -> None:
        self.go_stale()
        self.picked = None
        self._show(Figure("", ()))

    def _pick(self, name: str) -> None:
        self.picked = name
        if self._subject:
            self.show_row(*self._subject)

    def _show(self, figure: Figure) -> None:
        self._made, style = figure, self.session.style
        edited = self.display.look_of(self.tabs.value, figure).applied(figure, style)
        self.plot.show_figure(edited)
        is_final = self._subject is not None and self._subject[0].is_complete
        self._tools.setEnabled(is_final and bool(figure.layers))

    def _edit(self, part: str = "title") -> None:
        if not self._subject or not self._tools.isEnabled():
            return
        (result, index), name, display = self._subject, self.tabs.value, self.display
        dialog = ChartDialog(
            self, self._made, display.look_of(name, self._made), self.session.style
        )
        first = display.chart if display.chart in self.tabs.values else self.tabs.values[0]
        was_first = name == first and index == display.first_row(result)
        dialog.comes_first.setChecked(was_first)

        def keep() -> None:
            edited = display.with_look(dialog.look)
            if dialog.comes_first.isChecked() and not was_first:
                edited = edited.changed(chart=name, row=row_key(result.rows[index]))
            elif was_first and not dialog.comes_first.isChecked():
                edited = edited.changed(chart="", row=())
            self.display_edited.emit(edited)

        dialog.accepted.connect(keep)
        dialog.open()
        dialog.start_at(part)

    def _for_export(self) -> Figure:
        """Where small groups are guarded, the figure is made again without them or the data."""
        assert self._subject
        result, index = self._subject
        export_filter, name = self.session.export_filter, self.tabs.value
        withheld = export_filter.withheld(result)
        if (not any(withheld) and not export_filter.fewest) or (
            name == SETTLING and not withheld[index]
        ):
            return self.plot.figure
        shown = export_filter.result(result)
        charts = charts_of(shown, None, min(index, len(shown.rows) - 1))
        figures = self.display.edited(charts, export_filter.style)
        return figures.get(name, next(iter(figures.values()))).make()
