"""The manual, read from the files that ship with the program."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QImage, QKeySequence, QShortcut, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTextBrowser, QWidget

from treestrap.core.text import Style
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import MARGIN, column, panel, row
from treestrap_resources import MANUAL

# In reading order. Pages for programmers come last.
PAGES = (
    "tutorial", "data", "joining", "formulas", "results", "tables", "charts", "choosing", "surveys",
    "planning", "fieldwork", "population", "statistics", "reports", "privacy", "languages",
    "methods", "survey-methods",
    "coverage", "install", "scripting", "project-format", "performance", "architecture",
)  # fmt: skip
_PICTURE_WIDTH = 720


def file_of(page: str) -> Path:
    """In the window's language, if the page has been translated."""
    translated = MANUAL / Style().language.code / f"{page}.md"
    return translated if translated.is_file() else MANUAL / f"{page}.md"


class _Reader(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Manual"))
        self.document().setDocumentMargin(MARGIN)
        self.sourceChanged.connect(self._tidy)

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        content = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource or not content:
            return content
        ratio = self.devicePixelRatioF()
        smooth = Qt.TransformationMode.SmoothTransformation
        picture = QImage.fromData(content).scaledToWidth(round(_PICTURE_WIDTH * ratio), smooth)
        picture.setDevicePixelRatio(ratio)
        return picture

    def _tidy(self) -> None:
        """Qt sets Markdown's headings and table cells tight against their neighbours."""
        block = self.document().begin()
        while block.isValid():
            if (form := block.blockFormat()).headingLevel() > 1:
                form.setTopMargin(18)
                QTextCursor(block).setBlockFormat(form)
            block = block.next()
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                grid = table.format()
                grid.setCellPadding(4)
                grid.setBorderCollapse(True)
                grid.setBorderStyle(grid.BorderStyle.BorderStyle_Solid)
                grid.setBorderBrush(self.palette().mid())
                table.setFormat(grid)


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Treestrap manual"))
        self.reader, self.contents = _Reader(), QListWidget()
        self.contents.setAccessibleName(tr("Contents"))
        self.contents.setProperty("role", "list")
        self.contents.setWordWrap(True)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.ensurePolished()  # or the lines are spaced without the style's padding
        for page in PAGES:
            heading = file_of(page).read_text("utf-8").partition("\n")[0]
            self.contents.addItem(heading.lstrip("# "))
        self.search = QLineEdit(placeholderText=tr("Find in this page"))
        self.search.setAccessibleName(self.search.placeholderText())
        side = panel(column(self.search, self.contents))
        side.setFixedWidth(250)
        self.setLayout(row(side, self.reader, margin=MARGIN))
        self.resize(parent.size().boundedTo(QSize(1100, 680)))
        self.contents.currentRowChanged.connect(lambda at: self.show_page(PAGES[at]))
        self.reader.sourceChanged.connect(self._follow_link)
        self.search.returnPressed.connect(self._find)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)

    def show_page(self, page: str) -> None:
        if self.reader.source().fileName() != f"{page}.md":
            self.reader.setSource(QUrl.fromLocalFile(file_of(page)))

    def _follow_link(self, url: QUrl) -> None:
        if (page := url.fileName().removesuffix(".md")) in PAGES:
            self.contents.setCurrentRow(PAGES.index(page))

    def _find(self) -> None:
        if not self.reader.find(self.search.text()):
            self.reader.moveCursor(QTextCursor.MoveOperation.Start)
            self.reader.find(self.search.text())


_ABOUT_PAGE = {
    "data": "data", "trees": "charts", "estimates": "results", "diagnostics": "surveys",
    "report": "reports", "fieldwork": "fieldwork", "population": "population",
    "plan": "planning",
}  # fmt: skip


def show_manual(window: QWidget, page_name: str) -> None:
    """Open the manual at what it says of one of the window's pages."""
    manual = window.findChild(Manual) or Manual(window)
    manual.show_page(_ABOUT_PAGE.get(page_name, PAGES[0]))
    manual.show()
    manual.activateWindow()
