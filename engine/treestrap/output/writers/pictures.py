"""Draw a figure for paper, with matplotlib."""

import io
import re
import warnings
from dataclasses import replace
from functools import cache
from math import ceil
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

import numpy as np

from treestrap.core.figure import (
    INK,
    ON_LIGHT,
    Axis,
    Bars,
    Figure,
    Layer,
    Lines,
    Points,
    Ribbon,
    Rule,
    Texts,
)
from treestrap.core.text import Style, Text, worded
from treestrap.core.wrapping import fitted, letters_wide, wrapped
from treestrap.output.writers.document import Picture, for_xml
from treestrap.output.writers.files import pick_format, write_whole
from treestrap.output.writers.fonts import (
    fallback_fonts,
    needs_other_fonts,
)

if TYPE_CHECKING:
    import matplotlib.figure
    from matplotlib.axes import Axes

_WIDTH = 6.6  # inches, which fills an A4 page between its margins
_PAGE_HEIGHT = 8.8
_CM = 1 / 2.54
_LINE, _LETTER = 0.16, 0.068  # inches that the text takes
_ANCHORS = {"on": (0, 0, "center", "center"), "above": (0, 3, "center", "bottom"),
            "right": (4, 0, "left", "center")}  # fmt: skip
_MARKERS = {
    "circle": "o", "triangle": "^", "diamond": "D", "wedge": "v", "pentagon": "p", "star": "*",
    "plus": "P", "square": "s", "cross": "X", "frame": "s",
}  # fmt: skip
_settings = Lock()  # matplotlib's are global
_LEAST_GROUPED = 10_000  # a year has no separator


def render(figure: Figure, kind: str, decimal: str = ".", dpi: int = 300) -> bytes:
    content = _render(figure, kind, decimal, dpi)[0]
    return for_xml(content.decode()).encode() if kind == "svg" else content


def as_picture(figure: Figure, decimal: str, dpi: int) -> Picture:
    """For a page of a report."""
    png, width, height = _render(figure, "png", decimal, dpi)
    shrink = min(1, _PAGE_HEIGHT / height, _WIDTH / width)
    return Picture(png, width * shrink, height * shrink)


def save_figure(figure: Figure, path: Path, decimal: str = ".") -> None:
    write_whole(path, render(figure, pick_format(path, ("png", "svg", "pdf")), decimal))


def _render(figure: Figure, kind: str, decimal: str, dpi: int) -> tuple[bytes, float, float]:
    import matplotlib
    from matplotlib.layout_engine import ConstrainedLayoutEngine

    with (
        _settings,
        matplotlib.rc_context(_style(needs_other_fonts(figure))),
        warnings.catch_warnings(),
    ):
        # A letter that no font has is drawn as a box, and a crowded figure is drawn crowded.
        warnings.filterwarnings("ignore", "Glyph|constrained_layout not applied")
        paper, content = _compose(figure, decimal, dpi), io.BytesIO()
        ConstrainedLayoutEngine().execute(paper)
        paper.set_layout_engine(None)  # or saving would draw everything twice
        quickly: dict[str, Any] = {"pil_kwargs": {"compress_level": 2}} if kind == "png" else {}
        paper.savefig(content, format=kind, dpi=dpi, **quickly)
    return content.getvalue(), paper.get_figwidth(), paper.get_figheight()


@cache
def _style(other_fonts: bool) -> dict[Any, Any]:
    others = fallback_fonts() if other_fonts else []
    return {
        "text.parse_math": False,  # so that a "$" in the user's text stays a dollar sign
        "font.size": 8.5,
        "font.family": ["DejaVu Sans", *others],
        "axes.axisbelow": True,
        "axes.edgecolor": "#6B737B",
        "grid.color": "#E3E6E9",
        "axes.formatter.useoffset": False,
        "axes.formatter.limits": (-7, 10),
    }


