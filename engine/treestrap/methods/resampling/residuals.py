"""Any statistic as a weighted mean of one residual for each person (linearisation)."""

from dataclasses import dataclass, replace
from functools import cached_property
from weakref import WeakKeyDictionary, proxy

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.methods.resampling.strata import strata_of
from treestrap.methods.statistics.base import Statistic, Term
from treestrap.methods.statistics.compared import Compared, Pair
from treestrap.methods.statistics.groups import Grouped
from treestrap.methods.statistics.quantile import Quantile
from treestrap.methods.statistics.regression import Regression
from treestrap.methods.weights.base import Units


@dataclass(frozen=True, eq=False)
class Residuals:
    """One term's. Its error is about their weighted mean, or a multiple of it unless `exact`."""

    term: Term
    estimate: float
    values: Floats  # one for each of the term's people
    exact: bool
    leverage: Floats | None = None  # each person's part in the variance, where it is not even
    model_error: float = 0.0  # of a regression: the standard error among independent people
    is_separated: bool = False  # so that its residuals say nothing of its error
    quantile: Quantile | None = None  # the statistic, if it is one

    @cached_property
    def independent_variance(self) -> float:
        """The term's variance if people were independent and their weights arbitrary."""
        if self.model_error:
            return self.model_error**2
        spread = np.average(self.values**2, weights=self.term.sample.weights)
        return float(spread / self.term.kish) if self.exact else 0.0

    @property
    def skewness(self) -> float:
        """Of the weighted mean, with the usual allowance for a small sample."""
        pulls, n = self.term.sample.weights * self.values, len(self.values)
        if n < 3 or not pulls.any():
            return 0.0
        pulls /= np.abs(pulls).max()
        squares = pulls**2
        return float(squares @ pulls / squares.sum() ** 1.5 * np.sqrt(n * (n - 1)) / (n - 2))


_known: WeakKeyDictionary[Statistic, list[Residuals]] = WeakKeyDictionary()


def residuals_of(statistic: Statistic) -> list[Residuals]:
    """One for each term."""
    if statistic not in _known:
        _known[statistic] = [_within_strata(own) for own in _linearise(statistic)]
    return _known[statistic]


def _linearise(statistic: Statistic) -> list[Residuals]:
    if not isinstance(statistic, Grouped):
        return _of_one_group(statistic)
    found = [own for member in statistic.members for own in _linearise(member)]
    if isinstance(statistic, Compared):
        found += [_of_pair(pair, found[pair.first], found[pair.second]) for pair in statistic.pairs]
    return found


def _of_one_group(statistic: Statistic) -> list[Residuals]:
    sample, terms = statistic.sample, statistic.terms
    place = np.full(len(sample.survey), -1)
    place[sample.people] = np.arange(len(sample))
    once = np.ones((1, len(sample)))
    evaluator = statistic.bind(Units(place, once[0]))
    estimates = evaluator(once).values[0]
    if isinstance(statistic, Quantile):
        # Those tied at the quantile count on whichever side brings the share below nearer to q.
        below = min(
            (statistic.values <= estimates[0], statistic.values < estimates[0]),
            key=lambda side: abs(np.average(side, weights=sample.weights) - statistic.q),
        )
        # Through a proxy, or `_known` would keep the statistic and its survey for ever.
        return [Residuals(terms[0], estimates[0], -1.0 * below, False, quantile=proxy(statistic))]
    try:
        pulls, exact = evaluator.influence(once)[0], True
    except NotImplementedError:
        pulls, exact = [statistic.series() * sample.weights / len(sample)] * len(terms), False
    found = []
    for term, estimate, pull in zip(terms, estimates, pulls, strict=True):
        own = term.sample  # which may be only some of the people, as for a test's sensitivity
        values = pull[place[own.people]] / own.weights * own.weights.sum()
        found.append(Residuals(term, estimate, values, exact))
    if not isinstance(statistic, Regression):
        return found
    fit, model = statistic.fit, statistic.fit.model
    variance = model.family.variance(model.fitted(fit.beta))
    loadings = fit.contrasts @ np.linalg.solve(model.gram(fit.total * variance)[0], model.across)
    leverages = (loadings**2 * variance)[:, fit.row_of]
    return [
        replace(own, leverage=leverage, model_error=error, is_separated=fit.separated)
        for own, leverage, error in zip(found, leverages, fit.model_errors, strict=True)
    ]


def _of_pair(pair: Pair, a: Residuals, b: Residuals) -> Residuals:
    term, estimates = pair.term, np.array([[a.estimate], [b.estimate]])
    exact = a.exact and b.exact
    slopes = np.ravel(pair.comparison.slopes(*estimates) if exact else (1.0, -1.0))
    weights = term.sample.weights
    values, leverage = np.zeros((2, len(weights)))
    for side, places, slope in zip((a, b), term.sample.apart, slopes, strict=True):
        if len(places):
            centred = side.values - np.average(side.values, weights=weights[places])
            stretch = weights.sum() / weights[places].sum()
            values[places], leverage[places] = slope * centred * stretch, stretch**2
    if pair.own:
        return replace(_of_one_group(pair.own)[0], term=term, leverage=leverage)
    return Residuals(term, pair.comparison.formula(*estimates)[0], values, exact, leverage)


def _within_strata(residuals: Residuals) -> Residuals:
    """What differs between strata is the same in every resample."""
    sample, values = residuals.term.sample, np.nan_to_num(residuals.values, posinf=0, neginf=0)
    strata, _ = strata_of(sample, sample.people)
    means = np.bincount(strata, sample.weights * values) / np.bincount(strata, sample.weights)
    centred = values - means[strata]
    centred[np.abs(centred) <= 1e-12 * np.abs(values)] = 0  # or rounding would look like a pattern
    return replace(residuals, values=centred)
