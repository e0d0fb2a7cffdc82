"""BCa's acceleration and a variance, from the statistic with each unit left out in turn."""

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.methods.resampling.base import Scheme
from treestrap.methods.statistics.base import Evaluator

_BUDGET = 2**22  # numbers touched in all, unless that allows fewer than _FEWEST_GROUPS
_FEWEST_GROUPS = 100
_MOST_CLUSTERS = 200


def jackknife_variances(evaluator: Evaluator, scheme: Scheme, estimates: Floats) -> Floats | None:
    """With each cluster left out and its stratum scaled up. None where there are so many that
    linearisation gives the same.
    """
    strata = scheme.strata
    if len(strata) > _MOST_CLUSTERS:
        return None
    sizes = np.bincount(strata)[strata]
    counts = np.where(strata[:, None] == strata, sizes / np.maximum(sizes - 1, 1), 1.0)
    np.fill_diagonal(counts, sizes == 1)
    step = max(2**20 // (len(strata) + evaluator.cost), 1)
    values = np.vstack(
        [evaluator(counts[at : at + step]).values for at in range(0, len(sizes), step)]
    )
    return np.asarray((sizes - 1) / sizes @ (values - estimates) ** 2)


def acceleration(evaluator: Evaluator, scheme: Scheme, estimates: Floats) -> Floats:
    """Σl³ / 6(Σl²)^1.5, where l = (n − 1)/n · (T − T without it) and n counts its stratum.

    Where there are too many units to leave out singly, random groups of them are left out. The
    groups' influences have the same second and third moments in total.
    """
    observed, blocks = scheme.units.observed, scheme.jackknife_blocks
    cost = len(observed) + evaluator.cost
    most = max(_BUDGET // cost, _FEWEST_GROUPS)
    if blocks is None and len(observed) <= most:
        unit = group = np.arange(len(observed))
        alike, n = observed, np.bincount(scheme.strata, observed).astype(float)[scheme.strata]
    else:
        unit = np.repeat(np.arange(len(observed)), observed.round().astype(int))
        block = np.arange(len(unit)) if blocks is None else blocks[unit]
        group = np.random.default_rng(0).permutation(block.max() + 1)[block] % most
        alike = np.ones(group.max() + 1)
        n = np.full(len(alike), float(len(alike)))

    influence, step = [], max(2**18 // cost, 1)
    for start in range(0, len(alike), step):
        counts = np.tile(observed, (min(step, len(alike) - start), 1))
        chosen = (group >= start) & (group < start + step)
        np.subtract.at(counts, (group[chosen] - start, unit[chosen]), 1)
        influence.append(estimates - evaluator(counts).values)
    scaled = np.nan_to_num(np.vstack(influence), posinf=0, neginf=0) * ((n - 1) / n)[:, None]
    return np.asarray(np.nan_to_num(alike @ scaled**3 / (6 * (alike @ scaled**2) ** 1.5)))
