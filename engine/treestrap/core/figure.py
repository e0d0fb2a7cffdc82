"""The parts that a figure is made of."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.core.text import Style, worded

# Okabe and Ito's colours, which people with any colour blindness can tell apart.
BLUE, VERMILLION, GREEN, ORANGE = "#0072B2", "#D55E00", "#009E73", "#E69F00"
SKY, PURPLE, YELLOW, GREY = "#56B4E9", "#CC79A7", "#F0E442", "#8C939B"
INK = "ink"  # the colour of text, which depends on the background
ON_DARK, ON_LIGHT = "#FFFFFF", "#1F2328"  # for text on a bar
COLOURS = (BLUE, VERMILLION, GREEN, ORANGE, SKY, PURPLE, YELLOW, INK)

Shape = Literal[
    "circle", "triangle", "diamond", "wedge", "pentagon", "star", "plus", "square", "cross", "frame"
]
SHAPES: tuple[Shape, ...] = (
    "circle", "triangle", "diamond", "wedge", "pentagon", "star", "plus", "square",
)  # fmt: skip


@dataclass(frozen=True, kw_only=True, eq=False)
class Layer:
    colour: str = BLUE
    opacity: float = 1.0
    label: str | None = None  # its entry in the legend


@dataclass(frozen=True, eq=False)
class Bars(Layer):
    left: Floats
    right: Floats
    height: Floats
    bottom: Floats | float = 0.0


@dataclass(frozen=True, eq=False)
class Lines(Layer):
    x: Floats  # NaN lifts the pen
    y: Floats
    width: float = 1.0
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Points(Layer):
    x: Floats
    y: Floats
    shape: Shape = "circle"
    size: float = 7.0  # in pixels, or on a map in the units of x and y


@dataclass(frozen=True, eq=False)
class Ribbon(Layer):
    x: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True, eq=False)
class Texts(Layer):
    x: Floats
    y: Floats
    texts: Sequence[str]
    place: Literal["on", "above", "right"] = "on"  # where each stands, from its point


@dataclass(frozen=True, eq=False)
class Rule(Layer):
    """A line across the whole figure, with words beside it."""

    at: float
    text: str = ""
    vertical: bool = True
    dashed: bool = False
    along: float = 0.95  # where the words stand, from 0 to 1
    before: bool = False  # whether they stand on the lower side


@dataclass(frozen=True)
class Axis:
    label: str = ""
    ticks: Sequence[tuple[float, str]] | None = None
    limits: tuple[float, float] | None = None
    downwards: bool = False
    grid: bool = False
    is_log: bool = False  # its places are the logarithms of what its ticks say
    from_zero: bool = False  # it measures bars, so its range must hold zero
    # Of a y axis whose ticks name categories, at 0, 1, 2 and so on:
    sizes: Sequence[float | None] = ()  # what to sort each by, if they may be sorted
    beside: Sequence[tuple[float, str]] = ()  # words down the opposite side
    lines: float = 1  # how many lines of text each needs for its marks


@dataclass(frozen=True, eq=False)
class Figure:
    title: str
    layers: Sequence[Layer]
    x: Axis = Axis()
    y: Axis = Axis()
    is_map: bool = False  # no axes, and one scale for x and y
    width: float | None = None  # in centimetres, if the user chose it
    height: float | None = None


def worded_figure(figure: Figure, style: Style) -> Figure:
    """With all its words as plain strings."""
    layers = [_worded_layer(layer, style) for layer in figure.layers]
    x, y = _worded_axis(figure.x, style), _worded_axis(figure.y, style)
    return replace(figure, title=worded(figure.title, style), layers=layers, x=x, y=y)


def _worded_layer(layer: Layer, style: Style) -> Layer:
    layer = replace(layer, label=layer.label and worded(layer.label, style))
    if isinstance(layer, Texts):
        return replace(layer, texts=[worded(text, style) for text in layer.texts])
    return replace(layer, text=worded(layer.text, style)) if isinstance(layer, Rule) else layer


def _worded_axis(axis: Axis, style: Style) -> Axis:
    ticks = axis.ticks and [(at, worded(text, style)) for at, text in axis.ticks]
    beside = [(at, worded(text, style)) for at, text in axis.beside]
    return replace(axis, label=worded(axis.label, style), ticks=ticks, beside=beside)


def in_order(figure: Figure, order: Sequence[int]) -> Figure:
    """With the categories of its y axis in this order. Whatever stands in one goes along."""
    shifts = np.argsort(order) - np.arange(len(order))

    def moved(y: Floats | float) -> Floats:
        return np.asarray(y + shifts[np.rint(np.nan_to_num(y)).astype(int)])

    def follow(layer: Layer) -> Layer:
        if isinstance(layer, Bars):
            return replace(layer, bottom=moved(layer.bottom))
        if isinstance(layer, Lines | Points | Texts):
            return replace(layer, y=moved(layer.y))
        return layer

    names = [name for _, name in figure.y.ticks or ()]
    axis = replace(
        figure.y,
        ticks=[(place, names[at]) for place, at in enumerate(order)],
        sizes=[figure.y.sizes[at] for at in order],
        beside=[(float(moved(at)), text) for at, text in figure.y.beside],
    )
    return replace(figure, layers=list(map(follow, figure.layers)), y=axis)


def span_of(values: Floats | list[float], margin: float = 0.05) -> tuple[float, float]:
    low, high = (float(np.min(values)), float(np.max(values))) if len(values) else (0.0, 1.0)
    room = (high - low) * margin if high > low else abs(low) / 20 or 0.5
    return low - room, high + room
