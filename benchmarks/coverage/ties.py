"""Quantiles of answers that take few values: ratings, household sizes and ages in years."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.special import ndtri

from benchmarks.coverage.populations import Rng
from benchmarks.coverage.scoring import Case, of


def _ratings(sizes: list[int], alike: float, rng: Rng) -> dict[str, object]:
    """From 1 to 5, in clusters of these sizes. The medians, 3 and 4, are as hard as can be.

    In `y` and group 0 of `both`, 51% give at most 3. In group 1, 49% do.
    """
    cluster = np.repeat(np.arange(len(sizes)), sizes)
    z = alike**0.5 * rng.normal(size=len(sizes))[cluster]
    z += (1 - alike) ** 0.5 * rng.normal(size=len(cluster))
    y, other = (1 + ndtri([0.1, 0.25, middle, 0.8]).searchsorted(z) for middle in (0.51, 0.49))
    group = np.arange(len(z)) % 2
    return {"y": y, "both": np.where(group, other, y), "g": group, "c": cluster}


def _households(n: int, rng: Rng) -> dict[str, object]:
    return {"y": 1 + rng.poisson(3, n)}


def _ages(n: int, rng: Rng) -> dict[str, object]:
    group = np.arange(2 * n) % 2
    return {"y": rng.normal(30.4 + 1.2 * group, 6).round(), "g": group}


def cases() -> Iterator[Case]:
    sides = {"between": ("g", 0, 1)}
    gap, ratio = of("median", "both", **sides), of("median", "both", compare="ratio", **sides)
    for n in (20, 100, 500):
        yield Case(f"tied median, {n} ratings", partial(_ratings, [n], 0), of("median"), 3)
        both = partial(_ratings, [2 * n], 0)
        yield Case(f"tied difference of medians, {n} + {n} ratings", both, gap, -1)
    yield Case("tied ratio of medians, 100 + 100 ratings", partial(_ratings, [200], 0), ratio, 0.75)
    for n in (30, 200):
        name = f"tied difference of medians, {n} + {n} ages"
        yield Case(name, partial(_ages, n), of("median", **sides), -2)
    tail = of("quantile", q=0.9)
    yield Case("tied 90th percentile, 100 households", partial(_households, 100), tail, 6)
    clusters, by_cluster = (
        partial(_ratings, [20, 30, 40, 60, 80, 120, 160, 250], 0.3),
        {"cluster": "c"},
    )
    yield Case("tied median, 8 unequal clusters", clusters, of("median") | by_cluster, 3)
    yield Case("tied difference of medians, 8 unequal clusters", clusters, gap | by_cluster, -1)
