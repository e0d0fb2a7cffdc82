"""The axes of a figure on screen, with room for their names."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QPainter

from treestrap.core.figure import Axis, Figure
from treestrap.core.text import numeral
from treestrap.core.wrapping import fitted
from treestrap_gui import theme
from treestrap_gui.widgets.plot_layers import isolated

_NAMES_SHARE = 0.42  # of the width that the numbers on the right leave
_NARROWEST_PLOT = 260  # pixels; the numbers on the right, which its table has too, give way to it
_BELOW = 62  # pixels for the bottom axis and the margins
Ticks = Sequence[tuple[float, str]]


class _Side(pg.AxisItem):  # type: ignore[misc]
    """Labels each tick with its value in full."""

    def __init__(self, side: str) -> None:
        super().__init__(side)
        # Only now: called later, this freezes the scale of the moment and labels 0.001 as 1.
        self.enableAutoSIPrefix(False)

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [str(numeral(round(value / spacing) * spacing, "z,.12g")) for value in values]

    def tickSpacing(self, low: float, high: float, size: float) -> list[tuple[float, float]]:
        """Side by side, long numbers need more room than pyqtgraph gives them."""
        levels: list[tuple[float, float]] = super().tickSpacing(low, high, size)
        if self.orientation != "bottom" or not levels or size <= 0:
            return levels
        spacing, offset = levels[0]
        ends = self.tickStrings([low, high], 1, spacing)
        widest = max(map(QFontMetrics(self.font()).horizontalAdvance, ends))
        least = (widest + 10) * abs(high - low) / size
        while spacing < least:
            spacing *= 2.5 if f"{spacing:e}".startswith("2") else 2
        return [level for level in levels if level[0] >= least] or [(spacing, offset)]

    def boundingRect(self) -> Any:
        return super().boundingRect().adjusted(-20, -10, 20, 10)  # for the numbers at the ends

    def paint(self, painter: QPainter, *_: object) -> None:
        """Not through pyqtgraph's recorded picture, which scrambles Arabic and Hebrew."""
        if specs := self.generateDrawSpecs(painter):
            line, ticks, texts = specs
            absolute = Qt.AlignmentFlag.AlignAbsolute
            texts = [(box, flags | absolute, isolated(text)) for box, flags, text in texts]
            self.drawPicture(painter, line, ticks, texts)


class Axes:
    def __init__(self, metrics: Callable[[], QFontMetrics]) -> None:
        self.metrics = metrics
        self.sides = {side: _Side(side) for side in ("left", "bottom", "right")}
        self.height_needed = 0  # by the names of categories, if there are any
        self._fitted: tuple[Figure, int] | None = None

    def show(self, figure: Figure) -> None:
        colours, has_axes = theme.current(), bool(figure.layers) and not figure.is_map
        numbers = Axis(ticks=figure.y.beside, downwards=True)
        for side, axis in (("bottom", figure.x), ("left", figure.y), ("right", numbers)):
            drawn = self.sides[side]
            drawn.setVisible(has_axes and (side != "right" or bool(axis.ticks)))
            drawn.setPen(colours.paper if side == "right" else colours.muted)
            drawn.setTickPen(pg.mkPen(None) if axis.downwards else colours.muted)
            drawn.setTextPen(colours.ink if axis.ticks and not axis.is_log else colours.muted)
            length = 0 if axis.downwards else 4
            drawn.setStyle(maxTickLevel=0 if axis.grid else 1, tickLength=length)
            drawn.setStyle(hideOverlappingLabels=False)
            drawn.setTickDensity(1.4 if axis.grid else 0.7)
            drawn.setGrid(40 if axis.grid else False)
            drawn.setZValue(-1000)

    def fit(self, figure: Figure, width: int, height: float) -> None:
        """The figure's words are final. `height` is that of the plot alone."""
        if self._fitted != (figure, width):
            self._fitted = figure, width
            self._set_ticks(figure, width)
        for side, axis, length in (("bottom", figure.x, width), ("left", figure.y, height + 10)):
            name = self.metrics().elidedText(axis.label, Qt.TextElideMode.ElideMiddle, int(length))
            words = isolated(escape(name or axis.label)) if axis.label else None
            if self.sides[side].isVisible():
                self.sides[side].setLabel(words, color=theme.current().ink)

    def _set_ticks(self, figure: Figure, width: int) -> None:
        x, y, line = figure.x, figure.y, self.metrics().height()
        across, down, beside = x.ticks, y.ticks, y.beside
        right = self._widest(beside) + 10 if beside else 0
        names = min(self._widest(down), _NAMES_SHARE * (width - right)) if down else 0
        if width - right - names - 30 < _NARROWEST_PLOT:
            beside, right = (), 0
        if across and not x.is_log:
            across = self._broken(across, max((width - 70) / len(across) - 8, 50), 1)
        if down and y.downwards:
            down = self._broken(down, max(_NAMES_SHARE * (width - right), 80), y.lines)
        left = self._widest(down) + (38 if y.label else 12) if down else None
        if across and x.is_log and x.limits:
            gap = (self._widest(across) + 8) / max(width - right - (left or 50) - 20, 1)
            across = _thinned(across, gap * (x.limits[1] - x.limits[0]))
        for side, ticks in (("bottom", across), ("left", down), ("right", beside)):
            self.sides[side].setTicks(None if ticks is None else [list(ticks), []])
        # pyqtgraph drops the words that do not fit, rather than make room.
        self.sides["left"].setWidth(left)
        self.sides["right"].setWidth(right)
        below = (_most_lines(across) + bool(x.label)) * line + 12 if across else None
        self.sides["bottom"].setHeight(below)
        each = int(max(y.lines, _most_lines(down)) * line + 8) if down and y.downwards else 0
        self.height_needed = each and int(_BELOW + each * (len(down or ()) + 0.2))

    def _broken(self, ticks: Ticks, room: float, lines: float) -> Ticks:
        places, names = zip(*ticks, strict=True)
        return list(
            zip(places, fitted(names, room, lines, self.metrics().horizontalAdvance), strict=True)
        )

    def _widest(self, ticks: Ticks) -> int:
        lines = (line for _, text in ticks for line in text.split("\n"))
        return max(map(self.metrics().horizontalAdvance, lines))


def _thinned(ticks: Ticks, gap: float) -> Ticks:
    """No nearer to each other than this, outwards from a ratio of 1."""
    kept: list[tuple[float, str]] = []
    for tick in sorted(ticks, key=lambda tick: abs(tick[0])):
        if all(abs(tick[0] - at) >= gap for at, _ in kept):
            kept.append(tick)
    return sorted(kept)


def _most_lines(ticks: Ticks) -> int:
    return max(text.count("\n") + 1 for _, text in ticks)
