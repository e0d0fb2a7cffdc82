"""The replicates of one row, with its estimate and limits."""

import numpy as np

from treestrap.bootstrap.result import Result
from treestrap.figures.figure import INK, ORANGE, SKY, Axis, Bars, Figure, Layer, Rule
from treestrap.presentation.results import number


def distribution(result: Result, index: int) -> Figure:
    row = result.rows[index]
    unit = 100 if row.scale in ("share", "share-gap") else 1
    values = result.finite_replicates(index) * unit
    heights, edges = np.histogram(values, bins=50)
    middles = (edges[:-1] + edges[1:]) / 2
    layers: list[Layer] = [Bars(edges[:-1], edges[1:], heights.astype(float), colour=SKY)]
    if row.low is not None and row.high is not None:
        tail = (middles < row.low * unit) | (middles > row.high * unit)
        layers += [
            Bars(edges[:-1][tail], edges[1:][tail], heights[tail].astype(float), colour=ORANGE),
            Rule(row.low * unit, str(number(row, row.low)), dashed=True, before=True, colour=INK),
            Rule(row.high * unit, str(number(row, row.high)), dashed=True, colour=INK),
        ]
    if row.estimate is not None:
        layers.append(Rule(row.estimate * unit, str(number(row, row.estimate)), colour=INK))
    top = 1.15 * max(int(heights.max()), 1)
    label = f"{row.term} (%)" if unit == 100 else row.term
    return Figure(
        "Bootstrap distribution", layers, Axis(label), Axis("Replicates", limits=(0, top))
    )
