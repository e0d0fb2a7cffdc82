"""Draw a figure for paper, with matplotlib."""

import io
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np

from treestrap.export.files import write_whole
from treestrap.figures.figure import INK, Axis, Band, Bars, Figure, Layer, Lines, Points, Rule
from treestrap.messages import InputError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMATS = ("png", "svg", "pdf")
_WIDTH = 7.0  # inches
_MARKERS = {
    "circle": "o", "triangle": "^", "diamond": "D", "wedge": "v", "pentagon": "p", "star": "*",
    "plus": "P", "square": "s", "cross": "X", "frame": "s",
}  # fmt: skip
_settings = Lock()  # matplotlib's are global


def render(figure: Figure, kind: str, dpi: int = 200) -> bytes:
    import matplotlib
    import matplotlib.figure

    # Without parse_math, a "$" in the user's text stays a dollar sign.
    with _settings, matplotlib.rc_context({"text.parse_math": False, "font.size": 9}):
        height = min(max(4.0, 1.2 + 0.22 * len(figure.y.ticks or ())), 40)
        paper = matplotlib.figure.Figure((_WIDTH, height), layout="constrained")
        axes = paper.add_subplot()
        axes.set_title(figure.title, loc="left", fontweight="bold", wrap=True)
        size = _frame_map(axes, figure) if figure.is_map else 0.75
        handles = [(_draw(axes, layer, size), layer.label) for layer in figure.layers]
        if not figure.is_map:
            _frame_axes(axes, figure.x, figure.y)
        if named := [(handle, label) for handle, label in handles if label]:
            legend = paper.legend(
                *zip(*named, strict=True), loc="outside lower center", ncols=4, frameon=False
            )
            for handle in legend.legend_handles:
                if handle and hasattr(handle, "set_markersize"):
                    handle.set(markersize=6, alpha=1)
        content = io.BytesIO()
        paper.savefig(content, format=kind, dpi=dpi)
    return content.getvalue()


def save_figure(figure: Figure, path: Path) -> None:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        raise InputError("bad-suffix", "{file} must end in .png, .svg or .pdf.", file=path.name)
    write_whole(path, render(figure, kind, dpi=300))


def _frame_map(axes: "Axes", figure: Figure) -> float:
    """Fit the page to the map, and return how many points one of its units takes."""
    points = [layer for layer in figure.layers if isinstance(layer, Points)]
    x, y = np.concatenate([p.x for p in points]), np.concatenate([p.y for p in points])
    across, down = np.ptp(x) + 2, np.ptp(y) + 2
    inches = float(min((_WIDTH - 0.2) / across, 8 / down, 0.25))
    axes.figure.set(figheight=down * inches + 1.1)
    axes.set(xlim=(x.min() - 1, x.max() + 1), ylim=(y.min() - 1, y.max() + 1), aspect="equal")
    axes.set_axis_off()
    return 72 * inches * 0.9


def _frame_axes(axes: "Axes", x: Axis, y: Axis) -> None:
    axes.spines[["top", "right"]].set_visible(False)
    for axis, drawn, set_limits in ((x, axes.xaxis, axes.set_xlim), (y, axes.yaxis, axes.set_ylim)):
        drawn.set_label_text(axis.label)
        if axis.ticks is not None:
            drawn.set_ticks([at for at, _ in axis.ticks], [text for _, text in axis.ticks])
        if axis.limits:
            set_limits(axis.limits)
        drawn.set_inverted(axis.downwards)


def _draw(axes: "Axes", layer: Layer, size: float) -> object:
    colour, alpha = "#1F2328" if layer.colour == INK else layer.colour, layer.opacity
    match layer:
        case Bars(left, right, height, bottom):
            return axes.bar(
                left, height, right - left, bottom, align="edge", color=colour, alpha=alpha
            )
        case Lines(x, y, width, dashed):
            style = "--" if dashed else "-"
            return axes.plot(x, y, style, lw=width * 0.7, color=colour, alpha=alpha)[0]
        case Points(x, y, shape, diameter):
            return axes.plot(
                x, y, _MARKERS[shape], ms=diameter * size * (0.75 if shape == "diamond" else 1),
                color=colour, alpha=alpha, mew=0.7 * (shape == "frame"),
                fillstyle="none" if shape == "frame" else "full",
            )[0]  # fmt: skip
        case Band(x, low, high):
            return axes.fill_between(x, low, high, color=colour, alpha=alpha, lw=0)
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
