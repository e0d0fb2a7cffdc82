"""The right-hand side of the Estimates page: a result, or how it was made."""

from PySide6.QtWidgets import QFrame, QStackedWidget

from treestrap.analyses.base import Analysis
from treestrap_gui.pages.estimates.lesson_view import LessonView
from treestrap_gui.pages.estimates.result_view import ResultView
from treestrap_gui.results import Results
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import MARGIN, Tabs, column, row, scrolling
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
        for view, name in ((self.view, tr("Result page")), (self.lesson, tr("Lesson"))):
            view.setProperty("role", "clear")
            area = scrolling(view)
            area.setProperty("role", "clear")
            area.setAccessibleName(name)
            view.setAutoFillBackground(False)
            view.setContentsMargins(MARGIN, 0, MARGIN, 6)
            self.stack.addWidget(area)
        top = row(self.tabs, None, self.progress, grow=self.progress)
        top.setContentsMargins(MARGIN - 4, 2, MARGIN, 0)
        self.setLayout(column(top, self.stack, margin=2, grow=self.stack))
        self.tabs.currentChanged.connect(self.stack.setCurrentIndex)
        self.view.row_shown.connect(self.lesson.show_row)

    def show_analysis(self, analysis: Analysis | None, is_other: bool) -> None:
        self.view.show_analysis(analysis, is_other)
        if is_other:
            self.tabs.setCurrentIndex(0)
