"""The diagnostics as figures. `fewest` is the smallest group whose answers a figure may show."""

from dataclasses import replace

import numpy as np

from treestrap.arrays import Floats, Ints
from treestrap.diagnostics.indicator import Indicator
from treestrap.figures.figure import (
    COLOURS,
    GREY,
    SHAPES,
    Axis,
    Bars,
    Figure,
    Layer,
    Lines,
    Points,
    Rule,
)
from treestrap.figures.scales import LONGEST_IN_LEGEND, short
from treestrap.presentation.diagnostics import titled

_NAMED_TREES = 6
_MOST_TREES = 60
_MOST_TICKS = 16


def _trace(indicator: Indicator, tree: int | None, fewest: int) -> Lines:
    """With `fewest`, in steps of that many people, as a single step shows one person's answer."""
    own = indicator.known if tree is None else indicator.known[indicator.tree == tree]
    running, step = indicator.running(tree)[own], max(fewest, 1)
    places = np.arange(len(running), step - 1, -step)[::-1]
    return Lines(places.astype(float), running[places - 1] * (100 if indicator.is_share else 1))


def _running_figure(title: str, indicator: Indicator, lines: list[Lines], across: str) -> Figure:
    final = indicator.running()[-1] * (100 if indicator.is_share else 1)
    shown = (
        [Rule(final, vertical=False, dashed=True, colour=GREY)]
        if any(len(t.x) for t in lines)
        else []
    )
    method = "RDS-II" if indicator.survey.design.degree else "Unweighted"
    y = Axis(f"{method} estimate" + " (%)" * indicator.is_share)
    return Figure(titled(title, indicator), [*shown, *lines], Axis(across), y)


def convergence(indicator: Indicator, fewest: int = 0) -> Figure:
    line = replace(_trace(indicator, None, fewest), width=2)
    return _running_figure("Convergence", indicator, [line], "Respondents so far")


def bottleneck(indicator: Indicator, fewest: int = 0) -> Figure:
    lines = []
    for rank, tree in enumerate(indicator.trees[:_MOST_TREES]):
        line = _trace(indicator, tree, fewest)
        if len(line.x) > 1 and rank < _NAMED_TREES:
            name, dashed = f"Tree {tree + 1}", bool(rank % 2)
            lines.append(replace(line, colour=COLOURS[rank], label=name, width=2, dashed=dashed))
        elif len(line.x) > 1:
            lines.insert(0, replace(line, colour=GREY, opacity=0.6))
    return _running_figure("Bottlenecks", indicator, lines, "Respondents so far in the tree")


def _whole_numbers(label: str, places: Ints) -> Axis:
    every = -(-len(places) // _MOST_TICKS)
    return Axis(label, [(float(place), str(place)) for place in places[::every]])


def degree_by_wave(indicator: Indicator, fewest: int = 0) -> Figure:
    """Medians, as a few people report enormous networks."""
    waves = np.arange(indicator.wave.max() + 1)
    layers: list[Layer] = []
    for group, name in enumerate(indicator.chains.names):
        member = indicator.chains.group == group
        own, degree = indicator.wave[member], indicator.degree[member]
        x = np.flatnonzero(np.bincount(own) >= max(fewest, 1))
        if len(x):
            y: Floats = np.array([np.median(degree[own == wave]) for wave in x])
            colour, shape = COLOURS[group % len(COLOURS)], SHAPES[group % len(SHAPES)]
            layers += [
                Lines(x.astype(float), y, colour=colour),
                Points(
                    x.astype(float), y, shape, colour=colour, label=short(name, LONGEST_IN_LEGEND)
                ),
            ]
    title = titled("Degree by wave and answer", indicator)
    return Figure(title, layers, _whole_numbers("Wave", waves), Axis("Median degree"))


def histogram(title: str, values: Ints, across: str, up: str, first: int = 0) -> Figure:
    heights = np.bincount(values, minlength=first + 1)[first:].astype(float)
    places = np.arange(first, first + len(heights))
    bars = Bars(places - 0.4, places + 0.4, heights)
    y = Axis(up, limits=(0, max(heights.max(), 1) * 1.05))
    return Figure(title, [bars], _whole_numbers(across, places), y)
