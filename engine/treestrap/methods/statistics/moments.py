"""Statistics that are a formula of weighted sums, so that a batch is one matrix product."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treestrap.core.arrays import Floats
from treestrap.core.messages import InputError, warning
from treestrap.core.text import few, joined
from treestrap.data.columns.answer_words import is_no, is_yes
from treestrap.data.columns.column import Column
from treestrap.methods.statistics.base import Batch, Evaluator, Shortcut, Statistic, Term
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.statistics.shortcuts import mean_shortcut
from treestrap.methods.subject import Subject, summing
from treestrap.methods.weights.base import Units

Totals = NDArray[Any]


@dataclass
class OfSums(Evaluator):
    sums: Floats  # units × sums
    formula: Callable[[Totals], Totals]  # resamples × sums → resamples × terms

    def __call__(self, counts: Floats) -> Batch:
        # Each sum's values lie together, which makes the formulas several times quicker.
        # np.dot lets other threads run, which @ does only for a large result.
        return Batch(self.formula(np.dot(self.sums.T, counts.T).T))

    def influence(self, counts: Floats) -> Floats:
        slopes = slopes_of(self.formula, np.dot(counts, self.sums))
        return np.asarray(np.dot(slopes.reshape(-1, slopes.shape[2]), self.sums.T)).reshape(
            *slopes.shape[:2], -1
        )


def slopes_of(formula: Callable[[Totals], Totals], values: Floats) -> Floats:
    """Resamples × results × values. A complex step gives the formula's exact derivative, so no
    statistic spells out its own.
    """
    step = 1e-30
    nudges = 1j * step * np.eye(values.shape[1])
    return np.stack([formula(values + nudge).imag / step for nudge in nudges], axis=-1)


def weighted_sums(sample: Sample, units: Units, *columns: Floats) -> Floats:
    """Each unit's weight, and then its weighted sum of each column."""
    weights = sample.weights
    return units.sums(sample.people, np.array([weights, *(weights * c for c in columns)]).T)


def spread(weight: Totals, total: Totals, squares: Totals) -> Totals:
    """The variance, and exactly 0 where only rounding keeps it from being so."""
    variance = squares / weight - (total / weight) ** 2
    return np.where(variance.real <= 1e-13 * (squares / weight).real, 0, variance)


def second_column(sample: Sample) -> str:
    on = sample.request.on
    if len(on) != 1:
        raise InputError("one-variable", "Choose one second column, not {names}.", names=few(on))
    return on[0]


def measurement(sample: Sample, by_order: bool = False) -> tuple[Subject, Floats]:
    """The outcome and its values, or those of the differences within pairs."""
    name, minus = sample.outcome.name, sample.request.minus
    if minus:
        subject = summing(name, minus, name=joined(" − ", [name, minus]))
        return subject, sample.numbers(name) - sample.numbers(minus)
    return summing(name), sample.numbers(name, by_order)


class Average(Statistic):
    keeps_sign = True

    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        subject, self.values = measurement(sample)
        self.terms = [Term(subject, sample)]

    def bind(self, units: Units) -> Evaluator:
        # Measured from one of the values, constant data give exactly that value.
        origin = self.values.min()
        sums = weighted_sums(self.sample, units, self.values - origin)
        return OfSums(sums, lambda totals: origin + totals[:, 1:] / totals[:, :1])

    def series(self) -> Floats:
        return np.asarray(self.values - self.values.mean())

    def shortcut(self) -> Shortcut | None:
        return None if self.sample.is_weighted else mean_shortcut(self.values)


class Spread(Statistic):
    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        subject, values = measurement(sample)
        self.centred = values - np.median(values)
        self.terms = [Term(subject, sample, bounds=(0, np.inf))]

    def bind(self, units: Units) -> Evaluator:
        def formula(totals: Totals) -> Totals:
            weight, x, xx, people = totals.T
            return np.asarray(np.sqrt(spread(weight, x, xx) * people / (people - 1)))[:, None]

        x = self.centred
        return OfSums(weighted_sums(self.sample, units, x, x * x, 1 / self.sample.weights), formula)


class Shares(Statistic):
    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        column = sample.outcome
        levels, wanted = self._wanted(column, sample.request.level)
        # One class for each wanted level, and a last for all the others.
        position = np.full(len(levels), len(wanted))
        position[wanted] = np.arange(len(wanted))
        self.classes = position[column.codes[sample.people]]
        counts = np.bincount(self.classes, minlength=len(wanted)).tolist()
        self.terms = [
            Term(summing(column.name, level=levels[code]), sample, "share", (0, 1), count)
            for code, count in zip(wanted, counts, strict=False)
        ]

    def _wanted(self, column: Column, level: str | None) -> tuple[tuple[str, ...], list[int]]:
        """Every level, and the positions of those that get a row."""
        if level is None:
            return column.levels, self.sample.levels(column).tolist()
        try:
            return column.levels, [column.code_of(level)]
        except InputError:
            # "Y" is another spelling of "yes", not the lack of it.
            are_alike = any(all(map(test, (level, *column.levels))) for test in (is_yes, is_no))
            if len(column.levels) > 1 or are_alike:
                raise
        # Where all answered alike, another answer is more likely "0 of 40" than a slip.
        only = column.levels[0]
        self.messages = (
            warning(
                "absent-level",
                "Nobody has “{level}”: every value of “{column}” is “{only}”.",
                level=level,
                column=column.name,
                only=only,
            ),
        )
        return (only, level), [1]

    def bind(self, units: Units) -> Evaluator:
        sample = self.sample
        sums = units.tally(sample.people, self.classes, len(self.terms) + 1, sample.weights)
        return OfSums(sums, lambda totals: totals[:, :-1] / totals.sum(axis=1, keepdims=True))
