"""What a window says, and which of its words have no room."""

import pickle
import re
from html import unescape

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QGraphicsScene,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QTableView,
    QWidget,
)

from treestrap_gui.pages.data.formula_box import FormulaBox
from treestrap_gui.pages.report.preview import Preview
from treestrap_gui.widgets.plot import FigureView

_MOST_ROWS = 60


def on_show(window):
    return [w for w in window.findChildren(QWidget) if w.isVisible() and w.window() is window]


def plain(html):
    return unescape(re.sub(r"<[^>]+>", " ", html))


def said_in(window):
    yield window.windowTitle().replace("[*]", "")
    for action in window.findChildren(QAction):
        if not isinstance(action.parent(), QGraphicsScene):  # pyqtgraph's menu is never shown
            yield action.text().replace("&", "")
    for widget in on_show(window):
        yield from (widget.accessibleName(), *_said_by(widget))
        if not isinstance(widget, FormulaBox):  # its tip lists the functions
            yield plain(widget.toolTip())


def _said_by(widget):
    if isinstance(widget, QLabel | QAbstractButton):
        yield plain(widget.text())
    elif isinstance(widget, QLineEdit | QPlainTextEdit):
        yield widget.placeholderText()
    elif isinstance(widget, QComboBox):
        yield from map(widget.itemText, range(widget.count()))
    elif isinstance(widget, QTabBar):
        yield from map(widget.tabText, range(widget.count()))
    elif isinstance(widget, Preview) and widget.paper:
        pieces = (piece for page in widget.paper.pages for piece, _ in page.pieces)
        yield from (line for piece in pieces for line in piece.toPlainText().splitlines())
        for drawn in widget._pictures:
            yield from words_of(pickle.loads(drawn)[0])
    elif isinstance(widget, FigureView):
        yield from words_of(widget._worded)
    elif isinstance(widget, QAbstractItemView) and not isinstance(widget, QHeaderView):
        model, is_table = widget.model(), isinstance(widget, QTableView)
        for across in range(model.columnCount() if is_table else 1):
            if is_table:
                yield model.headerData(across, Qt.Orientation.Horizontal, 0) or ""
            rows = range(min(model.rowCount(), _MOST_ROWS))
            yield from (model.index(down, across).data() or "" for down in rows)


def words_of(figure):
    yield figure.title
    for axis in (figure.x, figure.y):
        yield from (axis.label, *(text for _, text in (*(axis.ticks or ()), *axis.beside)))
    for layer in figure.layers:
        yield from (layer.label or "", getattr(layer, "text", ""), *getattr(layer, "texts", ()))


def misfits(window, width, height):
    """Of a window or a dialog, on a screen that leaves it this much room."""
    if window.width() > width or window.height() > height:
        yield f"it takes {window.width()}×{window.height()}"
    for widget in on_show(window):
        if isinstance(widget, QTabBar) and not widget.usesScrollButtons():
            if widget.sizeHint().width() > widget.width():
                yield f"tabs are cut short: {widget.tabText(0)}"
        elif isinstance(widget, QHeaderView) and widget.orientation() == Qt.Orientation.Horizontal:
            for at in range(widget.count()):
                heading = widget.model().headerData(at, widget.orientation(), 0) or ""
                if widget.fontMetrics().size(0, heading).width() + 10 > widget.sectionSize(at):
                    yield f"no room for the heading: {heading}"
        elif isinstance(widget, QLabel | QAbstractButton) and widget.text():
            if _is_squeezed(widget):
                yield f"no room for: {widget.text()}"
            elif _juts_out(widget):
                yield f"cut off at the right: {widget.text()}"


def _is_squeezed(widget):
    if widget.hasHeightForWidth() and widget.heightForWidth(widget.width()) > widget.height():
        return True
    is_meant_to_give_way = widget.minimumWidth() == 1
    return widget.minimumSizeHint().width() > widget.width() and not is_meant_to_give_way


def _juts_out(widget):
    holder = widget
    while not holder.isWindow():
        holder = holder.parentWidget()
        if widget.mapTo(holder, QPoint(widget.width(), 0)).x() > holder.width():
            return True
    return False
