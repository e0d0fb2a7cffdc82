"""How it works: step through resamples of the user's own data."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QSpinBox, QWidget

from treestrap.analyses.base import Result
from treestrap.analyses.shared.lesson import Lesson, PopulationLesson, Steps, first_steps, stepping
from treestrap.core.figure import Figure
from treestrap.core.messages import Message, note
from treestrap.core.sheet import Sheet
from treestrap.core.text import worded
from treestrap.core.work import Progress, Work
from treestrap.output.figures.lesson import map_people, where_it_lands, who_was_drawn
from treestrap.output.figures.trees import TreeMap
from treestrap.output.tables.lesson import commentary, status_sheet, unit_name, units_sheet
from treestrap_gui.runner import Runner
from treestrap_gui.session import Session
from treestrap_gui.text import tr
from treestrap_gui.widgets.arranging import Apart
from treestrap_gui.widgets.basics import MARGIN, Tabs, button, column, label, panel, row
from treestrap_gui.widgets.exporting import ExportButtons
from treestrap_gui.widgets.messages import MessageList
from treestrap_gui.widgets.plot import FigureView
from treestrap_gui.widgets.progress import ProgressLine
from treestrap_gui.widgets.sheet_view import SheetView

_STRIDES = (1, 10, 100, 1000)
_NO_RESULT = note("no-result", "This view needs the analysis's finished result.")


@dataclass(frozen=True, eq=False)
class _Scene:
    steps: Steps
    places: TreeMap
    words: str
    figures: tuple[Figure, Figure]
    sheets: tuple[Sheet, Sheet]


def _staging(start: _Scene | Callable[[], Lesson], total: int, attempt: int) -> Work[_Scene]:
    """Go on from a scene, or begin a lesson, until there are `total` steps."""
    yield Progress(0, 1)
    steps = start.steps if isinstance(start, _Scene) else first_steps(start())
    places = start.places if isinstance(start, _Scene) else map_people(steps.lesson)
    if total > len(steps):
        steps = yield from stepping(steps, total - len(steps), attempt)
    figures = who_was_drawn(steps, places), where_it_lands(steps)
    return _Scene(
        steps, places, commentary(steps), figures, (units_sheet(steps), status_sheet(steps))
    )


class LessonView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.runner = session, Runner(self)
        self.scene: _Scene | None = None
        self._subject: tuple[Result | None, int] = None, 0
        self._wanted = self._attempt = 0  # steps asked for, and how often the user started again
        self._size: int | None = None
        self.mode = Tabs(tr("What to draw"), "pills")
        self.mode.offer(
            {
                "resample": tr("Resample your data"),
                "population": tr("Treat your data as a population"),
            }
        )
        self.size_box = QSpinBox(minimum=2)
        self.size_box.setKeyboardTracking(False)
        self.size_box.setAccessibleName(tr("Sample size"))
        self.unit = label(tr("Sample size"), wrap=False)
        self.sizing = panel(row(self.unit, self.size_box))
        self.words, self.problem = label(), MessageList()
        self.words.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self.plots = FigureView(tr("Who was drawn")), FigureView(tr("Values drawn"))
        self.tables = SheetView(tr("Times drawn")), SheetView(tr("Statuses drawn"))
        self._headings = [label(role="heading") for _ in range(4)]
        self.exports = [ExportButtons(partial(self._content, at)) for at in range(4)]
        strides = [
            button(tr("Draw {0}", count), partial(self._step, count), role)
            for count, role in zip(_STRIDES, ("primary", "", "", ""), strict=True)
        ]
        progress = ProgressLine(self.runner, self._stop)
        progress.setMaximumWidth(280)
        again = button(tr("Start again"), self._start_again, "link")
        grid = self._grid()
        tools = Apart(panel(row(*strides)), panel(row(progress, again)))
        self.body = panel(column(self.words, tools, grid, grow=grid))
        layout = column(Apart(self.mode, self.sizing), self.problem, self.body, grow=self.body)
        layout.addStretch()
        self.setLayout(layout)
        self.mode.chosen.connect(self._begin)
        self.size_box.valueChanged.connect(self._resize)
        self.runner.failed.connect(self._fail)
        session.study_changed.connect(self._guard_exports)

    def show_row(self, result: Result | None, index: int) -> None:
        if (result, index) != self._subject:
            self._subject, self._size = (result, index), None
            self._begin()

    def showEvent(self, event: QShowEvent) -> None:
        if not self.scene and not self.runner.is_busy:
            self._begin()
        super().showEvent(event)

    def _grid(self) -> QLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(MARGIN)
        grid.setRowStretch(0, 1)
        for at, view in enumerate((*self.plots, *self.tables)):
            heading = self._headings[at]
            box = column(Apart(heading, self.exports[at]), view, grow=view)
            box.setSpacing(2)
            grid.addLayout(box, *divmod(at, 2))
            grid.setColumnStretch(at % 2, 1)
            if isinstance(view, SheetView):
                view.setFixedHeight(7 * view.verticalHeader().defaultSectionSize())
            else:
                view.setMinimumSize(150, 230)
        return grid

    def _content(self, at: int) -> Figure | Sheet:
        assert self.scene
        content: tuple[Figure | Sheet, ...] = (*self.scene.figures, *self.scene.sheets)
        return content[at]

    def _begin(self) -> None:
        self.runner.cancel()
        self.scene, self._wanted = None, 0
        self.sizing.setVisible(self.mode.value == "population")
        self.body.setEnabled(False)
        if not self._subject[0]:
            self._fail(_NO_RESULT)
        elif self.isVisible():
            self._step(0)

    def _start_again(self) -> None:
        self._attempt += 1
        self._begin()

    def _resize(self, size: int) -> None:
        self._size = size
        self._begin()

    def _step(self, count: int) -> None:
        """Clicks that come while the last is being drawn all count."""
        result, index = self._subject
        assert result
        self._wanted += count
        make: Callable[[], Lesson] = partial(Lesson, self.session.survey, result, index)
        if self.mode.value == "population":
            make = partial(
                PopulationLesson, self.session.survey, result, index, self._size, self._attempt
            )
        self.runner.start(_staging(self.scene or make, self._wanted, self._attempt), self._show)

    def _stop(self) -> None:
        if self.scene:
            self.runner.cancel()
            self._wanted = len(self.scene.steps)

    def _show(self, scene: _Scene) -> None:
        is_same, self.scene = self.scene is not None, scene
        self.problem.show_messages([])
        self.body.setEnabled(True)
        self.body.show()
        self.words.setText(worded(scene.words, self.session.style))
        self._guard_exports()
        self.plots[0].show_figure(scene.figures[0], keep_view=is_same)
        self.plots[1].show_figure(scene.figures[1])
        for table, sheet in zip(self.tables, scene.sheets, strict=True):
            table.show_sheet(sheet)
        for at, heading in enumerate(self._headings):
            heading.setText(worded(self._content(at).title, self.session.style))
        if isinstance(lesson := scene.steps.lesson, PopulationLesson):
            with QSignalBlocker(self.size_box):
                self.size_box.setMaximum(lesson.unit_count)
                self.size_box.setValue(lesson.size)
            self.unit.setText(tr("Sample size ({units})", units=unit_name(lesson)))

    def _guard_exports(self) -> None:
        lesson = self.scene.steps.lesson if self.scene else None
        is_free = lesson and not self.session.export_filter.withheld(lesson.result)[lesson.index]
        for export in self.exports:
            export.setEnabled(bool(is_free))

    def _fail(self, message: Message) -> None:
        self.body.hide()
        self.problem.show_messages([message])
