"""One indicator's answers, with each person's weight and place in the recruitment."""

from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from treestrap.core.arrays import Bools, Floats, Ints
from treestrap.data.sites import recruitment_order, sites_of
from treestrap.data.survey import Survey
from treestrap.methods.diagnostics.chance import chance_of, ranks, standard_scores

_places: WeakKeyDictionary[Survey, tuple[Ints, Ints]] = WeakKeyDictionary()


def turns_and_sites(survey: Survey) -> tuple[Ints, Ints]:
    """Each person's turn in the order of recruitment, and the number of their site."""
    if survey not in _places:
        site = np.zeros(len(survey), np.intp)
        for index, each in enumerate(sites_of(survey)):
            site[each.people] = index
        _places[survey] = np.argsort(recruitment_order(survey)), site
    return _places[survey]


class Answers:
    """Arrays have an entry for each of `people`, who are in the order of recruitment."""

    def __init__(
        self,
        survey: Survey,
        people: Ints,
        values: Floats,  # NaN for no answer
        weights: Floats,
        is_share: bool,
        sites_keep_shares: bool,
    ) -> None:
        assert survey.forest
        self.people, self.weights, self.is_share = people, weights, is_share
        self.tree, self.wave = survey.forest.tree[people], survey.forest.wave[people]
        self.stratum = turns_and_sites(survey)[1][people]
        self.sites_keep_shares = sites_keep_shares
        self.known = np.isfinite(values)
        self.values = np.where(self.known, values, 0.0)
        self.estimate = self.mean(self.values, self.known)

    def mean(self, values: Floats, among: Bools) -> float:
        total = self.weights[among].sum()
        return float(self.weights[among] @ values[among] / total) if total else np.nan

    @cached_property
    def spread(self) -> float:
        return float(np.sqrt(self.mean((self.values - self.estimate) ** 2, self.known)))

    @cached_property
    def scores(self) -> Floats:
        """What the tests add up: about each site's mean, with a variance of 1; 0 for no answer.

        They are unweighted, and ranks for a measurement, so that no one person can sway a test.
        """
        values, site = self.values[self.known], self.stratum[self.known]
        scores = np.zeros(len(self.people))
        scores[self.known] = standard_scores(values if self.is_share else ranks(values), site)
        return scores

    def chance_of(self, pattern: Floats) -> float:
        return chance_of(self.scores[self.known], pattern[self.known], self.stratum[self.known])

    def running(self, tree: int | None = None) -> Floats:
        """The estimate from the first one, two, … respondents of the survey, or of one tree."""
        own = slice(None) if tree is None else self.tree == tree
        weights = (self.known * self.weights)[own]
        totals = np.cumsum(weights)
        return np.cumsum(weights * self.values[own]) / np.where(totals > 0, totals, np.nan)

    @cached_property
    def trees(self) -> Ints:
        """The trees in which somebody answered."""
        return np.flatnonzero(np.bincount(self.tree[self.known]))

    def by_tree(self, values: Floats | float) -> Floats:
        return np.bincount(self.tree, self.known * values)[self.trees].astype(float)

    @cached_property
    def site_of_tree(self) -> Ints:
        """Where its first member took part."""
        site = np.zeros(self.tree.max() + 1, np.intp)
        site[self.tree[::-1]] = self.stratum[::-1]
        return site[self.trees]

    @cached_property
    def within_trees(self) -> Floats:
        return self.by_tree(self.weights * self.values) / self.by_tree(self.weights)

    @cached_property
    def without_trees(self) -> Floats:
        """The estimate with each tree left out."""
        site = self.stratum * self.sites_keep_shares
        count = site.max() + 1

        def rest(values: Floats) -> tuple[Floats, Floats]:
            sums = np.bincount(self.tree * count + site, values, (self.tree.max() + 1) * count)
            table = sums.reshape(-1, count)
            return table.sum(axis=0), table.sum(axis=0) - table[self.trees]

        whole, left = rest(self.weights)
        factor = whole / np.where(left > 0, left, np.inf)
        top = (rest(self.weights * self.values)[1] * factor).sum(axis=1)
        bottom = (rest(self.weights * self.known)[1] * factor).sum(axis=1)
        return np.asarray(top / np.where(bottom > 0, bottom, np.nan))
