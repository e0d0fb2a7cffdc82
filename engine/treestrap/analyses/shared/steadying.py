"""The limits against the number of replicates, to show when they have settled."""

import numpy as np

from treestrap.analyses.shared.distribution import row_name
from treestrap.analyses.shared.numbers import RATIOS, Digits
from treestrap.analyses.shared.scales import span_of, stretch, value_axis
from treestrap.core.figure import BLUE, INK, VERMILLION, Axis, Figure, Layer, Lines, Rule
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.row import Result
from treestrap.methods.bootstrap.steadying import limits_by_replicates


def settling(result: Result, survey: Survey, index: int) -> Figure:
    row = result.rows[index]
    counts, lows, highs = limits_by_replicates(survey, result, index)
    unit = stretch(row.scale)
    layers: list[Layer] = [
        Rule(final * unit, str(text), False, True, 0.99, before, colour=INK, opacity=0.7)
        for final, text, before in zip(
            (row.low, row.high), Digits(result.rows).reading(row)[1:], (True, False), strict=True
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
    title = f"Limits as replicates are added: {row_name(row)}"
    return Figure(
        title,
        layers,
        replicates,
        value_axis("" if row.scale in RATIOS else "Limit", row.scale, limits),
    )
