"""The checks of an indicator, drawn small enough for an appendix."""

from collections.abc import Mapping
from dataclasses import replace

from treestrap.core.figure import COLOURS, SHAPES, Axis, Figure, Layer, Points
from treestrap.core.text import tr
from treestrap.methods.diagnostics.indicator import Indicator
from treestrap.output.figures.diagnostics import bottleneck, convergence
from treestrap.output.privacy.ledger import Ledger

MOST_SITES = len(COLOURS)  # in one figure
_WITH_LEGEND, _WITHOUT = 6.0, 4.6  # centimetres high


def convergence_of_sites(sites: Mapping[str, Indicator], ledger: Ledger | None) -> Figure:
    """Sites recruit apart, so one line through them all would move as each one opens."""
    figures = [convergence(indicator, ledger) for indicator in sites.values()]
    layers: list[Layer] = []
    for site, figure, colour, shape in zip(sites, figures, COLOURS, SHAPES, strict=False):
        for layer in figure.layers:
            if isinstance(layer, Points) and len(sites) > 1:
                layer = replace(layer, shape=shape, size=9, label=site)
            layers.append(replace(layer, colour=colour))
    height = _WITH_LEGEND if len(sites) > 1 else _WITHOUT
    return replace(figures[0], layers=layers, x=Axis(tr("Respondents so far")), height=height)


def bottlenecks(indicator: Indicator, ledger: Ledger | None) -> Figure:
    """Without the trees' numbers, which mean nothing to a reader."""
    figure = bottleneck(indicator, ledger)
    layers = [replace(layer, label=None) for layer in figure.layers]
    across = Axis(tr("Respondents so far in the tree"))
    return replace(figure, layers=layers, x=across, height=_WITHOUT)
