"""The limits against the number of replicates, to show when they have settled."""

import numpy as np

from treestrap.analyses.base import Result
from treestrap.analyses.shared.distribution import row_name
from treestrap.analyses.shared.numbers import RATIOS, Digits
from treestrap.analyses.shared.scales import stretch, value_axis
from treestrap.core.arrays import Floats
from treestrap.core.figure import BLUE, INK, VERMILLION, Axis, Figure, Layer, Lines, Rule, span_of
from treestrap.core.text import tr
from treestrap.methods.bootstrap.making_rows import FEWEST_REPLICATES, make_row
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.summary import draws_for

_STEPS = 60


def limits_by_replicates(plan: Plan, result: Result, row: int) -> tuple[Floats, Floats, Floats]:
    """Numbers of replicates, and the low and high limits that the first so many give."""
    (part, index), (values, extras) = plan.terms[row], result.drawn.arrays()
    counts = np.unique(np.linspace(0, len(values), _STEPS + 1).astype(int))
    counts = counts[counts >= FEWEST_REPLICATES]
    limits = np.empty((len(counts), 2))
    with np.errstate(all="ignore"):
        for step, count in enumerate(counts):
            so_far = {name: extra[:count] for name, extra in extras.items()}
            then, _ = make_row(part, draws_for(part, index, row, values[:count], so_far))
            limits[step] = then.low, then.high
    return counts.astype(float), limits[:, 0], limits[:, 1]


def settling(result: Result, plan: Plan, index: int) -> Figure:
    row = result.rows[index]
    counts, lows, highs = limits_by_replicates(plan, result, index)
    unit = stretch(row.scale)
    layers: list[Layer] = [
        Rule(final * unit, text.words, False, True, 0.99, before, colour=INK, opacity=0.7)
        for final, text, before in zip(
            (row.low, row.high), Digits(result.rows).reading(row)[1:], (True, False), strict=True
        )
        if final is not None and text
    ]
    layers += [
        Lines(counts, highs * unit, 2, colour=VERMILLION, label=tr("Upper limit")),
        Lines(counts, lows * unit, 2, colour=BLUE, label=tr("Lower limit")),
    ]
    both = np.append(lows, highs) * unit
    limits = span_of(both[np.isfinite(both)], margin=0.15)
    replicates = Axis(tr("Replicates so far"), limits=(0, 1.01 * result.drawn.count))
    title = tr("Limits as replicates are added: {row}", row=row_name(row))
    return Figure(
        title,
        layers,
        replicates,
        value_axis("" if row.scale in RATIOS else tr("Limit"), row.scale, limits),
    )
