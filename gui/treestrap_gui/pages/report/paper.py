"""Lay a report out on A4 pages, for the PDF and for the preview.

Only on the window's thread. A worker that makes a QTextDocument waits for one of Qt's signal locks
while it holds Python's, and deadlocks if the window's thread has the two the other way round.
"""

from dataclasses import dataclass, field

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QAbstractTextDocumentLayout as Layout
from PySide6.QtGui import QFont, QPageLayout, QPageSize, QPainter, QPdfWriter, QTextDocument

from treestrap.core.work import Progress, Work
from treestrap.output.writers.document import Report, Section
from treestrap.output.writers.web import STYLE, front_matter, pieces

# In pixels, 96 to the inch.
PAGE_WIDTH, _PAGE_HEIGHT, MARGIN = 794, 1123, 76
_BETWEEN = 12
_LEAST_START = 220  # the room in which a piece that runs over pages may start
_MOST_KEPT = 0.6  # of a page: a table that is no longer is not split


@dataclass
class Page:
    number: int
    turned: bool
    pieces: list[tuple[QTextDocument, float]] = field(default_factory=list)  # and where each starts

    @property
    def size(self) -> QSizeF:
        upright = QSizeF(PAGE_WIDTH, _PAGE_HEIGHT)
        return upright.transposed() if self.turned else upright

    @property
    def room(self) -> QSizeF:
        return self.size - QSizeF(2 * MARGIN, 2 * MARGIN)

    def paint(self, painter: QPainter) -> None:
        for piece, top in self.pieces:
            painter.save()
            painter.translate(MARGIN, MARGIN + top)
            context = Layout.PaintContext()
            context.clip = QRectF(0, -top, self.room.width() + 2, self.room.height())
            # Paper is white whatever the window's theme.
            context.palette.setColor(context.palette.ColorRole.Text, Qt.GlobalColor.black)
            painter.setClipRect(context.clip, Qt.ClipOperation.IntersectClip)
            piece.documentLayout().draw(painter, context)
            painter.restore()
        foot = QRectF(0, self.size.height() - MARGIN, self.size.width(), MARGIN)
        painter.setFont(_font())
        painter.setPen(Qt.GlobalColor.black)
        painter.drawText(foot, Qt.AlignmentFlag.AlignCenter, str(self.number))


class Paper:
    """The pages, and where on them each of the report's parts starts."""

    def __init__(self) -> None:
        self.pages = [Page(1, False)]
        self.starts: dict[int, tuple[int, float]] = {}  # a page's number, and how far down
        self._used = 0.0

    def new_page(self, turned: bool) -> None:
        self.pages.append(Page(len(self.pages) + 1, turned))
        self._used = 0.0

    def add(self, html: str, turned: bool, parts: list[int], is_prose: bool) -> Work[QTextDocument]:
        """A short piece that does not fit starts a new page, so it is read in one."""
        room = Page(0, turned).room
        piece = _lay_out(html, room.width())
        height, left = _height(piece), room.height() - self._used
        may_split = "<img" not in html and (is_prose or height > _MOST_KEPT * room.height())
        must_move = height > left and not (may_split and left >= _LEAST_START)
        if turned != self.pages[-1].turned or (must_move and self._used):
            self.new_page(turned)
        for at in parts:
            self.starts.setdefault(at, (len(self.pages), self._used))
        if self._used + height <= room.height():
            self.pages[-1].pieces.append((piece, self._used))
            self._used += height + _BETWEEN
        else:
            yield Progress(0, 1)  # a long table is slow to lay out, and this does so again
            self._run_over(piece, html, room)
        return piece

    def _run_over(self, piece: QTextDocument, html: str, room: QSizeF) -> None:
        """Qt breaks the piece into pages, and repeats a table's headings on each."""
        if self._used:
            space = f"margin: 0; line-height: {self._used:.0f}px; -qt-line-height-type: fixed"
            html = f'<p style="{space}">&nbsp;</p>{html}'
        piece.setHtml(html)
        piece.setPageSize(room)
        for at in range(piece.pageCount()):
            if at:
                self.new_page(self.pages[-1].turned)
            self.pages[-1].pieces.append((piece, -room.height() * at))
        bottom = piece.documentLayout().blockBoundingRect(piece.lastBlock()).bottom()
        self._used = bottom - room.height() * (piece.pageCount() - 1) + _BETWEEN


def laying_out(report: Report) -> Work[Paper]:
    """A part at each step. A heading stays with what follows it."""
    paper = Paper()
    front = yield from paper.add(front_matter(report, {}), False, [], True)
    headings, waiting = "", []
    for at, part in enumerate(report.parts):
        yield Progress(at, len(report.parts))
        waiting.append(at)
        is_prose = isinstance(part, Section)
        is_bare = isinstance(part, Section) and not part.paragraphs and part is not report.parts[-1]
        for html, turned in pieces(report, at):
            if is_bare:
                headings += html
            else:
                if any(map(report.starts_page, waiting)):
                    paper.new_page(turned)
                yield from paper.add(headings + html, turned, waiting, is_prose)
                headings, waiting = "", []
                yield Progress(at, len(report.parts))
    front.setHtml(front_matter(report, {at: page for at, (page, _) in paper.starts.items()}))
    return paper


def making_pdf(report: Report) -> Work[bytes]:
    """A page at each step."""
    paper = yield from laying_out(report)
    content = QBuffer()
    content.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(content)
    pdf.setTitle(report.title)
    pdf.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    pdf.setPageMargins(QMarginsF())
    pdf.setResolution(96)
    ways = QPageLayout.Orientation
    with QPainter(pdf) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for page in paper.pages:
            if page.number > 1:
                pdf.setPageOrientation(ways.Landscape if page.turned else ways.Portrait)
                pdf.newPage()
            page.paint(painter)
            yield Progress(page.number, len(paper.pages))
    return bytes(content.data().data())


def _lay_out(html: str, width: float) -> QTextDocument:
    piece = QTextDocument()
    piece.setDefaultFont(_font())
    piece.setDefaultStyleSheet(STYLE)
    piece.setDocumentMargin(0)
    piece.setUseDesignMetrics(True)
    piece.setHtml(html)
    piece.setTextWidth(width)
    return piece


def _height(piece: QTextDocument) -> float:
    return piece.documentLayout().frameBoundingRect(piece.rootFrame()).height()


def _font() -> QFont:
    font = QFont(["Arial", "Helvetica", "Liberation Sans"])
    font.setPixelSize(13)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font
