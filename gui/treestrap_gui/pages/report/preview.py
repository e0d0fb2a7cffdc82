"""The report's pages, as the PDF will have them."""

import pickle

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from treestrap.core.figure import Figure
from treestrap.core.work import Work
from treestrap.output.report.report import assembling
from treestrap.output.writers.document import Picture, Report
from treestrap.output.writers.pictures import as_picture
from treestrap.output.writers.web import front_matter
from treestrap_gui.pages.report.paper import MARGIN, PAGE_WIDTH, Paper, laying_out
from treestrap_gui.results import Results
from treestrap_gui.runner import Runner
from treestrap_gui.text import tr

_SETTLE_MS = 200
_GAP, _WIDEST = 14, 1.3 * PAGE_WIDTH  # pixels
_DPI, _MOST_PICTURES = 120, 200


class Preview(QAbstractScrollArea):
    def __init__(self, results: Results) -> None:
        super().__init__()
        self.setAccessibleName(tr("Preview"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setBackgroundRole(self.palette().ColorRole.Window)
        self.verticalScrollBar().setSingleStep(24)
        self.results, self.runner = results, Runner(self)
        self.report: Report | None = None
        self.paper: Paper | None = None
        self._pictures: dict[bytes, Picture] = {}
        self._wanted: list[str] = []
        self.timer = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self.timer.timeout.connect(self._draw)

    def forget(self) -> None:
        """Pages of other data must not stand while the new ones are made."""
        self.runner.cancel()
        self.report, self.paper = None, None
        self.viewport().update()

    def refresh(self) -> None:
        self.runner.cancel()
        self.timer.start()

    def go_to(self, keys: list[str]) -> None:
        """To the first of these items that the report holds, now or once it is drawn."""
        self._wanted = keys
        if self.report and self.paper and not self.timer.isActive() and not self.runner.is_busy:
            self._scroll(self.report, self.paper)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            if not self.paper:
                waiting = tr("Preparing the preview…")
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, waiting)
                return
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for page, box in zip(self.paper.pages, self._boxes(), strict=True):
                box.translate(0, -self.verticalScrollBar().value())
                if box.intersects(QRectF(event.rect())):
                    painter.fillRect(box, Qt.GlobalColor.white)
                    painter.save()
                    painter.translate(box.topLeft())
                    painter.scale(*[box.width() / page.size.width()] * 2)
                    page.paint(painter)
                    painter.restore()

    def _boxes(self) -> list[QRectF]:
        """Where each page lies."""
        boxes, top, width = [], 0.0, min(self.viewport().width(), _WIDEST)
        for page in self.paper.pages if self.paper else ():
            height = width * page.size.height() / page.size.width()
            boxes.append(QRectF((self.viewport().width() - width) / 2, top, width, height))
            top += height + _GAP
        return boxes

    def _fit(self) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setPageStep(height)
        bar.setMaximum(max([0, *(round(box.bottom()) - height for box in self._boxes())]))

    def _draw(self) -> None:
        def lay_out(report: Report) -> None:
            self.runner.start_here(laying_out(report), lambda paper: self._show(report, paper))

        def prepared(work: Work[Report]) -> Work[Report]:
            report = yield from work
            front_matter(report, {})  # the first use compiles the template, which takes a while
            return report

        if self.isVisible():
            session, dpi = self.results.session, round(_DPI * self.devicePixelRatioF())
            contents = session.study, session.survey, self.results.outcomes
            self.runner.start(prepared(assembling(*contents, dpi, self._picture)), lay_out)

    def _picture(self, figure: Figure, decimal: str, dpi: int) -> Picture:
        """Most edits change no figure, so each is drawn once."""
        key = pickle.dumps((figure, decimal, dpi))
        if len(self._pictures) > _MOST_PICTURES:
            self._pictures = {}
        picture = self._pictures.get(key) or as_picture(figure, decimal, dpi)
        self._pictures[key] = picture
        return picture

    def _show(self, report: Report, paper: Paper) -> None:
        self.report, self.paper = report, paper
        self._fit()
        self._scroll(report, paper)
        self.viewport().update()

    def _scroll(self, report: Report, paper: Paper) -> None:
        places = {part.key: at for at, part in reversed(list(enumerate(report.parts)))}
        found = [places[key] for key in self._wanted if key in places]
        self._wanted = []
        if found:
            number, down = paper.starts[found[0]]
            box, page = self._boxes()[number - 1], paper.pages[number - 1]
            top = box.top() + (down + MARGIN / 2) * box.width() / page.size.width()
            self.verticalScrollBar().setValue(round(top) if found[0] else 0)
