"""The parts that a figure is made of."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from treestrap.core.arrays import Floats

# Okabe and Ito's colours, which people with any colour blindness can tell apart.
BLUE, VERMILLION, GREEN, ORANGE = "#0072B2", "#D55E00", "#009E73", "#E69F00"
SKY, PURPLE, YELLOW, GREY = "#56B4E9", "#CC79A7", "#F0E442", "#8C939B"
INK = "ink"  # the colour of text, which depends on the background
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


@dataclass(frozen=True, eq=False)
class Figure:
    title: str
    layers: Sequence[Layer]
    x: Axis = Axis()
    y: Axis = Axis()
    is_map: bool = False  # no axes, and one scale for x and y


def span_of(values: Floats | list[float], margin: float = 0.05) -> tuple[float, float]:
    low, high = (float(np.min(values)), float(np.max(values))) if len(values) else (0.0, 1.0)
    room = (high - low) * margin if high > low else abs(low) / 20 or 0.5
    return low - room, high + room
