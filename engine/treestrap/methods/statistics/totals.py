"""Weighted totals, for which the size of the weights matters and not just their proportions."""

import numpy as np

from treestrap.core.arrays import Floats, Ints
from treestrap.core.messages import InputError, Message, note, warning
from treestrap.data.sites import sites_of
from treestrap.methods.statistics.base import Evaluator, Shortcut, Statistic, Term
from treestrap.methods.statistics.moments import OfSums
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.statistics.shortcuts import mean_shortcut
from treestrap.methods.subject import summing
from treestrap.methods.weights.base import Units

_OF_THE_FILE = note(
    "unweighted-total",
    "Without weights, this is the total of the rows in the file. The interval is for what as many "
    "rows of their kind would add up to on average.",
)
_TOO_LOW = warning(
    "incomplete-total",
    "Those with no value add nothing to the total, so it covers only those who would answer.",
)


class Sum(Statistic):
    """Of a measurement, or with a level the number of people who have it."""

    def __init__(self, sample: Sample) -> None:
        self.sample, column, level = sample, sample.outcome, sample.request.level
        if level is None:
            self.values = sample.numbers(column.name)
        else:
            code = column.code_of(level)
            level, self.values = column.levels[code], (column.codes[sample.people] == code) * 1.0
        lowest = 0 if self.values.min() >= 0 else -np.inf
        self.terms = [Term(summing(column.name, level=level), sample, bounds=(lowest, np.inf))]

    def bind(self, units: Units) -> Evaluator:
        return OfSums(units.sums(self.sample.people, self._weighted[:, None]), lambda sums: sums)

    @property
    def _weighted(self) -> Floats:
        return np.asarray(self.sample.weighting.values[self.sample.people] * self.values)

    def shortcut(self) -> Shortcut | None:
        weighting = self.sample.weighting
        if weighting.reweighting or len(self.sample.everyone) < (weighting.values > 0).sum():
            return None  # rows that do not count are resampled too
        mean = mean_shortcut(self._weighted)

        def draw(rng: np.random.Generator, sizes: Ints) -> Floats:
            return np.nan_to_num(mean.draw(rng, sizes)) * sizes[:, None]

        return Shortcut(draw, mean.cost)


def check_totals(sample: Sample) -> tuple[Message, ...]:
    """What must be said of totals. Raises InputError where the weights stand for no number."""
    name = sample.weighting.name
    if name != "none" and _pools_rounds(sample):
        raise InputError(
            "total-of-rounds",
            "Each round stands for the whole population, so a total of several would count people "
            "more than once. Choose one round, or give the total by round.",
        )
    said = (_TOO_LOW,) if any(each.code == "missing-values" for each in sample.messages) else ()
    if name in ("column", "none"):
        return (_OF_THE_FILE, *said) if name == "none" else said
    if any(site.population is None for site in sites_of(sample.survey)):
        raise InputError(
            "needs-population",
            "A total needs the size of the population, for each site if there are several. Give "
            "it on the Data page (the option population).",
        )
    if name not in ("rds2", "ss"):
        raise InputError("method-unfit", "A total needs RDS-II or successive sampling weights.")
    fixed = note(
        "population-taken-as-known",
        "The total takes the size of the population as known. The interval does not allow for "
        "any error in that size.",
    )
    return (fixed, *said)


def _pools_rounds(sample: Sample) -> bool:
    name = sample.survey.design.round
    if not name or name in (sample.request.by, sample.request.compared_by):
        return False
    return bool(np.ptp(sample.survey.column(name).codes[sample.people]))
