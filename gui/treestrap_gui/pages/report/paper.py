"""Lay a report out on A4 pages, for the PDF and for the preview.

Only on the window's thread. A worker that makes a QTextDocument waits for one of Qt's signal locks
while it holds Python's, and deadlocks if the window's thread has the two the other way round.
"""

from collections.abc import Iterator
from itertools import islice

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QAbstractTextDocumentLayout as Layout
from PySide6.QtGui import QFont, QImage, QPageSize, QPainter, QPdfWriter, QTextDocument

from treestrap.core.work import Progress, Work
from treestrap.output.writers.document import Report
from treestrap.output.writers.web import STYLE, pieces

# In pixels, 96 to the inch.
PAGE_WIDTH, _PAGE_HEIGHT, _MARGIN = 794, 1123, 76
_WIDTH, _HEIGHT = PAGE_WIDTH - 2 * _MARGIN, _PAGE_HEIGHT - 2 * _MARGIN
_BETWEEN = 18

# Each piece on the page, how far down its top lies, and the factor that fits it to the width.
Page = list[tuple[QTextDocument, float, float]]


def making_pdf(report: Report) -> Work[bytes]:
    """A page at each step."""
    content = QBuffer()
    content.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(content)
    pdf.setTitle(report.title)
    pdf.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    pdf.setPageMargins(QMarginsF())
    pdf.setResolution(96)
    with QPainter(pdf) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for number, page in enumerate(_paginate(report), 1):
            if number > 1:
                pdf.newPage()
            _paint(painter, page)
            foot = QRectF(0, _PAGE_HEIGHT - _MARGIN, PAGE_WIDTH, _MARGIN)
            painter.setFont(_font())
            painter.drawText(foot, Qt.AlignmentFlag.AlignCenter, str(number))
            yield Progress(number, number + 1)  # how many there will be is not known yet
    return bytes(content.data().data())


def as_images(report: Report, zoom: float, most: int) -> list[QImage]:
    images = []
    for page in islice(_paginate(report), most):
        image = QImage(int(PAGE_WIDTH * zoom), int(_PAGE_HEIGHT * zoom), QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.scale(zoom, zoom)
            _paint(painter, page)
        images.append(image)
    return images


def _paginate(report: Report) -> Iterator[Page]:
    """A piece that does not fit starts a new page, so no caption is parted from what it names."""
    page: Page = []
    used = 0.0
    for html in pieces(report):
        piece, fit = _lay_out(html)
        height = piece.documentLayout().frameBoundingRect(piece.rootFrame()).height() * fit
        if used + height > _HEIGHT and page:
            yield page
            page, used = [], 0
        page.append((piece, used, fit))
        if height > _HEIGHT:
            piece.setPageSize(QSizeF(_WIDTH, _HEIGHT) / fit)
            for at in range(1, piece.pageCount()):
                yield page
                page = [(piece, -_HEIGHT * at, fit)]
            height = piece.documentLayout().blockBoundingRect(piece.lastBlock()).bottom() * fit
            height %= _HEIGHT
        used += height + _BETWEEN
    yield page


def _lay_out(html: str) -> tuple[QTextDocument, float]:
    piece = QTextDocument()
    piece.setDefaultFont(_font())
    piece.setDefaultStyleSheet(STYLE)
    piece.setDocumentMargin(0)
    piece.setUseDesignMetrics(True)
    piece.setHtml(html)
    piece.setTextWidth(_WIDTH)
    # A table with many columns shrinks rather than running off the page.
    return piece, _WIDTH / max(piece.size().width(), _WIDTH)


def _font() -> QFont:
    font = QFont(["Arial", "Helvetica", "Liberation Sans"])
    font.setPixelSize(14)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def _paint(painter: QPainter, page: Page) -> None:
    for piece, top, fit in page:
        painter.save()
        painter.translate(_MARGIN, _MARGIN + top)
        painter.scale(fit, fit)
        context = Layout.PaintContext()
        context.clip = QRectF(0, -top / fit, _WIDTH / fit, _HEIGHT / fit)
        # Paper is white whatever the window's theme.
        context.palette.setColor(context.palette.ColorRole.Text, Qt.GlobalColor.black)
        painter.setClipRect(context.clip)
        piece.documentLayout().draw(painter, context)
        painter.restore()
