"""Statistics that are a formula of weighted sums, so that a batch is one matrix product."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treestrap.arrays import Floats
from treestrap.statistics.base import Batch, Evaluator, Statistic, Term
from treestrap.statistics.sample import Sample
from treestrap.weights.base import Units

Totals = NDArray[Any]


@dataclass
class OfSums(Evaluator):
    sums: Floats  # units × sums
    formula: Callable[[Totals], Totals]  # resamples × sums → resamples × terms

    def __call__(self, counts: Floats) -> Batch:
        return Batch(self.formula(counts @ self.sums))

    def influence(self, counts: Floats) -> Floats:
        # A complex step gives the formula's exact derivative, so no statistic spells out its own.
        totals, step = counts @ self.sums, 1e-30
        nudges = 1j * step * np.eye(totals.shape[1])
        slopes = np.stack([self.formula(totals + nudge).imag / step for nudge in nudges], axis=-1)
        return np.asarray(slopes @ self.sums.T)


def measurement(sample: Sample) -> tuple[str, Floats]:
    """The outcome's name and values, or those of the differences within pairs."""
    name, minus = sample.outcome.name, sample.analysis.minus
    if minus:
        return f"{name} − {minus}", sample.numbers(name) - sample.numbers(minus)
    return name, sample.numbers(name)


class Mean(Statistic):
    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        name, self.values = measurement(sample)
        self.terms = [Term(name, sample)]

    def bind(self, units: Units) -> Evaluator:
        # Measured from one of the values, constant data give exactly that value.
        origin, weights = self.values[0], self.sample.weights
        columns = np.column_stack([weights, weights * (self.values - origin)])
        sums = units.sums(self.sample.people, columns)
        return OfSums(sums, lambda totals: origin + totals[:, 1:] / totals[:, :1])


class Proportion(Statistic):
    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        column, level = sample.outcome, sample.analysis.level
        wanted = sample.levels(column) if level is None else np.array([column.code_of(level)])
        # One class for each wanted level, and a last for all the others.
        position = np.full(len(column.levels), len(wanted))
        position[wanted] = np.arange(len(wanted))
        self.classes = position[column.codes[sample.people]]
        counts = np.bincount(self.classes, minlength=len(wanted))
        self.terms = [
            Term(
                f"{column.name} = {column.levels[code]}", sample, "share", None, (0, 1), int(count)
            )
            for code, count in zip(wanted, counts, strict=False)
        ]

    def bind(self, units: Units) -> Evaluator:
        sample = self.sample
        sums = units.tally(sample.people, self.classes, len(self.terms) + 1, sample.weights)
        return OfSums(sums, lambda totals: totals[:, :-1] / totals.sum(axis=1, keepdims=True))
