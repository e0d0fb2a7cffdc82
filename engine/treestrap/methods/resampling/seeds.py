"""How far the choice of seeds has pulled an estimate. See docs/survey-methods.md.

A weighted mean is the least-squares intercept of its residuals on the centred weights. Here that
line is fitted under the working model instead, with an offset that all seeds share and that fades
wave by wave.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import softmax

from treestrap.core.arrays import Bools, Floats, Ints
from treestrap.methods.resampling.dependence import CANDIDATES, LOG_PRIOR, Waves
from treestrap.methods.resampling.residuals import Residuals
from treestrap.methods.resampling.strata import strata_of
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.subject import Subject

# The offset's variance, in units of the shared part's, and the prior probability of each.
_OFFSETS, _CHANCES = np.array([0.0, 2.0]), np.array([0.7, 0.3])
_FEWEST_PEOPLE = 30
_ONES, _WEIGHTS, _OFFSET, _FIRST_SERIES = range(4)  # the columns


@dataclass(frozen=True)
class Pull:
    shift: float  # to add to the estimate
    variance: float  # of the estimate once it is shifted
    chance: float  # that the seeds share an offset
    is_of_groups: bool = False  # the term is a subgroup's, or a comparison


def pulls_of(
    waves_of: Callable[[tuple[int, ...]], Waves], sample: Sample, residuals: list[Residuals]
) -> list[Pull | None]:
    """One for each term that is a share, a mean or a comparison of two, with enough people."""
    forest = sample.survey.forest
    assert forest
    strata, _ = strata_of(sample, sample.people)
    stratum = np.full(len(sample.survey), -1)
    stratum[sample.people] = strata
    # A site's row learns nothing from the other sites' trees.
    sharing: dict[tuple[int, ...], list[int]] = {}
    for at, own in enumerate(residuals):
        people = own.term.sample.people
        is_share = residuals[at - own.term.sides[0] if own.term.sides else at].term.scale == "share"
        is_average = is_share or "mean" in sample.request.traits
        if is_average and len(people) >= _FEWEST_PEOPLE and own.values.any():
            sharing.setdefault(tuple(np.unique(stratum[people]).tolist()), []).append(at)
    pulls: list[Pull | None] = [None] * len(residuals)
    for sites, places in sharing.items():
        known = np.isin(stratum, sites)
        weights = _within_sites(sample.weighting.values, stratum, known)
        waves = waves_of(tuple(np.unique(forest.tree[known]).tolist()))
        found = _of_terms(waves, known, weights, [residuals[at] for at in places])
        for at, pull in zip(places, found, strict=True):
            pulls[at] = pull
    return pulls


def _of_terms(waves: Waves, known: Bools, weights: Floats, terms: list[Residuals]) -> list[Pull]:
    """Subgroups share the shift of their sum: which few seeds fall in each is mostly chance."""
    kinds: dict[Subject, list[int]] = {}
    for at, own in enumerate(terms):
        if not own.term.sides:
            kinds.setdefault(replace(own.term.subject, groups=()), []).append(at)
    families = [places for places in kinds.values() if len(places) > 1]
    sizes = np.array([weights[own.term.sample.people].sum() for own in terms])
    series = np.column_stack([_series(own, weights) for own in terms])
    sums = [np.average(series[:, places], axis=1, weights=sizes[places]) for places in families]
    pulls = _fitted(waves, known, weights, np.column_stack([series, *sums]))

    # A share near 0 or 1 has less room to move.
    room = np.array(
        [t.estimate * (1 - t.estimate) if t.term.scale == "share" else 1 for t in terms]
    )
    for places, shared in zip(families, pulls[len(terms) :], strict=True):
        usual = np.average(room[places], weights=sizes[places])
        for at in places:
            pulls[at] = Pull(shared.shift * room[at] / usual, pulls[at].variance, shared.chance)
    return [
        replace(pull, is_of_groups=bool(own.term.sides) or len(own.term.sample) < known.sum())
        for own, pull in zip(terms, pulls, strict=False)
    ]


def _within_sites(weights: Floats, stratum: Ints, known: Bools) -> Floats:
    """With a mean of 1 in each site, and 0 for those who have no value."""
    own, scaled = stratum[known], np.zeros(len(weights))
    means = np.bincount(own, weights[known])[own] / np.bincount(own)[own]
    scaled[known] = weights[known] / means
    return scaled


def _series(residuals: Residuals, weights: Floats) -> Floats:
    """A value for everyone, whose mean under these weights is the term's error."""
    sample, series = residuals.term.sample, np.zeros(len(weights))
    shares = sample.weights / sample.weights.sum()
    series[sample.people] = residuals.values * shares * weights.sum() / weights[sample.people]
    return series


def _fitted(waves: Waves, known: Bools, weights: Floats, series: Floats) -> list[Pull]:
    scale, freedom = np.abs(series).max(axis=0), known.sum() - 2
    centred = known * (weights - weights @ weights / weights.sum())
    columns = np.column_stack([known, centred, known, series / scale])
    log_determinant, squares, crossed = waves.products(columns, _FIRST_SERIES, _OFFSET)

    # Integrate out the offset. From here on, the last two axes are offsets × candidates.
    spread = _OFFSETS[:, None] * CANDIDATES[:, 0]
    growth = 1 + spread * squares[_OFFSET]
    along = crossed[_OFFSET][:, None]
    ones, slopes = (
        crossed[at][:, None] - along[at] * along * spread / growth for at in (_ONES, _WEIGHTS)
    )
    left = squares[:, None] - along**2 * spread / growth
    # Then the slope on the weights, which may all be equal.
    steepness = slopes[_WEIGHTS] + 1e-9
    left = left - slopes**2 / steepness
    ones = ones - slopes[_ONES] * slopes / steepness

    precision, shifts = ones[_ONES], ones[_FIRST_SERIES:] / ones[_ONES]
    left = np.maximum(left[_FIRST_SERIES:] - shifts**2 * precision, 1e-300)
    deviance = log_determinant + np.log(growth * steepness * precision) + freedom * np.log(left)
    support = softmax(LOG_PRIOR + np.log(_CHANCES)[:, None] - deviance / 2, axis=(1, 2))

    def averaged(values: Floats) -> Floats:
        return np.asarray((support * values).sum(axis=(1, 2)))

    shift = averaged(shifts)
    between = averaged((shifts - shift[:, None, None]) ** 2)
    variance = np.exp(averaged(np.log(left / freedom / precision))) + between
    chance = support[:, 1:, :-1].sum(axis=(1, 2))
    # With no sign of an offset, half of the shift is as likely to be noise.
    shift *= (1 + chance) / 2
    return list(
        map(Pull, (shift * scale).tolist(), (variance * scale**2).tolist(), chance.tolist())
    )
