"""A working model of how alike people are along the recruitment trees.

Two people d links apart have correlation `shared` × `kept` ** d: a part of each person's residual
comes from their place in the network, and each link keeps a part of that. With `shared` = 1 it is
a Markov chain. A small `shared` with a large `kept` is a bottleneck: recruits hardly resemble
their recruiters, and yet whole branches differ.
"""

from itertools import pairwise, product

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, logit, softmax

from treestrap.core.arrays import Bools, Floats, Ints
from treestrap.data.links.forest import Forest

# The candidates, evenly spaced in log odds: 2% to 95%, and 27% to 97%. The last is independence.
SHARED = expit(np.arange(-4, 3.1, 1))
KEPT = expit(np.arange(-1, 3.6, 0.5))
_CANDIDATES = np.array([*product(SHARED, KEPT), (0, 0)])
PRIOR_OF_INDEPENDENCE = 0.25
# The model treats every so-many-th wave as new seeds, so that a long chain needs no long loop.
_DEEPEST = 256
_MOST_NUMBERS = 2**21


class Waves:
    """A forest arranged for passing sums from recruits up to their recruiters, a wave at a time."""

    def __init__(self, forest: Forest) -> None:
        wave = forest.wave % _DEEPEST
        self.order = forest.order[np.argsort(wave[forest.order], kind="stable")]
        self.recruiter = forest.recruiter[self.order]
        edges = [0, *np.cumsum(np.bincount(wave)).tolist()]
        self.spans = [slice(*pair) for pair in pairwise(edges)]
        place = np.argsort(self.order)[self.recruiter]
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
        columns = np.column_stack([known, series[:, varies] / scale[varies]])[self.order]
        count = len(_CANDIDATES)
        batches = np.array_split(_CANDIDATES, min(columns.size * count // _MOST_NUMBERS + 1, count))
        fits = np.hstack([self._log_likelihood(columns, *batch.T) for batch in batches])
        fits[:, -1] += np.log(count - 1) + logit(PRIOR_OF_INDEPENDENCE)
        support = np.zeros((len(scale), count))
        support[varies] = softmax(fits, axis=1)
        return support[:, :-1].reshape(-1, len(SHARED), len(KEPT))

    def _log_likelihood(self, columns: Floats, shared: Floats, kept: Floats) -> Floats:
        """The restricted normal likelihood, with each column's mean and variance unknown.

        The first column is 1 for those who have a value. A Kalman filter runs from the leaves to
        the seeds, and integrates out each person's shared part. Returns columns × candidates.
        """
        noise, count = 1 - shared, columns[:, 0].sum()
        log_determinant = count * np.log(noise)
        # With S the correlation matrix, x′S⁻¹x and 1′S⁻¹x for each column x.
        squares, totals = (x.sum(axis=0)[:, None] / noise for x in (columns**2, columns))
        from_below: tuple[Floats | float, Floats | float] = 0.0, 0.0
        for span, lift in zip(self.spans[::-1], [*self.lifts[::-1], None], strict=True):
            evidence = columns[span, :, None] * (1 / noise)
            precision = evidence[:, 0] + from_below[0]
            evidence += from_below[1]
            fresh = shared if lift is None else shared * (1 - kept**2)
            gain = 1 / (1 + fresh * precision)
            passed = evidence * gain[:, None]
            log_determinant -= np.log(gain).sum(axis=0)
            squares -= fresh * np.einsum("pcg,pcg->cg", passed, evidence)
            totals -= fresh * np.einsum("pcg,pg->cg", passed, evidence[:, 0])
            if lift is not None:
                lifted = (lift @ passed.reshape(len(passed), -1)).reshape(-1, *passed.shape[1:])
                from_below = kept**2 * (lift @ (precision * gain)), kept * lifted
        spread = squares[1:] - totals[1:] ** 2 / totals[0]
        return np.asarray(-(log_determinant + np.log(totals[0]) + (count - 1) * np.log(spread)) / 2)


def design_effect(support: Floats, closeness: Floats, block: Ints, weights: Floats) -> float:
    """By how much the correlation within blocks multiplies the variance of a weighted mean.

    It is the geometric mean over the candidates, each counted by its support.
    """
    pairs = np.bincount(block, weights, len(closeness)) ** 2 - np.bincount(
        block, weights**2, len(closeness)
    )
    effects = np.log1p(np.outer(SHARED, pairs @ closeness / (weights @ weights)))
    return float(np.exp(np.vdot(support, effects)))
