"""The right-hand side of the Estimates page: a result, or how it was made."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QScrollArea, QStackedWidget

from treestrap.study.display import Entry
from treestrap_gui.pages.estimates.lesson_view import LessonView
from treestrap_gui.pages.estimates.result_view import ResultView
from treestrap_gui.results import Results
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import MARGIN, Tabs, button, column, row, scrolling
from treestrap_gui.widgets.progress import ProgressLine


class ResultCard(QFrame):
    def __init__(self, results: Results) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.view, self.lesson = ResultView(results), LessonView(results.session)
        self.tabs = Tabs(tr("View"))
        self.tabs.offer({"result": tr("Result"), "lesson": tr("How it works")})
        self.progress = ProgressLine(results.runner, results.cancel)
        self.progress.setMaximumWidth(360)
        self.stack = QStackedWidget()
        self._areas: list[QScrollArea] = []
        for view, name in ((self.view, tr("Result page")), (self.lesson, tr("Lesson"))):
            view.setProperty("role", "clear")
            area = scrolling(view)
            area.setProperty("role", "clear")
            area.setAccessibleName(name)
            view.setAutoFillBackground(False)
            view.setContentsMargins(MARGIN, 0, MARGIN, 6)
            self.stack.addWidget(area)
            self._areas.append(area)
        self.widen = button(tr("Hide options"), self._name_widen, "link")
        self.widen.setCheckable(True)
        top = row(self.tabs, None, self.progress, self.widen, grow=self.progress)
        top.setContentsMargins(MARGIN - 4, 2, MARGIN, 0)
        self.setLayout(column(top, self.stack, margin=2, grow=self.stack))
        self.view.details_wanted.connect(lambda: QTimer.singleShot(50, self, self._to_the_end))
        self.tabs.currentChanged.connect(self.stack.setCurrentIndex)
        self.view.row_shown.connect(self.lesson.show_row)

    def _to_the_end(self) -> None:
        bar = self._areas[0].verticalScrollBar()
        bar.setValue(bar.maximum())

    def _name_widen(self) -> None:
        self.widen.setText(tr("Show options") if self.widen.isChecked() else tr("Hide options"))

    def show_entry(self, entry: Entry | None, is_other: bool) -> None:
        self.view.show_entry(entry, is_other)
        if is_other:
            self.tabs.setCurrentIndex(0)
            self._areas[0].verticalScrollBar().setValue(0)
