"""Blocks cut from the trees, larger the further the likeness between people reaches."""

from dataclasses import replace
from functools import cache, lru_cache, partial
from weakref import WeakKeyDictionary, proxy

import numpy as np

from treestrap.core.arrays import Floats, Ints, patterns
from treestrap.core.messages import warning
from treestrap.core.text import few, tr
from treestrap.data.links.forest import Forest
from treestrap.data.sites import sites_of
from treestrap.methods.catalogue.surveys import SEED_ADJUSTED
from treestrap.methods.resampling.dependence import Waves, design_effect
from treestrap.methods.resampling.independent import Independent
from treestrap.methods.resampling.residuals import Residuals, residuals_of
from treestrap.methods.resampling.seeds import Pull, pulls_of
from treestrap.methods.resampling.strata import strata_of
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.sample import Sample

_USUAL_BLOCKS = 64
FEWEST_BLOCKS = 5
_MOST_BLOCKS = 500  # no small group is worth slowing the others beyond this
_MOST_KEPT = 32  # arrangements of some of the trees
_KEPT_VARIANCE = 0.8
_LEAST_UNSAMPLED = 0.25  # a population size is a guess, so no survey counts as a census


class Subtrees(Independent):
    unit_name = tr("blocks")
    follows_links = True
    # For each term under the working model: its design effect from dependence, and by how much
    # its variance exceeds that of independent blocks.
    effects: Floats
    cutting_factors: Floats
    _pulls: list[Pull | None] | None = None

    def __init__(self, sample: Sample, statistic: Statistic) -> None:
        forest, terms = sample.survey.forest, statistic.terms
        assert forest
        if forest not in _cuts:
            _cuts[forest] = _Cuts(forest)
        self._forest_cuts = cuts = _cuts[forest]
        self._samples = [term.sample for term in terms]
        strata, _ = strata_of(sample, sample.people)
        sites = [sample.subset(strata == stratum) for stratum in np.unique(strata)]
        self._groups = {own for own in (*self._samples, *sites) if own}
        self._sample, self._residuals = sample, residuals_of(statistic)
        self._support = _support(cuts.waves, sample, self._residuals)
        self.effects = self._effects_within(None)
        factors = cache(lambda size: self.effects / self._effects_within(size))
        # The blocks serve all the terms, but few people ask about an intercept.
        asked = [term.subject.role != "intercept" or len(terms) == 1 for term in terms]

        def loses_much(size: int) -> bool:
            return bool(np.log(factors(size)[asked]).mean() > -np.log(_KEPT_VARIANCE))

        # Sizes are powers of two, so that many indicators share their cuts and their resamples.
        size = 2 ** max(round(np.log2(len(sample) / _USUAL_BLOCKS)), 0)
        while size > 1 and not self._enough(size) and self._worth(size, sample) < _MOST_BLOCKS:
            size //= 2
        while loses_much(size) and self._enough(2 * size):
            size *= 2

        self.cutting_factors = factors(size)
        self.arrange(sample, forest.order, cuts.at_size(size)[0][forest.order])
        self.key = ("subtrees", size, sample.sampling.strata)
        if len(sites) > 1:
            self._name_lone_trees(strata, forest.tree[sample.people])
        if sample.request.interval not in ("auto", "adjusted") and loses_much(size):
            self.messages += (
                warning(
                    "subtrees-unadjusted",
                    "People in neighbouring blocks are still alike, and only the adjusted interval "
                    "allows for that. This interval is probably too narrow.",
                ),
            )

    @property
    def pulls(self) -> list[Pull | None]:
        """Of the seeds, on each term. Weights that model recruitment answer for that themselves."""
        if self._sample.weighting.name in ("rds1", "hcg"):
            return [None] * len(self._residuals)
        if self._pulls is None:  # in Python 3.11, cached_property lets in one thread at a time
            self._pulls = pulls_of(self._forest_cuts.waves_of, self._sample, self._residuals)
        return self._pulls

    def unsampled(self, sample: Sample) -> float:
        """The finite-population correction: the share of the population that was not interviewed.

        RDS-II assumes that this is all of it, and is too biased where it is not to gain by it.
        """
        if sample.weighting.name not in ("ss", "hcg", SEED_ADJUSTED):
            return 1.0
        shares, squares = np.ones(len(sample.survey)), sample.weights**2
        for site in sites_of(sample.survey):
            shares[site.people] = max(
                1 - len(site.people) / (site.population or np.inf), _LEAST_UNSAMPLED
            )
        return float(shares[sample.people] @ squares / squares.sum())

    def _name_lone_trees(self, strata: Ints, tree: Ints) -> None:
        trees = np.bincount(strata[patterns([strata, tree])[1]])
        if (lone := np.flatnonzero(trees == 1)).size:
            names = few(self.stratum_names[stratum] for stratum in lone)
            self.messages += (
                warning(
                    "one-tree-stratum",
                    "{strata} has only one tree, so the interval compares branches of that tree. "
                    "It is too narrow if the tree never reached some part of the population there.",
                    strata=names,
                ),
            )

    def _effects_within(self, size: int | None) -> Floats:
        block, closeness = self._forest_cuts.at_size(size)
        return np.array(
            [
                design_effect(support, closeness, block[own.people], own.weights) if own else 1.0
                for support, own in zip(self._support, self._samples, strict=True)
            ]
        )

    def _worth(self, size: int, sample: Sample) -> float:
        return effective_number(
            np.bincount(self._forest_cuts.at_size(size)[0][sample.people], sample.weights)
        )

    def _enough(self, size: int) -> bool:
        """Whether every group is spread over enough blocks, or over as many as it can fill."""
        return all(
            self._worth(size, own) > min(FEWEST_BLOCKS, effective_number(own.weights) / 2)
            for own in self._groups
        )


