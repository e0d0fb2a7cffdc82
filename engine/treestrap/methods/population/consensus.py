"""One size from several estimates, by the Triangulator's model.

Fellows, Corcoran and McIntyre (2024), JMIR Public Health and Surveillance 10, e48738. The log of
each estimate is normal around the log size θ, with its own variance and a shared one, τ². Given τ,
θ is normal, so the posterior is a mixture over a grid of τ.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import chdtrc, ndtr, ndtri

from treestrap.core.arrays import Floats
from treestrap.methods.population.size import Belief

_TAU_SCALE = 0.01  # times the spread of the estimates
_TAUS = np.geomspace(1e-4, 1e5, 150)
_POINTS = 2001


@dataclass(frozen=True)
class Opinion:
    """What was believed before the estimates. Without a median, every log size is as likely."""

    median: float | None = None
    upper_quartile: float | None = None
    at_least: float | None = None
    at_most: float | None = None

    @property
    def normal(self) -> tuple[float, float]:
        """The mean and precision of the log size."""
        if not self.median or not self.upper_quartile:
            return 0.0, 0.0
        spread = np.log(self.upper_quartile / self.median) / ndtri(0.75)
        return float(np.log(self.median)), float(spread**-2)

    @property
    def bounds(self) -> Floats:
        return np.log([self.at_least or 1, self.at_most or 1e12])

    def belief(self) -> Belief | None:
        centre, firmness = self.normal
        if not firmness:
            return None
        ends = np.clip(centre + np.array([-6, 6]) / np.sqrt(firmness), *self.bounds)
        logs = np.linspace(ends[0], ends[1], _POINTS)
        return Belief(np.exp(logs), np.exp(-firmness * (logs - centre) ** 2 / 2 - logs))


def log_error(low: float, high: float, level: float, trust: float) -> float:
    """An estimate's standard error on the log scale, widened as the trust in it falls below 1."""
    return float(np.log(high / low) / (2 * ndtri((1 + level) / 2)) / trust)


def agreed(estimates: Floats, errors: Floats, opinion: Opinion) -> Belief:
    logs, (centre, firmness) = np.log(estimates), opinion.normal
    spread = logs.var(ddof=1) + 1e-6 if len(logs) > 1 else max(logs[0], 1)
    precisions = 1 / (errors**2 + (_TAUS[:, None] * _TAU_SCALE) ** 2 * spread)
    precision = precisions.sum(axis=1) + firmness
    means, sds = (precisions @ logs + firmness * centre) / precision, precision**-0.5
    misfit = (precisions * (logs - means[:, None]) ** 2).sum(axis=1)
    misfit += firmness * (centre - means) ** 2
    # The half-Cauchy prior, times τ since the grid is even in its logarithm.
    weights = np.log(_TAUS / (1 + _TAUS**2)) + (np.log(precisions).sum(axis=1) - misfit) / 2

    # The points crowd where the likeliest τ puts θ, and reach out to the bounds.
    low, high = opinion.bounds
    inside = ndtr((high - means) / sds) - ndtr((low - means) / sds)
    best = np.argmax(weights + np.log((sds * inside).clip(1e-300)))
    middle = means[best].clip(low, high)
    reach = np.arcsinh((opinion.bounds - middle) / sds.min())
    thetas = middle + sds.min() * np.sinh(np.linspace(reach[0], reach[1], _POINTS))
    joint = weights - ((thetas[:, None] - means) / sds) ** 2 / 2
    density = np.exp((joint - joint.max()).clip(-200)).sum(axis=1)
    return Belief(np.exp(thetas), density / np.exp(thetas))


def chance_of_disagreement(estimates: Floats, errors: Floats) -> float:
    """Cochran's test: how often sound estimates of one size would lie as far apart."""
    if len(estimates) < 2:
        return 1.0
    logs = np.log(estimates)
    gaps = (logs - np.average(logs, weights=errors**-2)) / errors
    return float(chdtrc(len(logs) - 1, gaps @ gaps))
