"""Draw a Figure on screen, with pyqtgraph."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QLabel, QWidget

from treestrap.core.figure import Figure, Points, Texts, worded_figure
from treestrap.core.text import Style
from treestrap_gui import theme
from treestrap_gui.widgets.basics import column, label
from treestrap_gui.widgets.labelled import style_of
from treestrap_gui.widgets.plot_axes import Axes
from treestrap_gui.widgets.plot_layers import item_of, legend_entry

_MOST_PIXELS, _PIXELS_IN_CM = 8000, 46  # the screen's letters are larger than those on paper
_ZOOMS: dict[int, float] = {Qt.Key.Key_Plus: 0.8, Qt.Key.Key_Equal: 0.8, Qt.Key.Key_Minus: 1.25}
_PANS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}  # fmt: skip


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
    clicked = Signal(str)  # on "title", "x" or "y"

    def __init__(self, name: str, titled: bool = False, least_height: int = 0) -> None:
        """One that is not `titled` leaves the title to whatever holds it."""
        super().__init__()
        self.figure = self._worded = Figure("", ())
        self._is_titled, self.least_height = titled, least_height
        self.title = label(role="heading")
        self.axes = Axes(self.fontMetrics)
        # No menu: it offers pyqtgraph's exporters, which are broken.
        self.canvas = _Canvas(enableMenu=False, axisItems=self.axes.sides)
        self.canvas.setAccessibleName(name)
        self.canvas.hideButtons()
        self.canvas.getPlotItem().layout.setContentsMargins(4, 8, 16, 6)  # room for the last tick
        self.view = self.canvas.getViewBox()
        self.legend = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.legend.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        layout = column(self.title, self.canvas, self.legend, grow=self.canvas)
        layout.addStretch()  # a low figure stays with its title
        self.setLayout(layout)
        self._scaled: list[tuple[Any, float]] = []
        self._unit = 0.0
        self.is_fitted = True  # until the user zooms or pans
        self.view.sigTransformChanged.connect(self._scale_points)
        self.view.sigRangeChangedManually.connect(self._unfit)
        self.view.sigResized.connect(self._keep_fitted)
        self.view.sigResized.connect(self._fit_axes, Qt.ConnectionType.QueuedConnection)
        self.canvas.scene().sigMouseClicked.connect(self._click)
        self.show_figure(self.figure)

    def show_figure(
        self, figure: Figure, keep_view: bool = False, style: Style | None = None
    ) -> None:
        self.figure, self._scaled, self._unit = figure, [], 0.0
        figure = self._worded = worded_figure(figure, style or style_of(self))
        self.title.setText(figure.title)
        self.title.setVisible(self._is_titled and bool(figure.title))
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
            item = item_of(layer)
            self.canvas.addItem(item)
            if figure.is_map and isinstance(layer, Points):
                self._scaled.append((item, layer.size))
        self.axes.show(figure)
        if not keep_view:
            self.fit()
        self._scale_points()
        entries = [legend_entry(layer) for layer in figure.layers if layer.label]
        self.legend.setText(" &nbsp;&nbsp; ".join(entries))
        self.legend.setVisible(bool(entries))
        self._fit_axes()

    def fit(self) -> None:
        """Show the whole figure, and go on doing so as the view changes size."""
        self.is_fitted = True
        if self._scaled:
            placed = [each for each in self.figure.layers if isinstance(each, Points | Texts)]
            x, y = np.hstack([(each.x, each.y) for each in placed])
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

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.childAt(event.position().toPoint()) is self.title:
            self.clicked.emit("title")

    def _unfit(self) -> None:
        self.is_fitted = False

    def _keep_fitted(self) -> None:
        if self.is_fitted and self._scaled:
            self.fit()

    def _fit_axes(self) -> None:
        """Names are broken to suit the width, and the height suits the names."""
        self.axes.fit(self._worded, self.width(), self.view.height())
        self.legend.setMinimumHeight(max(self.legend.heightForWidth(self.width()), 0))
        if self.least_height:
            height = min(self.axes.height_needed, _MOST_PIXELS)
            chosen = int((self.figure.height or 0) * _PIXELS_IN_CM * 0.85)  # less title and legend
            self.canvas.setMinimumHeight(chosen or height or self.least_height)
            self.canvas.setMaximumHeight(chosen or int(1.3 * height) or _MOST_PIXELS)
            self.setMaximumWidth(int((self.figure.width or 0) * _PIXELS_IN_CM) or _MOST_PIXELS)

    def _click(self, event: Any) -> None:
        point, area = event.scenePos(), self.view.sceneBoundingRect()
        if point.y() > area.bottom():
            self.clicked.emit("x")
        elif point.x() < area.left():
            self.clicked.emit("y")

    def _scale_points(self) -> None:
        """On a map, points grow and shrink with the zoom, so that they never overlap."""
        if self._scaled:
            unit = min(round(2 / self.view.viewPixelSize()[0]) / 2, 30)
            if unit != self._unit:
                self._unit = unit
                for item, size in self._scaled:
                    item.setSize(max(size * unit, 1.5))
