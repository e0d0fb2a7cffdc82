"""A figure's layers as pyqtgraph's items, and as the entries of a legend."""

from html import escape
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QRegion, QTransform

from treestrap.core.figure import INK, Bars, Layer, Lines, Points, Ribbon, Rule, Texts
from treestrap_gui import theme

# pyqtgraph's name for each shape, and a character like it for the legend.
_SHAPES = {
    "circle": ("o", "●"), "triangle": ("t1", "▲"), "diamond": ("d", "◆"), "wedge": ("t", "▼"),
    "pentagon": ("p", "⬟"), "star": ("star", "★"), "plus": ("+", "✚"), "square": ("s", "■"),
    "cross": ("x", "✖"), "frame": ("s", "□"),
}  # fmt: skip
_MOST_SMOOTHED_POINTS = 5000  # smoothing more lines than this makes panning slow
_MOST_EDGED_BARS = 150
_MOST_TEXTS = 600  # in view at once; more could not be read, so they wait for a closer zoom
_LONGEST_UNBROKEN = 30  # characters in an entry of the legend
_ALIGN = Qt.AlignmentFlag
# For each place of a text, its box from its point in pixels, and where it stands in the box.
_BOXES = {
    "on": (QRectF(-200, -20, 400, 40), _ALIGN.AlignCenter),
    "above": (QRectF(-200, -43, 400, 40), _ALIGN.AlignHCenter | _ALIGN.AlignBottom),
    "right": (QRectF(8, -20, 400, 40), _ALIGN.AlignLeft | _ALIGN.AlignVCenter),
}


class _Texts(pg.GraphicsObject):  # type: ignore[misc]
    """One item for all the words, which keep their size at any zoom."""

    def __init__(self, layer: Texts) -> None:
        super().__init__()
        self.layer = layer

    def boundingRect(self) -> QRectF:
        return self.viewRect() or QRectF()

    def dataBounds(self, *_: object, **__: object) -> None:
        """It has no say in the range."""

    def viewTransformChanged(self) -> None:
        super().viewTransformChanged()
        self.prepareGeometryChange()

    def paint(self, painter: QPainter, *_: object) -> None:
        area, x, y = self.boundingRect().normalized(), self.layer.x, self.layer.y
        inside = (area.left() <= x) & (x <= area.right()) & (area.top() <= y) & (y <= area.bottom())
        if inside.sum() > _MOST_TEXTS:
            return
        to_pixels, font = painter.transform(), painter.font()
        painter.setTransform(QTransform())
        font.setPointSizeF(0.9 * font.pointSizeF())
        painter.setFont(font)
        painter.setPen(_colour(self.layer))
        (box, alignment), taken = _BOXES[self.layer.place], QRegion()
        for at in np.flatnonzero(inside).tolist():
            text, place = self.layer.texts[at], box.translated(to_pixels.map(QPointF(x[at], y[at])))
            room = painter.boundingRect(place, alignment, text).toRect().adjusted(0, 3, 0, -3)
            if not taken.intersects(room):  # one that would overprint another waits for a zoom
                taken += room
                painter.drawText(place, alignment, isolated(text))


class _RuleWords(pg.InfLineLabel):  # type: ignore[misc]
    """They slide over their line rather than leave the plot: a number cut short is another."""

    def updatePosition(self) -> None:
        super().updatePosition()
        view = self.line.getViewBox()
        if self.line.angle and isinstance(view, pg.ViewBox):
            (left, right), _ = view.viewRange()
            before = view.width() * (self.line.value() - left) / (right - left)
            width, (across, down) = self.textItem.boundingRect().width(), self.anchors[0]
            least, most = 1 - (view.width() - before) / width, before / width
            self.setAnchor((min(max(across, least), most), down))


def isolated(text: str) -> str:
    """Each line reads in the direction of its own script, and leaves its neighbours in place."""
    lines = text.split("\n")
    return "\n".join(f"\N{FIRST STRONG ISOLATE}{line}\N{POP DIRECTIONAL ISOLATE}" for line in lines)


def _colour(layer: Layer) -> QColor:
    colour = QColor(theme.current().ink if layer.colour == INK else layer.colour)
    colour.setAlphaF(layer.opacity)
    return colour


def _pen(colour: QColor, width: float = 1, dashed: bool = False) -> Any:
    return pg.mkPen(colour, width=width, dash=[5, 4] if dashed else None)


def item_of(layer: Layer) -> Any:
    colour, no_pen = _colour(layer), pg.mkPen(None)
    match layer:
        case Bars(left, right, height, bottom):
            edge = no_pen if len(left) > _MOST_EDGED_BARS else _pen(QColor(theme.current().paper))
            return pg.BarGraphItem(
                x0=left, x1=right, y0=bottom, height=height, brush=colour, pen=edge
            )
        case Lines(x, y, width, dashed):
            smooth = len(x) <= _MOST_SMOOTHED_POINTS
            pen = _pen(colour, width, dashed)
            return pg.PlotCurveItem(x, y, pen=pen, connect="finite", antialias=smooth)
        case Points(x, y, shape, size):
            pen, brush = (_pen(colour), None) if shape == "frame" else (no_pen, colour)
            symbol, brush = _SHAPES[shape][0], pg.mkBrush(brush)
            return pg.ScatterPlotItem(
                x, y, symbol=symbol, size=size, pen=pen, brush=brush, antialias=True
            )
        case Ribbon(x, low, high):
            return pg.PlotCurveItem(
                np.append(x, x[::-1]), np.append(low, high[::-1]), pen=no_pen, brush=colour,
                fillLevel="enclosed", antialias=True,
            )  # fmt: skip
        case Texts():
            return _Texts(layer)
        case Rule(at, text, vertical, dashed, along, before):
            line = pg.InfiniteLine(at, 90 * vertical, _pen(colour, 1.5, dashed))
            anchor = (1.04 if before else -0.04, 0.5) if vertical else (1, float(not before))
            paper = QColor(theme.current().paper)
            paper.setAlphaF(0.85 if text else 0)  # the words stay readable over other lines
            words = _RuleWords(
                line, position=along, anchors=[anchor, anchor], color=colour, fill=paper
            )
            words.textItem.document().setDocumentMargin(1)  # its paper would hide its neighbours
            words.setFormat(text.replace("{", "{{").replace("}", "}}"))
            words.setText(text)
            return line
    raise TypeError(layer)


def legend_entry(layer: Layer) -> str:
    mark = "■"
    if isinstance(layer, Points):
        mark = _SHAPES[layer.shape][1]
    elif isinstance(layer, Lines | Rule):
        mark = "╍╍" if layer.dashed else "━━"
    text = escape(layer.label or "")
    if len(text) <= _LONGEST_UNBROKEN:
        text = text.replace(" ", "&nbsp;")
    colour = _colour(layer)
    colour.setAlphaF(max(layer.opacity, 0.4))
    name = colour.name(QColor.NameFormat.HexArgb)
    return f'\N{LEFT-TO-RIGHT MARK}<span style="color:{name}">{mark}</span>&nbsp;{isolated(text)}'
