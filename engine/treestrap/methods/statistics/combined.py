"""A formula of other statistics, all from the same resamples."""

from abc import abstractmethod

import numpy as np

from treestrap.core.arrays import Floats, Ints
from treestrap.methods.statistics.base import Batch, Evaluator, Shortcut, Statistic
from treestrap.methods.statistics.groups import side_by_side
from treestrap.methods.statistics.moments import Totals, slopes_of
from treestrap.methods.statistics.quantile import Quantile
from treestrap.methods.statistics.shortcuts import quantile_shortcut
from treestrap.methods.weights.base import Units


class Combined(Statistic):
    parts: list[Statistic]  # of the same people

    @abstractmethod
    def formula(self, values: Totals) -> Totals:
        """From resamples × the parts' terms to resamples × its own. Complex numbers must pass."""

    def bind(self, units: Units) -> Evaluator:
        return _Chained(self, [part.bind(units) for part in self.parts])

    def series(self) -> Floats:
        """The first term's, by linearisation."""
        units = Units.each(self.sample.people, len(self.sample.survey))
        values, pulls, once = [], [], units.observed[None]
        for part in self.parts:
            evaluator = part.bind(units)
            values.append(evaluator(once).values)
            if isinstance(part, Quantile):
                pulls.append(part.linearised()[None])
            else:
                pulls.append(evaluator.influence(once)[0] * len(units) / self.sample.weights)
        slopes = slopes_of(self.formula, np.hstack(values))[0, 0]
        series = np.nan_to_num(slopes @ np.vstack(pulls), posinf=0, neginf=0)
        return np.asarray(series - series.mean())

    def shortcut_of_parts(self) -> Shortcut | None:
        """A lone part's, or that of several quantiles of the same values."""
        if len(self.parts) == 1:
            return self.parts[0].shortcut()
        quantiles = [part for part in self.parts if isinstance(part, Quantile)]
        if len(quantiles) < len(self.parts) or self.sample.is_weighted:
            return None
        values = quantiles[0].values
        if not all(np.array_equal(each.values, values) for each in quantiles):
            return None
        return quantile_shortcut(values, *(each.q for each in quantiles))

    def shortcut(self) -> Shortcut | None:
        own = self.shortcut_of_parts()
        if own is None:
            return None

        def draw(rng: np.random.Generator, sizes: Ints) -> Floats:
            return self.formula(own.draw(rng, sizes))

        return Shortcut(draw, own.cost)


class _Chained(Evaluator):
    def __init__(self, whole: Combined, parts: list[Evaluator]) -> None:
        self.formula, self.parts = whole.formula, parts
        self.cost = sum(part.cost for part in parts)

    def __call__(self, counts: Floats) -> Batch:
        batch = side_by_side([part(counts) for part in self.parts])
        values = self.formula(batch.values)
        # What marks a resample in any part marks it in every term.
        marks = {name: extra.max(axis=1, keepdims=True) for name, extra in batch.extras.items()}
        return Batch(values, {name: mark * np.isfinite(values) for name, mark in marks.items()})

    def influence(self, counts: Floats) -> Floats:
        pulls = np.concatenate([part.influence(counts) for part in self.parts], axis=1)
        values = np.hstack([part(counts).values for part in self.parts])
        return np.asarray(slopes_of(self.formula, values) @ pulls)
