"""Successive sampling (Gile 2011), in the deterministic form of Rosén (1972)."""

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.core.messages import Message, warning
from treestrap.data.sites import Site
from treestrap.data.survey import Survey
from treestrap.methods.request import Request
from treestrap.methods.weights.base import Weights
from treestrap.methods.weights.pooling import pooled


def inverse_chances(degree: Floats, counts: Floats, population: Floats | float) -> Floats:
    """1 / (1 − exp(−t·degree)), with the t at which the weights add up to the population.

    `counts` says how many people have each degree; its leading axes hold separate samples.
    """
    size = np.asarray(population, float)
    # In 1/t the total is convex and nearly straight, so Newton's steps fall onto the root.
    scale = size / (counts / degree).sum(axis=-1)
    for _ in range(100):
        rate = degree / scale[..., None]
        weights = -1 / np.expm1(-rate)
        excess = (counts * weights).sum(axis=-1) - size
        unsettled = excess > 1e-12 * size
        if not unsettled.any():
            break
        slope = (counts * weights * (weights - 1) * rate).sum(axis=-1) / scale
        scale = scale - np.divide(excess, slope, out=np.zeros_like(excess), where=unsettled)
    return np.asarray(weights)


def successive_weights(degree: Floats, population: float) -> Floats:
    distinct, which, counts = np.unique(degree, return_inverse=True, return_counts=True)
    return inverse_chances(distinct, counts.astype(float), population)[which]


def successive_sampling(survey: Survey, request: Request) -> Weights:
    def weigh(site: Site, degree: Floats) -> tuple[Floats, list[Message]]:
        if site.population is None:
            return 1 / degree, [
                warning(
                    "no-population",
                    "No population size is given, so RDS-II weights stand in for this site.",
                )
            ]
        return successive_weights(degree, site.population), []

    return pooled("ss", survey, request, weigh)
