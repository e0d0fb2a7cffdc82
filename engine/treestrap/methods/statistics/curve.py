"""The mean of one column along another, as a straight line or a natural cubic spline."""

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.core.messages import InputError, note
from treestrap.methods.statistics.base import Term
from treestrap.methods.statistics.moments import second_column
from treestrap.methods.statistics.regression import Linear
from treestrap.methods.statistics.sample import Sample

_POINTS = 41


def spline_basis(x: Floats, knots: Floats) -> Floats:
    """Cubic between the knots and straight beyond them. With two knots, a straight line."""
    along, at = ((values - knots[0]) / np.ptp(knots) for values in (x, knots))
    cubes = np.maximum(along[:, None] - at, 0) ** 3
    bends = (cubes[:, :-1] - cubes[:, -1:]) / (1 - at[:-1])
    return np.column_stack([np.ones(len(x)), along, bends[:, :-1] - bends[:, -1:]])


class Curve(Linear):
    def __init__(self, sample: Sample) -> None:
        super().__init__(sample)
        self.messages += (
            note(
                "pointwise-band",
                "The band gives an interval at each point separately, not for the whole curve.",
            ),
        )

    def read_predictors(self, yes: int | None) -> tuple[list[Term], Floats, Floats]:
        name = second_column(self.sample)
        x = self.sample.numbers(name)
        if not np.ptp(x):
            raise InputError("constant-predictor", "“{name}” is the same for everyone.", name=name)
        knots = np.array([x.min(), x.max()])
        if self.sample.analysis.shape == "smooth":
            count = 3 if len(x) < 30 else 4 if len(x) < 100 else 5
            inner = np.unique(np.quantile(x, np.linspace(0.05, 0.95, count), method="nearest"))
            knots = inner if len(inner) > 2 else knots
        grid = np.linspace(x.min(), x.max(), _POINTS)
        terms = [Term(f"{name} = {at:.6g}", self.sample, at=float(at)) for at in grid]
        return terms, spline_basis(x, knots), spline_basis(grid, knots)
