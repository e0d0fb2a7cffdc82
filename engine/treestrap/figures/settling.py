"""The limits against the number of replicates, to show when they have settled."""

import numpy as np

from treestrap.bootstrap.result import Result
from treestrap.bootstrap.settling import limits_by_replicates
from treestrap.figures.distribution import row_name
from treestrap.figures.figure import BLUE, GREY, VERMILLION, Axis, Figure, Layer, Lines, Rule
from treestrap.figures.scales import span_of, stretch, value_axis
from treestrap.presentation.numbers import reading
from treestrap.survey import Survey


def settling(result: Result, survey: Survey, index: int) -> Figure:
    row = result.rows[index]
    counts, lows, highs = limits_by_replicates(survey, result, index)
    unit = stretch(row.scale)
    layers: list[Layer] = [
        Rule(final * unit, str(text), False, True, 0.99, before, colour=GREY)
        for final, text, before in zip(
            (row.low, row.high), reading(row)[1:], (True, False), strict=True
        )
        if final is not None
    ]
    layers += [
        Lines(counts, highs * unit, 2, colour=VERMILLION, label="Upper limit"),
        Lines(counts, lows * unit, 2, colour=BLUE, label="Lower limit"),
    ]
    both = np.append(lows, highs) * unit
    limits = span_of(both[np.isfinite(both)], margin=0.15)
    replicates = Axis("Replicates so far", limits=(0, 1.01 * len(result.replicates)))
    return Figure(
        "Limits as replicates are added",
        layers,
        replicates,
        value_axis(row_name(row), row.scale, limits),
    )
