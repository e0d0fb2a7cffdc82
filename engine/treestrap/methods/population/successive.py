"""SS-PSE: what the fall of degrees over a survey says of the population's size.

The model is that of Handcock, Gile and Mar (2014), integrated on a grid. Each person has a clock
that rings at the rate of their degree, and the sample is the first to ring. Degrees follow a
Conway–Maxwell–Poisson distribution. docs/survey-methods.md gives the formulas.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import gammaln, logsumexp

from treestrap.core.arrays import Floats, Ints
from treestrap.methods.population.guess import Prior
from treestrap.methods.population.size import Belief

_LARGEST_DEGREE = 100  # larger ones are scaled down, as only their ratios matter
_TIED_ORDERS = 8  # each is also taken backwards
_NEGLIGIBLE = 30  # in log weight, below the largest
_COARSE, _FINE = 20, 40  # points along each parameter of the degrees' distribution
_MOST_ZOOMS = 12


@dataclass(frozen=True, eq=False)
class Evidence:
    """The log likelihood of the size, with all else integrated out. It suits any prior."""

    sizes: Floats
    logs: Floats

    def posterior(self, prior: Prior) -> Belief:
        before = prior.belief()
        logs = np.interp(before.sizes, self.sizes, self.logs)
        logs += np.log(before.density.clip(1e-300))
        return Belief(before.sizes, np.exp(logs - logs.max()))


def evidence(degrees: Floats, dates: Floats, largest: float) -> Evidence:
    """Of sizes up to `largest`. The order of the people as they are given plays no part."""
    whole = np.rint(degrees * min(1, _LARGEST_DEGREE / degrees.max())).clip(1).astype(np.intp)
    seen = len(whole)
    first, last = np.log(seen / (3 * largest * whole.mean())), np.log(np.log(seen) + 5)
    log_times = np.arange(first, last, min(0.8 / np.sqrt(seen), 0.05))
    orders = [_log_convolution(each, log_times) for each in _orders(whole, dates)]
    grid = _Grid(whole, log_times, logsumexp(orders, axis=0))
    return _mixed(seen, *grid.settled(), largest)


def _orders(degrees: Ints, dates: Floats) -> list[Ints]:
    """The degrees by date, with those of one date in several orders, always the same ones."""
    order = np.lexsort((degrees, dates))
    degrees, dates = degrees[order], dates[order]
    if np.diff(dates).all():
        return [degrees]
    turns = np.random.default_rng(0).random((_TIED_ORDERS, len(dates)))
    return [degrees[np.lexsort((turn, dates))] for turn in (*turns, *-turns)]


def _log_convolution(degrees: Ints, log_times: Floats) -> Floats:
    """The log of g(t), the part of the likelihood that depends on the order, by saddlepoint."""
    still_to_come = np.cumsum(degrees[::-1]) - degrees[-1]
    shifts = np.geomspace(2 * len(degrees) / np.exp(log_times[0]), 0.5 / np.exp(log_times[-1]), 150)
    waits = 1 / (shifts[:, None] + still_to_come)
    times, squares, cubes = (each.sum(axis=1) for each in (waits, waits**2, waits**2 * waits))
    rates = shifts - degrees[-1]
    logs = rates * times + np.log(waits).sum(axis=1) - np.log(squares) / 2
    return _cubic(log_times, np.log(times), logs, times * (rates - cubes / squares**2))


def _cubic(at: Floats, x: Floats, y: Floats, slopes: Floats) -> Floats:
    """Hermite interpolation."""
    left = (np.searchsorted(x, at) - 1).clip(0, len(x) - 2)
    width, rise = np.diff(x)[left], np.diff(y)[left]
    part = (at - x[left]) / width
    bend = (1 - part) * (slopes[left] * width - rise) - part * (slopes[left + 1] * width - rise)
    return np.asarray(y[left] + part * rise + part * (1 - part) * bend)


class _Grid:
    """The posterior of the degrees' two parameters and the time, under a prior of 1/N."""

    def __init__(self, degrees: Ints, log_times: Floats, log_convolution: Floats) -> None:
        self.seen = len(degrees)
        self.values = np.arange(1, round(1.1 * degrees.max()) + 3)
        self.counts = np.bincount(degrees - 1, minlength=len(self.values))
        self.of_time = log_convolution + log_times
        self.rung = -np.expm1(-np.outer(self.values, np.exp(log_times)))
        self.mean = np.average(degrees, weights=1 / degrees)
        self.variance = max(np.average((degrees - self.mean) ** 2, weights=1 / degrees), 0.25)
        # Without its trend, log k! leaves the two parameters nearly uncorrelated.
        slope = np.polyfit(degrees, gammaln(degrees + 1), 1)[0]
        self.bend = slope * self.values - gammaln(self.values + 1)

    def settled(self) -> tuple[Floats, Floats]:
        """Each point's weight and chance of being sampled, once the grid has found its place."""
        most_shape = 1 + 6 * self.mean / self.variance
        box = np.array([[-2 - most_shape, 2 + most_shape], [0, most_shape]])
        for _ in range(_MOST_ZOOMS):
            before, box = box, self._zoomed(box)
            if (np.diff(box) > 0.7 * np.diff(before)).all():
                break
        logs, sampled = self._weighed(box, _FINE)
        matters = logs > logs.max() - _NEGLIGIBLE
        return np.exp(logs[matters] - logs.max()), sampled[matters]

    def _zoomed(self, box: Floats) -> Floats:
        best = self._weighed(box, _COARSE, every=4)[0].max(axis=1).reshape(_COARSE, _COARSE)
        places = np.argwhere(best > best.max() - _NEGLIGIBLE)
        cells = np.column_stack([places.min(axis=0) - 1, places.max(axis=0) + 2])
        zoomed: Floats = box[:, :1] + np.diff(box) * cells / _COARSE
        zoomed[1] = zoomed[1].clip(0)
        return zoomed

    def _weighed(self, box: Floats, points: int, every: int = 1) -> tuple[Floats, Floats]:
        """Parameters × times: the log weight, and the chance that someone has been sampled."""
        middles = box[:, :1] + np.diff(box) * (np.arange(points) + 0.5) / points
        tilt, shape = (each.ravel() for each in np.meshgrid(*middles, indexing="ij"))
        log_shares = np.outer(tilt, self.values) + np.outer(shape, self.bend)
        log_shares -= log_shares.max(axis=1, keepdims=True)
        log_shares -= np.log(np.exp(log_shares).sum(axis=1, keepdims=True))
        shares = np.exp(log_shares.clip(-100))
        own = log_shares @ self.counts + self._log_prior(shares)
        sampled = shares @ self.rung[:, ::every]
        return own[:, None] + self.of_time[::every] - self.seen * np.log(sampled), sampled

    def _log_prior(self, shares: Floats) -> Floats:
        mean = shares @ self.values
        variance = (shares @ self.values**2 - mean**2).clip(1e-9)
        misfit = 3 * self.variance + (mean - self.mean) ** 2
        return np.asarray(-3 * np.log(variance) - misfit / (2 * variance))


def _mixed(seen: int, weights: Floats, sampled: Floats, largest: float) -> Evidence:
    """Given the chance of being sampled, the unseen are negative binomial."""
    sampled = sampled.clip(max=1 - 1e-9)
    odds = np.log(sampled / (1 - sampled))
    step = 0.25 / np.sqrt(seen)
    bins = np.rint(odds / step).astype(np.intp)
    totals = np.bincount(bins - bins.min(), weights)
    filled = np.flatnonzero(totals)
    chance = 1 / (1 + np.exp(-step * (filled + bins.min())))
    unseen = np.geomspace(0.05, largest - seen, 400)
    terms = np.log(totals[filled]) + seen * np.log(chance) + np.outer(unseen, np.log1p(-chance))
    # N! and not (N − 1)!, which takes the prior of 1/N out again.
    logs = logsumexp(terms, axis=1) + gammaln(seen + unseen + 1) - gammaln(unseen + 1)
    return Evidence(seen + unseen, logs)