def _compose(figure: Figure, decimal: str, dpi: int) -> "matplotlib.figure.Figure":
    import matplotlib.figure

    width = figure.width * _CM if figure.width else _WIDTH
    letters = width / _LETTER
    x, y = _with_room(figure.x, figure.y, letters)
    title = wrapped(figure.title, 0.77 * letters)
    height = 3.3
    if y.ticks and y.downwards:
        each = max(y.lines + 0.4, *(text.count("\n") + 1.4 for _, text in y.ticks))
        height = min(max(0.9 + _LINE * each * len(y.ticks), 1.6), 40)
    labels = [layer.label for layer in figure.layers if layer.label]
    longest = max(map(letters_wide, labels), default=0)
    across = min(max(int(letters // (longest + 8)), 1), 5)
    height += _LINE * (len(title) + 1.3 * ceil(len(labels) / across))
    size = (width, figure.height * _CM if figure.height else height)
    paper = matplotlib.figure.Figure(size, dpi, layout="constrained")
    axes = paper.add_subplot()
    if figure.title:
        paper.suptitle("\n".join(title), x=0.01, ha="left", fontweight="bold")
    unit = _frame_map(axes, figure) if figure.is_map else 0.75
    handles = [(_draw(axes, layer, unit), layer.label) for layer in figure.layers]
    if not figure.is_map:
        _frame_axes(axes, x, y, decimal)
    if named := [
        (handle, "\n".join(wrapped(label, letters - 10))) for handle, label in handles if label
    ]:
        across = ceil(len(named) / ceil(len(named) / across))  # lines of even length
        # A legend fills its columns first, and is read along its lines.
        named = [each for start in range(across) for each in named[start::across]]
        legend = paper.legend(
            *zip(*named, strict=True), loc="outside lower center", ncols=across, frameon=False
        )
        for handle in legend.legend_handles:
            if handle and hasattr(handle, "set_markersize"):
                handle.set(markersize=6, alpha=1)
    return paper


def _with_room(x: Axis, y: Axis, letters: float) -> tuple[Axis, Axis]:
    """With names broken into lines, on a page that is so many letters wide."""

    def broken(axis: Axis, room: float) -> Axis:
        places, names = zip(*axis.ticks or (), strict=True)
        return replace(axis, ticks=list(zip(places, fitted(names, room, axis.lines), strict=True)))

    if x.ticks and not x.is_log:
        x = broken(x, max(0.8 * letters / len(x.ticks), 8))
    if y.ticks and y.downwards:
        y = broken(y, 0.42 * letters)
    return x, y


def _frame_map(axes: "Axes", figure: Figure) -> float:
    """Fit the page to the map, and return how many points one of its units takes."""
    points = [layer for layer in figure.layers if isinstance(layer, Points | Texts)]
    x, y = np.concatenate([p.x for p in points]), np.concatenate([p.y for p in points])
    across, down = np.ptp(x) + 2, np.ptp(y) + 2
    tallest = figure.height * _CM - 1.1 if figure.height else 7.5
    widest = axes.figure.bbox.width / axes.figure.dpi - 0.2
    inches = float(min(widest / across, tallest / down, 0.25))
    axes.figure.set(figheight=down * inches + 1.1)
    axes.set(xlim=(x.min() - 1, x.max() + 1), ylim=(y.min() - 1, y.max() + 1), aspect="equal")
    axes.set_axis_off()
    return 72 * inches * 0.9


def _frame_axes(axes: "Axes", x: Axis, y: Axis, decimal: str) -> None:
    from matplotlib.ticker import ScalarFormatter

    class Marked(ScalarFormatter):
        def format_ticks(self, values: list[float]) -> list[str]:
            texts = super().format_ticks(values)
            if max(map(abs, values), default=0) >= _LEAST_GROUPED:
                texts = [re.sub(r"\d+", lambda n: f"{int(n[0]):,}", t, count=1) for t in texts]
            return [worded(Text("numeral", text), Style(decimal)) for text in texts]

    axes.spines[["top", "right"]].set_visible(False)
    for axis, drawn, set_limits in ((x, axes.xaxis, axes.set_xlim), (y, axes.yaxis, axes.set_ylim)):
        drawn.set_label_text(axis.label)
        if axis.ticks is not None:
            drawn.set_ticks([at for at, _ in axis.ticks], [text for _, text in axis.ticks])
        else:
            drawn.set_major_formatter(Marked())
        if axis.grid:
            drawn.grid(True)
        if axis.limits:
            set_limits(axis.limits)
        drawn.set_inverted(axis.downwards)
    if y.downwards:
        axes.tick_params(axis="y", length=0, pad=5)
    if y.beside:
        side = axes.secondary_yaxis("right")
        side.set_ticks([at for at, _ in y.beside], [text for _, text in y.beside])
        side.tick_params(length=0, pad=6)
        side.spines["right"].set_visible(False)


def _draw(axes: "Axes", layer: Layer, size: float) -> object:
    from matplotlib.collections import PolyCollection

    colour, alpha = ON_LIGHT if layer.colour == INK else layer.colour, layer.opacity
    match layer:
        case Bars(left, right, height, bottom):
            # One collection draws many times faster than a patch for each bar.
            low = np.broadcast_to(bottom, left.shape)
            corners = [(left, low), (left, low + height), (right, low + height), (right, low)]
            bars = PolyCollection(list(np.transpose(corners, (2, 0, 1))), fc=colour, alpha=alpha)
            bars.set(linewidth=0, antialiased=False)
            bars.sticky_edges.y.append(0)
            axes.add_collection(bars)
            axes.autoscale()
            return bars
        case Lines(x, y, width, dashed):
            style = "--" if dashed else "-"
            return axes.plot(x, y, style, lw=width * 0.7, color=colour, alpha=alpha)[0]
        case Points(x, y, shape, diameter):
            return axes.plot(
                x, y, _MARKERS[shape], ms=diameter * size * (0.75 if shape == "diamond" else 1),
                color=colour, alpha=alpha, mew=0.7 if shape == "frame" else 0,
                fillstyle="none" if shape == "frame" else "full",
            )[0]  # fmt: skip
        case Ribbon(x, low, high):
            return axes.fill_between(x, low, high, color=colour, alpha=alpha, lw=0)
        case Texts(x, y, texts, place):
            across_by, up_by, side, level = _ANCHORS[place]
            for point, text in zip(zip(x, y, strict=True), texts, strict=True):
                axes.annotate(
                    text, point, (across_by, up_by), textcoords="offset points", ha=side, va=level,
                    color=colour, fontsize=7.5, in_layout=False,
                )  # fmt: skip
            return None
        case Rule(at, text, vertical, dashed, along, before):
            shift = -3 if before else 3
            if vertical:
                axes.annotate(
                    text, (at, along), (shift, 0), axes.get_xaxis_transform(), "offset points",
                    ha="right" if before else "left", va="center", color=colour,
                )  # fmt: skip
            else:
                axes.annotate(
                    text, (along, at), (0, shift), axes.get_yaxis_transform(), "offset points",
                    ha="right", va="top" if before else "bottom", color=colour,
                )  # fmt: skip
            across = axes.axvline if vertical else axes.axhline
            return across(at, ls="--" if dashed else "-", lw=1, color=colour, alpha=alpha)
    raise TypeError(layer)
