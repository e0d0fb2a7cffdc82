"""Draw a Figure on screen, with pyqtgraph."""

from html import escape
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QLabel, QWidget

from treestrap.core.figure import INK, Axis, Bars, Figure, Layer, Lines, Points, Ribbon, Rule
from treestrap_gui import theme
from treestrap_gui.widgets.basics import column

# pyqtgraph's name for each shape, and a character like it for the legend.
_SHAPES = {
    "circle": ("o", "●"), "triangle": ("t1", "▲"), "diamond": ("d", "◆"), "wedge": ("t", "▼"),
    "pentagon": ("p", "⬟"), "star": ("star", "★"), "plus": ("+", "✚"), "square": ("s", "■"),
    "cross": ("x", "✖"), "frame": ("s", "□"),
}  # fmt: skip
_MOST_SMOOTHED_POINTS = 5000  # smoothing more lines than this makes panning slow
_MOST_EDGED_BARS = 150
_ZOOMS: dict[int, float] = {Qt.Key.Key_Plus: 0.8, Qt.Key.Key_Equal: 0.8, Qt.Key.Key_Minus: 1.25}
_PANS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}  # fmt: skip


class _Axis(pg.AxisItem):  # type: ignore[misc]
    """Labels each tick with its value in full."""

    def __init__(self, side: str) -> None:
        super().__init__(side)
        # Only now: called later, this freezes the scale of the moment and labels 0.001 as 1.
        self.enableAutoSIPrefix(False)

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [f"{round(value / spacing) * spacing:z,.12g}" for value in values]


class _Canvas(pg.PlotWidget):  # type: ignore[misc]
    """Only a map zooms and pans. Any other figure lets the wheel scroll the page."""

    is_map = False

    def sizeHint(self) -> QSize:
        return QSize(200, 120)  # it takes the room that is left, and asks for no more

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.is_map:
            super().wheelEvent(event)
        else:
            event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # FigureView answers them


class FigureView(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.figure = Figure("", ())
        # No menu: it offers pyqtgraph's exporters, which are broken.
        self.canvas = _Canvas(
            enableMenu=False, axisItems={side: _Axis(side) for side in ("left", "bottom")}
        )
        self.canvas.setAccessibleName(name)
        self.canvas.hideButtons()
        self.canvas.getPlotItem().layout.setContentsMargins(4, 8, 16, 6)  # room for the last tick
        self.view = self.canvas.getViewBox()
        self.legend = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.legend.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.setLayout(column(self.canvas, self.legend, grow=self.canvas))
        self._scaled: list[tuple[Any, float]] = []
        self._unit = 0.0
        self.is_fitted = True  # until the user zooms or pans
        self.view.sigTransformChanged.connect(self._scale_points)
        self.view.sigRangeChangedManually.connect(self._unfit)
        self.view.sigResized.connect(self._keep_fitted)
        self.view.sigResized.connect(self._name_axes, Qt.ConnectionType.QueuedConnection)
        self.show_figure(self.figure)

    def show_figure(self, figure: Figure, keep_view: bool = False) -> None:
        self.figure, self._scaled, self._unit = figure, [], 0.0
        self.canvas.clear()
        self._theme = theme.current()
        self.canvas.setBackground(self._theme.paper)
        self.canvas.setAccessibleDescription(figure.title)
        self.canvas.is_map = figure.is_map
        policy = Qt.FocusPolicy
        self.canvas.setFocusPolicy(policy.StrongFocus if figure.is_map else policy.NoFocus)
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
        self._name_axes()
        if not keep_view:
            self.fit()
        self._scale_points()
        entries = [_legend_entry(layer) for layer in figure.layers if layer.label]
        self.legend.setText(" &nbsp;&nbsp; ".join(entries))
        self.legend.setVisible(bool(entries))

    def fit(self) -> None:
        """Show the whole figure, and go on doing so as the view changes size."""
        self.is_fitted = True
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

    def zoom(self, factor: float) -> None:
        self._unfit()
        self.view.scaleBy((factor, factor))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ZOOMS:
            self.zoom(_ZOOMS[event.key()])
        elif event.key() in _PANS:
            self._unfit()
            area, (across, up) = self.view.viewRect(), _PANS[event.key()]
            self.view.translateBy((across * area.width() / 8, up * area.height() / 8))
        else:
            super().keyPressEvent(event)

    def zoom_to(self, x: tuple[float, float], y: tuple[float, float]) -> None:
        self._unfit()
        self.view.setRange(xRange=x, yRange=y)

    def changeEvent(self, event: QEvent) -> None:
        restyled = event.type() in (QEvent.Type.StyleChange, QEvent.Type.PaletteChange)
        if restyled and self.layout() and self._theme != theme.current():
            self.show_figure(self.figure, keep_view=True)
        super().changeEvent(event)

    def _unfit(self) -> None:
        self.is_fitted = False

    def _keep_fitted(self) -> None:
        if self.is_fitted and self._scaled:
            self.fit()

    def _name_axes(self) -> None:
        lengths = {"bottom": self.view.width() + 20, "left": self.view.height() + 10}
        for (side, length), axis in zip(
            lengths.items(), (self.figure.x, self.figure.y), strict=True
        ):
            name = self.fontMetrics().elidedText(
                axis.label, Qt.TextElideMode.ElideMiddle, int(length)
            )
            if (drawn := self.canvas.getAxis(side)).isVisible():
                drawn.setLabel(escape(name or axis.label) or None, color=theme.current().ink)

    def _show_axis(self, side: str, axis: Axis, visible: bool) -> None:
        colours, drawn = theme.current(), self.canvas.getAxis(side)
        self.canvas.showAxis(side, visible)
        if visible:
            drawn.setPen(colours.muted)
            drawn.setTextPen(colours.ink if axis.downwards else colours.muted)
            drawn.setStyle(maxTickLevel=1, tickLength=4, hideOverlappingLabels=False)
            drawn.setTicks(None if axis.ticks is None else [list(axis.ticks), []])
            drawn.setTickDensity(0.7)
            if side == "left":  # pyqtgraph drops the words that do not fit, rather than make room
                widths = [self.fontMetrics().horizontalAdvance(t) for _, t in axis.ticks or ()]
                margin = 38 if axis.label else 16
                drawn.setWidth(max(widths) + margin if widths else None)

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
        case Rule(at, text, vertical, dashed, along, before):
            line = pg.InfiniteLine(at, 90 * vertical, _pen(colour, 1.5, dashed))
            anchor = (1.04 if before else -0.04, 0.5) if vertical else (1, float(not before))
            paper = QColor(theme.current().paper)
            paper.setAlphaF(0.85 if text else 0)  # the words stay readable over other lines
            words = pg.InfLineLabel(
                line, position=along, anchors=[anchor, anchor], color=colour, fill=paper
            )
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
    colour = _colour(layer)
    colour.setAlphaF(max(layer.opacity, 0.4))
    name = colour.name(QColor.NameFormat.HexArgb)
    return f'<span style="color:{name}">{mark}</span>&nbsp;{text}'
