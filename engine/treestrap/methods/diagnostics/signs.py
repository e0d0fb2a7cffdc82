"""Signs that an estimate depends on the seeds. Each must be beyond chance, and large enough.

Chance means that the answers are shuffled among those who gave one in the same site.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import chdtrc

from treestrap.core.messages import Message, warning
from treestrap.core.text import numeral, private, tr
from treestrap.methods.diagnostics.answers import Answers

FEWEST_COMPARED = 20  # people on each side
_FEWEST_IN_TREE = 10
_RECENT = 50
_FADING = 0.8  # the part of a seed's pull that is looked for in the next wave
_LEAST_SPREAD = 0.3  # of a share: a rare answer must still move by some points
# The chances that are allowed. With those of flags.py they add up to less than 10%.
_UNLIKELY, _UNLIKELY_TREES, _BEYOND_DOUBT = 0.01, 0.03, 0.0002
# In standard deviations: the size that makes a sign, and the size that makes it serious.
_DRIFT, _TREE_GAP, _TREE_PULL = (0.04, 0.16), (0.12, 0.25), (0.1, 0.2)
_HUGE_PULL, _FEWEST_LEFT, _FEWEST_NAMED = 0.4, 30, 5


@dataclass(frozen=True)
class Sign:
    message: Message
    size: float = 0.0  # how far it moves the estimate, in standard deviations
    is_serious: bool = False  # the indicator's results mention it too


def dependence_signs(answers: Answers) -> list[Sign]:
    if answers.known.sum() < 2 * FEWEST_COMPARED or not answers.scores.any():
        return []
    found = (check(answers) for check in (_one_tree, _bottleneck, _seeds, _drift))
    return list(filter(None, found))


def _unit(answers: Answers) -> float:
    return max(answers.spread, _LEAST_SPREAD) if answers.is_share else answers.spread


def _shown(answers: Answers, value: float) -> str:
    if answers.is_share:
        return numeral(value, ".0%")
    return numeral(value, ".3g" if abs(value) < 100 else ",.0f")


def _of_part(answers: Answers, value: float) -> str:
    """A reader could subtract the estimate of some people from that of all."""
    instead = tr("higher") if value > answers.estimate else tr("lower")
    return private("records", _shown(answers, value), instead)


def _one_tree(answers: Answers) -> Sign | None:
    sizes, site = answers.by_tree(1), answers.site_of_tree
    others = np.bincount(site, sizes)[site] - sizes
    pulls = np.nan_to_num(np.abs(answers.without_trees - answers.estimate)) / _unit(answers)
    tested = (sizes >= _FEWEST_IN_TREE) & (others >= FEWEST_COMPARED)
    variances = sizes * np.maximum(others, 1) / (sizes + others)
    chances = chdtrc(1, answers.by_tree(answers.scores) ** 2 / variances) * tested.sum()
    # Whatever its cause, such as one very large weight, a reader must know of a huge pull.
    huge = (pulls > _HUGE_PULL) & (others >= _FEWEST_LEFT) & (sizes >= _FEWEST_NAMED)
    raised = huge | (tested & (pulls > _TREE_PULL[0]) & (chances < _UNLIKELY))
    if not raised.any():
        return None
    at = (pulls * raised).argmax()
    said = warning(
        "influential-tree",
        "The estimate hangs on one tree. It is {estimate}, but without tree {tree} it would be "
        "{without}.",
        estimate=_shown(answers, answers.estimate),
        tree=int(answers.trees[at]) + 1,
        without=_of_part(answers, answers.without_trees[at]),
    )
    least = _TREE_PULL[1] if chances[at] < _UNLIKELY / 10 else _HUGE_PULL
    return Sign(said, pulls[at], bool(pulls[at] > least))


def _bottleneck(answers: Answers) -> Sign | None:
    large = answers.by_tree(1) >= _FEWEST_IN_TREE
    sizes, totals = answers.by_tree(1)[large], answers.by_tree(answers.scores)[large]
    sites, site = np.unique(answers.site_of_tree[large], return_inverse=True)
    if not (freedom := len(sizes) - len(sites)):
        return None
    usual = (np.bincount(site, totals) / np.bincount(site, sizes))[site]
    parts = sizes * (totals / sizes - usual) ** 2
    chance = chdtrc(freedom, parts.sum())
    # How much the trees differ once what chance would give is taken off.
    gap = np.sqrt(max(parts.sum() - freedom, 0) / sizes.sum()) * answers.spread / _unit(answers)
    if chance >= _UNLIKELY_TREES or gap <= _TREE_GAP[0]:
        return None
    estimates = answers.within_trees[large][site == np.bincount(site, parts).argmax()]
    low, high = _shown(answers, estimates.min()), _shown(answers, estimates.max())
    span = tr("from {low} to {high}", low=low, high=high)
    span = private("records", span, tr("their estimates are withheld"))
    said = warning(
        "bottleneck",
        "The trees disagree ({span}). The population may be divided into groups that seldom meet, "
        "so the estimate depends on the choice of seeds.",
        span=span,
    )
    return Sign(said, gap / 2, bool(chance < _BEYOND_DOUBT and gap > _TREE_GAP[1]))


def _judged(answers: Answers, said: Message, other: float, chance: float) -> Sign | None:
    """A sign, if the `other` estimate is far enough from everyone's."""
    size = abs(other - answers.estimate) / _unit(answers)
    if chance >= _UNLIKELY or size <= _DRIFT[0]:
        return None
    return Sign(said, size, chance < _BEYOND_DOUBT and size > _DRIFT[1])


def _seeds(answers: Answers) -> Sign | None:
    middle = int(np.median(answers.wave[answers.known]))
    late = answers.known & (answers.wave >= middle)
    chance = answers.chance_of(_FADING**answers.wave)
    if not middle or chance >= _UNLIKELY:
        return None
    later = answers.mean(answers.values, late)
    said = warning(
        "seed-bias",
        "The first waves differ from the later ones, so the seeds may have pulled the estimate. "
        "It is {estimate}, but from wave {wave} on it is {later}.",
        estimate=_shown(answers, answers.estimate),
        wave=middle,
        later=_of_part(answers, later),
    )
    return _judged(answers, said, later, chance)


def _drift(answers: Answers) -> Sign | None:
    """Looks at the last 50 people, and at the last third."""
    places = np.flatnonzero(answers.known)
    counts = {min(_RECENT, len(places) // 2), max(len(places) // 3, FEWEST_COMPARED)}
    turns = np.arange(len(answers.people))
    chance, count = min((answers.chance_of(1.0 * (turns >= places[-k])), k) for k in counts)
    if chance * len(counts) >= _UNLIKELY:
        return None
    before = answers.running()[places[-count - 1]]
    said = warning(
        "not-converged",
        "The estimate has not settled. It is {estimate}, but before the last {count} respondents "
        "it was {before}.",
        estimate=_shown(answers, answers.estimate),
        count=count,
        before=_of_part(answers, before),
    )
    return _judged(answers, said, before, chance * len(counts))
