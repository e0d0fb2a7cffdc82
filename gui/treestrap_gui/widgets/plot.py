"""Draw a Figure on screen, with pyqtgraph."""

from html import escape
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLabel, QWidget

from treestrap.figures.figure import INK, Axis, Band, Bars, Figure, Layer, Lines, Points, Rule
from treestrap_gui import theme
from treestrap_gui.widgets.basics import column

# pyqtgraph's name for each shape, and a character like it for the legend.
_SHAPES = {
    "circle": ("o", "●"), "triangle": ("t1", "▲"), "diamond": ("d", "◆"), "wedge": ("t", "▼"),
    "pentagon": ("p", "⬟"), "star": ("star", "★"), "plus": ("+", "✚"), "square": ("s", "■"),
    "cross": ("x", "✖"), "frame": ("s", "□"),
}  # fmt: skip
_MOST_SMOOTHED_POINTS = 5000  # smoothing more lines than this makes panning slow


class FigureView(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.figure = Figure("", ())
        # No menu: it offers pyqtgraph's exporters, which are broken.
        self.canvas = pg.PlotWidget(enableMenu=False)
        self.canvas.setAccessibleName(name)
        self.canvas.hideButtons()
        self.view = self.canvas.getViewBox()
        self.legend = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.legend.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.setLayout(column(self.canvas, self.legend, grow=self.canvas))
        self._scaled: list[tuple[Any, float]] = []
        self._unit = 0.0
        self.view.sigTransformChanged.connect(self._scale_points)
        self.show_figure(self.figure)

    def show_figure(self, figure: Figure, keep_view: bool = False) -> None:
        self.figure, self._scaled, self._unit = figure, [], 0.0
        self.canvas.clear()
        self.canvas.setBackground(theme.current().paper)
        self.canvas.setAccessibleDescription(figure.title)
        self.view.setAspectLocked(figure.is_map)
        self.view.setMouseEnabled(figure.is_map, figure.is_map)
        self.view.invertY(figure.y.downwards)
        for layer in figure.layers:
            item = _item(layer)
            self.canvas.addItem(item)
            if figure.is_map and isinstance(layer, Points):
                self._scaled.append((item, layer.size))
        for side, axis in (("bottom", figure.x), ("left", figure.y)):
            self._show_axis(side, axis, bool(figure.layers) and not figure.is_map)
        if not keep_view:
            self.fit()
        self._scale_points()
        entries = [_legend_entry(layer) for layer in figure.layers if layer.label]
        self.legend.setText(" &nbsp;&nbsp; ".join(entries))
        self.legend.setVisible(bool(entries))

    def fit(self) -> None:
        """Show the whole figure, and go on doing so as the view changes size."""
        if self._scaled:
            x, y = np.hstack([item.getData() for item, _ in self._scaled])
            self.view.setRange(
                xRange=(x.min() - 1.5, x.max() + 1.5),
                yRange=(y.min() - 1.5, y.max() + 1.5),
                padding=0,
            )
            return
        self.view.enableAutoRange()
        if self.figure.x.limits:
            self.view.setXRange(*self.figure.x.limits, padding=0)
        if self.figure.y.limits:
            self.view.setYRange(*self.figure.y.limits, padding=0)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.layout():
            self.show_figure(self.figure, keep_view=True)
        super().changeEvent(event)

    def _show_axis(self, side: str, axis: Axis, visible: bool) -> None:
        colours, drawn = theme.current(), self.canvas.getAxis(side)
        self.canvas.showAxis(side, visible)
        if visible:
            drawn.setPen(colours.muted)
            drawn.setTextPen(colours.muted)
            drawn.enableAutoSIPrefix(False)
            drawn.setStyle(maxTickLevel=1, tickLength=4, hideOverlappingLabels=False)
            drawn.setLabel(escape(axis.label) or None, color=colours.ink)
            drawn.setTicks(None if axis.ticks is None else [list(axis.ticks), []])

    def _scale_points(self) -> None:
        """On a map, points grow and shrink with the zoom, so that they never overlap."""
        if self._scaled:
            unit = min(round(2 / self.view.viewPixelSize()[0]) / 2, 30)
            if unit != self._unit:
                self._unit = unit
                for item, size in self._scaled:
                    item.setSize(max(size * unit, 1.5))


def _colour(layer: Layer) -> QColor:
    colour = QColor(theme.current().ink if layer.colour == INK else layer.colour)
    colour.setAlphaF(layer.opacity)
    return colour


def _pen(colour: QColor, width: float = 1, dashed: bool = False) -> Any:
    return pg.mkPen(colour, width=width, dash=[5, 4] if dashed else None)


def _item(layer: Layer) -> Any:
    colour, no_pen = _colour(layer), pg.mkPen(None)
    match layer:
        case Bars(left, right, height, bottom):
            edge = _pen(QColor(theme.current().paper))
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
        case Band(x, low, high):
            return pg.PlotCurveItem(
                np.append(x, x[::-1]), np.append(low, high[::-1]), pen=no_pen, brush=colour,
                fillLevel="enclosed",
            )  # fmt: skip
        case Rule(at, text, vertical, dashed, along, before):
            line = pg.InfiniteLine(at, 90 * vertical, _pen(colour, 1.5, dashed))
            anchor = (float(before), 0.5) if vertical else (1, float(not before))
            words = pg.InfLineLabel(line, position=along, anchors=[anchor, anchor], color=colour)
            words.setFormat(text.replace("{", "{{").replace("}", "}}"))
            words.setText(text)
            return line
    raise TypeError(layer)


def _legend_entry(layer: Layer) -> str:
    mark = "■"
    if isinstance(layer, Points):
        mark = _SHAPES[layer.shape][1]
    elif isinstance(layer, Lines | Rule):
        mark = "╍╍" if layer.dashed else "━━"
    text = escape(layer.label or "").replace(" ", "&nbsp;")
    return f'<span style="color:{_colour(layer).name()}">{mark}</span>&nbsp;{text}'