class _Cuts:
    """A forest's cuts, each made once."""

    def __init__(self, forest: Forest) -> None:
        self.waves, self._tree = Waves(forest), forest.tree
        # Through a proxy, or the cuts would keep their own forest alive.
        self.waves_of = lru_cache(_MOST_KEPT)(partial(Waves, proxy(forest)))
        self._cut = partial(cut, forest.recruiter, forest.order, forest.tree)
        self._by_size: dict[int | None, tuple[Ints, Floats]] = {}

    def at_size(self, size: int | None) -> tuple[Ints, Floats]:
        """Each person's block, and each block's closeness. Without a size, the whole trees."""
        if size not in self._by_size:
            block = self._cut(size) if size else self._tree
            self._by_size[size] = block, self.waves.closeness(block)
        return self._by_size[size]


_cuts: WeakKeyDictionary[Forest, _Cuts] = WeakKeyDictionary()


def cut(recruiter: Ints, order: Ints, tree: Ints, size: int) -> Ints:
    """Each person's block. From the leaves up, a subtree is cut off once it holds `size` people.

    What is left around each seed is a block too. In `order`, recruiters come before recruits.
    """
    above, people = recruiter.tolist(), order.tolist()
    held, block, blocks = [1] * len(people), tree.tolist(), int(tree.max()) + 1
    for person in reversed(people):
        if held[person] < size and above[person] >= 0:
            held[above[person]] += held[person]
    for person in people:
        if held[person] >= size:
            block[person], blocks = blocks, blocks + 1
        elif above[person] >= 0:
            block[person] = block[above[person]]
    return np.array(block)


def effective_number(sizes: Floats | Ints) -> float:
    """How many things of equal size these are worth (Kish 1965)."""
    return float(sizes.sum() ** 2 / (sizes @ sizes))


def _support(waves: Waves, sample: Sample, residuals: list[Residuals]) -> Floats:
    """Fit the working model for each term. Groups, which may be small, pool their residuals."""
    kinds = [replace(own.term.subject, groups=()) for own in residuals]
    column = {kind: place for place, kind in enumerate(dict.fromkeys(kinds))}
    series, known = np.zeros((len(sample.survey), len(column))), np.zeros(len(sample.survey), bool)
    for kind, own in zip(kinds, residuals, strict=True):
        series[own.term.sample.people, column[kind]] = own.values
    known[sample.people] = True
    return waves.support(series, known)[[column[kind] for kind in kinds]]
