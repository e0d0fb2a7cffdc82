"""A working model of how alike people are along the recruitment trees.

Two people d links apart have correlation `shared` × `kept` ** d: a part of each person's residual
comes from their place in the network, and each link keeps a part of that. With `shared` = 1 it is
a Markov chain. A small `shared` with a large `kept` is a bottleneck: recruits hardly resemble
their recruiters, and yet whole branches differ.
"""

from collections.abc import Sequence
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, logit, softmax

from treestrap.core.arrays import Bools, Floats, Ints
from treestrap.data.links.forest import Forest

# The candidates, evenly spaced in log odds: 2% to 95%, and 27% to 97%. The last is independence.
SHARED = expit(np.arange(-4, 3.1, 1))
KEPT = expit(np.arange(-1, 3.6, 0.5))
CANDIDATES = np.array([*product(SHARED, KEPT), (0, KEPT[0])])
PRIOR_OF_INDEPENDENCE = 0.25
LOG_PRIOR = np.append(
    np.zeros(len(CANDIDATES) - 1), np.log(len(CANDIDATES) - 1) + logit(PRIOR_OF_INDEPENDENCE)
)
# The model treats every so-many-th wave as new seeds, so that a long chain needs no long loop.
_DEEPEST = 256
_MOST_NUMBERS = 2**21


class Products(NamedTuple):
    """Of some columns x, under each candidate's correlation matrix S. The last axis is theirs."""

    log_determinant: Floats
    squares: Floats  # x′S⁻¹x for every column
    crossed: Floats  # f′S⁻¹x for each of the first few columns f, and every column


class Waves:
    """A forest arranged for passing sums from recruits up to their recruiters, a wave at a time."""

    def __init__(self, forest: Forest, trees: Sequence[int] | None = None) -> None:
        """Of the whole forest, or of some of its trees."""
        wave, people = forest.wave % _DEEPEST, forest.order
        if trees is not None:
            people = people[np.isin(forest.tree[people], trees)]
        self.order = people[np.argsort(wave[people], kind="stable")]
        self.recruiter = forest.recruiter[self.order]
        edges = [0, *np.cumsum(np.bincount(wave[people])).tolist()]
        self.spans = [slice(*pair) for pair in pairwise(edges)]
        places = np.zeros(len(wave), np.intp)
        places[self.order] = np.arange(len(people))
        place = places[self.recruiter]
        # Each matrix sums one wave's values for their recruiters in the wave before.
        self.lifts = [
            csr_array(
                (np.ones(len(own := place[span])), (own - above.start, np.arange(len(own)))),
                shape=(above.stop - above.start, len(own)),
            )
            for above, span in pairwise(self.spans)
        ]

    def closeness(self, block: Ints) -> Floats:
        """The mean of `kept` ** d over the pairs of people in each block: blocks × KEPT."""
        own = block[self.order]
        linked = (own == block[self.recruiter])[:, None] * KEPT
        linked[self.spans[0]] = 0
        reach = np.ones_like(linked)  # the sum of kept ** d over oneself and those below
        for (above, span), lift in zip(
            list(pairwise(self.spans))[::-1], self.lifts[::-1], strict=True
        ):
            reach[above] += lift @ (linked[span] * reach[span])
        # What is new at each person reaches all those below, and is independent of the rest.
        pairs = np.column_stack([np.bincount(own, x) for x in (reach**2 * (1 - linked**2) - 1).T])
        sizes = np.bincount(own)
        return np.asarray(pairs / np.maximum(sizes * (sizes - 1), 1)[:, None])

    def support(self, series: Floats, known: Bools) -> Floats:
        """Each candidate's posterior probability, for each column: columns × SHARED × KEPT.

        What is left goes to independence, as does everything for a constant column.
        """
        scale = np.abs(series).max(axis=0)
        varies = scale > 0
        columns = np.column_stack([known, series[:, varies] / scale[varies]])
        log_determinant, squares, (totals,) = self.products(columns, 1)
        # The restricted normal likelihood, with each column's mean and variance unknown.
        spread = squares[1:] - totals[1:] ** 2 / totals[0]
        deviance = log_determinant + np.log(totals[0]) + (known.sum() - 1) * np.log(spread)
        fits, count = LOG_PRIOR - deviance / 2, len(CANDIDATES)
        support = np.zeros((len(scale), count))
        support[varies] = softmax(fits, axis=1)
        return support[:, :-1].reshape(-1, len(SHARED), len(KEPT))

    def products(self, columns: Floats, first: int, fading: int | None = None) -> Products:
        """Column 0 is 1 for those who have a value. Column `fading` is taken times kept ** wave."""
        count = len(CANDIDATES)
        batches = np.array_split(CANDIDATES, min(columns.size * count // _MOST_NUMBERS + 1, count))
        found = [self._filtered(columns[self.order], first, fading, *each.T) for each in batches]
        return Products(*(np.concatenate(parts, axis=-1) for parts in zip(*found, strict=True)))

    def _filtered(
        self, columns: Floats, first: int, fading: int | None, shared: Floats, kept: Floats
    ) -> Products:
        """A Kalman filter runs from the leaves to the seeds, and integrates out each person's
        shared part.
        """
        noise, width = 1 - shared, columns.shape[1]
        log_determinant = columns[:, 0].sum() * np.log(noise)
        squares, crossed = np.zeros((width, len(kept))), np.zeros((first, width, len(kept)))
        scales = np.ones_like(squares)
        # What each person's recruits have passed up, in units of 1 / noise.
        precision: Floats = np.zeros((len(columns[self.spans[-1]]), len(kept)))
        evidence = np.zeros((len(precision), *squares.shape))
        for wave in reversed(range(len(self.spans))):
            own = columns[self.spans[wave]]
            precision += own[:, :1]
            evidence += own[:, :, None]
            if fading is not None:
                scales[fading] = kept**wave
                evidence[:, fading] += own[:, fading, None] * (scales[fading] - 1)
            fresh = (shared * (1 - kept**2) if wave else shared) / noise
            growth = 1 + fresh * precision
            log_determinant += np.log(growth).sum(axis=0)
            gain = kept / growth
            passed, explained = evidence * gain[:, None], fresh / kept
            plain = own.T @ own
            squares += plain.diagonal()[:, None] * scales**2
            squares -= explained * np.einsum("pcg,pcg->cg", passed, evidence)
            crossed += plain[:first, :, None] * scales[:first, None] * scales
            for at in range(first):
                crossed[at] -= explained * np.einsum("pg,pcg->cg", evidence[:, at], passed)
            if wave:
                lift = self.lifts[wave - 1]
                precision = kept * (lift @ (precision * gain))
                evidence = (lift @ passed.reshape(len(passed), -1)).reshape(-1, *squares.shape)
        return Products(log_determinant, squares / noise, crossed / noise)


def design_effect(support: Floats, closeness: Floats, block: Ints, weights: Floats) -> float:
    """By how much the correlation within blocks multiplies the variance of a weighted mean.

    It is the geometric mean over the candidates, each counted by its support.
    """
    pairs = np.bincount(block, weights, len(closeness)) ** 2 - np.bincount(
        block, weights**2, len(closeness)
    )
    effects = np.log1p(np.outer(SHARED, pairs @ closeness / (weights @ weights)))
    return float(np.exp(np.vdot(support, effects)))
