"""The report's pages, from the chosen item on."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QImage, QPixmap, QResizeEvent
from PySide6.QtWidgets import QLabel, QScrollArea

from treestrap.output.report.report import assembling
from treestrap_gui.pages.report.paper import PAGE_WIDTH, as_images
from treestrap_gui.results import Results
from treestrap_gui.runner import Runner
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import MARGIN, column, empty, label, panel

_MOST_ITEMS, _MOST_PAGES = 8, 5  # keeps the preview of a long report quick
_SETTLE_MS = 200


class Preview(QScrollArea):
    def __init__(self, results: Results) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(tr("Preview"))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.results, self.runner = results, Runner(self)
        self.first, self.total = 0, 0
        self.timer = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self.timer.timeout.connect(self._draw)
        self.sheets = column()
        self.sheets.setSpacing(MARGIN)
        self.more = label(tr("Preparing the preview…"), "muted")
        self.more.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setWidget(panel(column(self.sheets, self.more, None)))

    def show_from(self, first: int, total: int) -> None:
        """`first` counts among the `total` items that are included."""
        if first != self.first:
            self.verticalScrollBar().setValue(0)
        self.first, self.total = first, total
        self.runner.cancel()
        self.timer.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.timer.start()

    def _draw(self) -> None:
        if not self.isVisible():
            return
        session, outcomes = self.results.session, self.results.outcomes
        study, survey = session.study, session.survey
        zoom = min(self.viewport().width() / PAGE_WIDTH, 1.3) * self.devicePixelRatioF()
        excerpt = slice(self.first, self.first + _MOST_ITEMS)
        work = assembling(study, survey, outcomes, excerpt, round(96 * zoom))
        self.runner.start(work, lambda report: self._show(as_images(report, zoom, _MOST_PAGES)))

    def _show(self, images: list[QImage]) -> None:
        empty(self.sheets)
        for image in images:
            image.setDevicePixelRatio(self.devicePixelRatioF())
            sheet = QLabel(alignment=Qt.AlignmentFlag.AlignHCenter)
            sheet.setPixmap(QPixmap.fromImage(image))
            sheet.setMinimumWidth(1)
            self.sheets.addWidget(sheet)
        goes_on = self.first + _MOST_ITEMS < self.total or len(images) == _MOST_PAGES
        self.more.setText(
            tr("Select a later item in the list to preview the rest.") if goes_on else ""
        )
