"""Signs of trouble, in plain words. The thresholds are rules of thumb, listed in the manual."""

from collections.abc import Iterator

import numpy as np
from scipy.special import chdtrc

from treestrap.core.messages import Message, note, warning
from treestrap.core.text import numeral, tr
from treestrap.methods.diagnostics.indicator import Indicator

_RECENT = 50
_FEWEST_TO_JUDGE = 100
_SIZEABLE_TREE = 20
# In standard deviations of a measurement; half of each is the limit for a share.
_DRIFT, _TREE_GAP, _TREE_PULL = 0.04, 0.4, 0.1
_UNLIKELY = 0.01
_STRONG_HOMOPHILY = 0.3
_UNEQUAL_DEGREES = 1.5
_MUCH_MISSING = 0.1

# What the overview's table calls each sign.
NAMES = {
    "too-early": tr("too early to judge"),
    "not-converged": tr("still drifting"),
    "bottleneck": tr("trees disagree"),
    "influential-tree": tr("hangs on one tree"),
    "strong-homophily": tr("like recruits like"),
    "differential-activity": tr("unequal degrees"),
    "idle-answer": tr("an answer never recruits"),
    "much-missing": tr("many missing"),
}


def flags(indicator: Indicator) -> list[Message]:
    return [*_settling(indicator), *_trees(indicator), *_mixing(indicator)]


def _unit(indicator: Indicator) -> float:
    return 0.5 if indicator.is_share else indicator.spread


def _shown(indicator: Indicator, value: float) -> str:
    return numeral(value, ".0%") if indicator.is_share else numeral(value, ".3g")


def _gap(indicator: Indicator, value: float) -> str:
    return (
        tr("{value} points", value=numeral(100 * value, ".1f"))
        if indicator.is_share
        else numeral(value, ".2g")
    )


def _settling(indicator: Indicator) -> Iterator[Message]:
    answered = int(indicator.known.sum())
    if answered < _FEWEST_TO_JUDGE:
        yield note(
            "too-early",
            "Only {count} people have answered, too few to tell whether the estimate has settled.",
            count=answered,
        )
    else:
        recent = indicator.running()[indicator.known][-_RECENT - 1 :]
        if (drift := np.abs(recent - recent[-1]).max()) > _DRIFT * _unit(indicator):
            yield warning(
                "not-converged",
                "The estimate has not settled: it moved by {drift} during the last {count} "
                "respondents. Keep recruiting if you can.",
                drift=_gap(indicator, drift),
                count=_RECENT,
            )
    if (missing := 1 - indicator.known.mean()) > _MUCH_MISSING:
        yield note(
            "much-missing",
            "{share} of people have no answer, and they may differ from the rest.",
            share=numeral(missing, ".0%"),
        )


def _trees(indicator: Indicator) -> Iterator[Message]:
    large = indicator.by_tree(1) >= _SIZEABLE_TREE
    estimates, weights = indicator.within_trees[large], indicator.weights
    if large.sum() > 1 and np.ptp(estimates) > _TREE_GAP * _unit(indicator) and indicator.spread:
        sizes = (indicator.by_tree(weights) ** 2 / indicator.by_tree(weights**2))[large]
        scatter = sizes @ (estimates - np.average(estimates, weights=sizes)) ** 2
        if chdtrc(large.sum() - 1, scatter / indicator.spread**2) < _UNLIKELY:
            yield warning(
                "bottleneck",
                "The larger trees disagree, from {low} to {high}. The population may be divided "
                "into groups that seldom meet, so the estimate depends on the choice of seeds.",
                low=_shown(indicator, estimates.min()),
                high=_shown(indicator, estimates.max()),
            )
    pulls = np.nan_to_num(np.abs(indicator.without_trees - indicator.estimate))
    if (pulls := pulls * large).max() > _TREE_PULL * _unit(indicator) > 0:
        yield warning(
            "influential-tree",
            "Without tree {tree} the estimate would be {without} instead of {estimate}.",
            tree=int(indicator.trees[pulls.argmax()]) + 1,
            without=_shown(indicator, indicator.without_trees[pulls.argmax()]),
            estimate=_shown(indicator, indicator.estimate),
        )


def _mixing(indicator: Indicator) -> Iterator[Message]:
    chains, homophily = indicator.chains, indicator.recruitment_homophily
    if homophily and homophily.beyond_chance > _STRONG_HOMOPHILY and homophily.p_value < _UNLIKELY:
        yield warning(
            "strong-homophily",
            "People recruit others with their own answer {ratio} times as often as chance would "
            "have it. The seeds' influence fades slowly, so long chains are needed.",
            ratio=numeral(homophily.ratio, ".2f"),
        )
    sizes = chains.totals(np.ones(len(chains.people)))
    if (idle := (chains.transitions.sum(axis=1) == 0) & (sizes >= 5)).any() and chains.paired.any():
        yield warning(
            "idle-answer",
            "Nobody with {group} has recruited anyone who answered.",
            group=chains.named(idle),
        )
    ratios = {
        group: indicator.differential_activity(group)
        for group in range(chains.size)
        if min(sizes[group], sizes.sum() - sizes[group]) >= _SIZEABLE_TREE
    }
    if max(ratios.values(), default=1) > _UNEQUAL_DEGREES:
        group = max(ratios, key=ratios.__getitem__)
        yield note(
            "differential-activity",
            "People with “{group}” know {ratio} times as many people as the others do. Weighting "
            "matters here, so the estimate relies on the degree question.",
            group=chains.names[group],
            ratio=numeral(ratios[group], ".2f"),
        )
