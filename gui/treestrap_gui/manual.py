"""The manual, read from the files that ship with the program."""

import re
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QKeySequence,
    QShortcut,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextTable,
)
from PySide6.QtWidgets import (
    QDialog,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QTextBrowser,
    QWidget,
)

from treestrap.core.text import Style
from treestrap_gui.text import tr
from treestrap_gui.widgets.basics import MARGIN, column, panel, row
from treestrap_resources import MANUAL

# In the order of a study. Measurements and the code's layout are in docs/, but not here.
CONTENTS = {
    tr("Start here"): ("tutorial", "window", "languages", "install"),
    tr("Run a survey"): ("planning", "fieldwork"),
    tr("Prepare the data"): ("data", "joining", "columns", "formulas"),
    tr("Get results"): (
        "results", "tables", "charts", "surveys", "diagnostics", "population", "statistics",
    ),
    tr("Save and share"): ("reports", "projects", "privacy"),
    tr("Look things up"): (
        "choosing", "reading", "formula-language", "withholding", "methods", "survey-methods",
        "scripting", "script-jobs", "project-format",
    ),
}  # fmt: skip
PAGES = tuple(page for pages in CONTENTS.values() for page in pages)
_ABOUT_PAGE = {
    "data": "data", "trees": "diagnostics", "estimates": "results", "diagnostics": "diagnostics",
    "report": "reports", "fieldwork": "fieldwork", "population": "population",
    "plan": "planning",
}  # fmt: skip
_PAGE = Qt.ItemDataRole.UserRole


def file_of(page: str) -> Path:
    """In the window's language, if the page has been translated."""
    translated = MANUAL / Style().language.code / f"{page}.md"
    return translated if translated.is_file() else MANUAL / f"{page}.md"


def anchor_of(heading: str) -> str:
    """As GitHub names it, so that one link serves both."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


class _Reader(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Manual"))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # so pictures fit
        self.document().setDocumentMargin(MARGIN)
        self.sourceChanged.connect(self._tidy)

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        content = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource or not content:
            return content
        picture, ratio = QImage.fromData(content), self.devicePixelRatioF()
        width = min(picture.width(), self.viewport().width() - 3 * MARGIN)
        smooth = Qt.TransformationMode.SmoothTransformation
        picture = picture.scaledToWidth(round(width * ratio), smooth)
        picture.setDevicePixelRatio(ratio)
        return picture

    def _tidy(self, url: QUrl) -> None:
        """Qt sets Markdown's headings and table cells tight, and gives headings no anchors."""
        edits = QTextCursor(self.document())
        edits.beginEditBlock()  # or the page is laid out again after each change
        block = self.document().begin()
        while block.isValid():
            if block.blockFormat().headingLevel() > 1:
                _mark_heading(block)
            block = block.next()
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                grid = table.format()
                grid.setCellPadding(4)
                grid.setTopMargin(6)
                grid.setBottomMargin(6)
                grid.setBorderCollapse(True)
                grid.setBorderStyle(grid.BorderStyle.BorderStyle_Solid)
                grid.setBorderBrush(self.palette().mid())
                table.setFormat(grid)
        edits.endEditBlock()
        self.scrollToAnchor(url.fragment())


def _mark_heading(block: QTextBlock) -> None:
    cursor, form, anchor = QTextCursor(block), block.blockFormat(), QTextCharFormat()
    form.setTopMargin(18)
    cursor.setBlockFormat(form)
    anchor.setAnchor(True)
    anchor.setAnchorNames([anchor_of(block.text())])
    cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
    cursor.mergeCharFormat(anchor)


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
        self.lines: dict[str, QListWidgetItem] = {}
        for group, pages in CONTENTS.items():
            self._list_group(group, pages)
        self.search = QLineEdit(placeholderText=tr("Find in this page"))
        self.search.setAccessibleName(self.search.placeholderText())
        side = panel(column(self.search, self.contents))
        side.setFixedWidth(280)
        self.setLayout(row(side, self.reader, margin=MARGIN))
        self.resize(parent.size().boundedTo(QSize(1200, 700)))
        self.contents.currentItemChanged.connect(self._open_line)
        self.contents.itemClicked.connect(self._open_line)
        self.reader.sourceChanged.connect(self._follow_link)
        self.search.returnPressed.connect(self._find)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)

    def show_page(self, page: str) -> None:
        self.reader.setSource(QUrl.fromLocalFile(file_of(page)))

    def _list_group(self, group: str, pages: tuple[str, ...]) -> None:
        heading, bold = QListWidgetItem(group, self.contents), self.contents.font()
        bold.setBold(True)
        heading.setFont(bold)
        heading.setFlags(Qt.ItemFlag.NoItemFlags)  # so that the arrow keys pass over it
        for page in pages:
            title = file_of(page).read_text("utf-8").partition("\n")[0].lstrip("# ")
            self.lines[page] = QListWidgetItem(f"\N{EM SPACE}{title}", self.contents)
            self.lines[page].setData(_PAGE, page)

    def _open_line(self, line: QListWidgetItem) -> None:
        if page := line.data(_PAGE):
            self.show_page(page)

    def _follow_link(self, url: QUrl) -> None:
        if line := self.lines.get(url.fileName().removesuffix(".md")):
            with QSignalBlocker(self.contents):
                self.contents.setCurrentItem(line)

    def _find(self) -> None:
        if not self.reader.find(self.search.text()):
            self.reader.moveCursor(QTextCursor.MoveOperation.Start)
            self.reader.find(self.search.text())


def show_manual(window: QWidget, page_name: str) -> None:
    """Open the manual at what it says of one of the window's pages."""
    manual = window.findChild(Manual) or Manual(window)
    manual.show()  # first, as pictures take the width that there is
    manual.show_page(_ABOUT_PAGE.get(page_name, PAGES[0]))
    manual.activateWindow()
