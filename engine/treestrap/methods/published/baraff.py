"""The tree bootstrap of Baraff, McCormick and Raftery (2016)."""

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.core.messages import InputError, warning
from treestrap.core.text import few, tr
from treestrap.methods.published.limits import weighted_percentile
from treestrap.methods.resampling.base import Scheme
from treestrap.methods.resampling.strata import strata_of
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.weights.base import Units


class Baraff(Scheme):
    """Resamples the seeds, then the recruits of every copy of everyone drawn, and so on down."""

    unit_name = tr("recruits")
    published_interval = "percentile"

    def __init__(self, sample: Sample, statistic: Statistic) -> None:
        forest = sample.survey.forest
        assert forest
        self.units = Units.each(forest.order, len(sample.survey))
        self.key = ("baraff", sample.sampling.strata)
        self.own_intervals = {"percentile": weighted_percentile}

        # Above the people stand their trees, and above those the strata: one rule draws them all.
        people, trees = len(forest.order), len(forest.tree_sizes)
        recruiter = forest.recruiter[forest.order]
        codes, names = strata_of(sample, forest.first_of_tree)
        present, strata, seeds = np.unique(codes, return_inverse=True, return_counts=True)
        if (seeds == 1).any():
            lone = few(names[code] or tr("the survey") for code in present[seeds == 1])
            self.messages = (
                warning(
                    "one-tree",
                    "There is only one tree in {strata}, so the seed is the same in every resample "
                    "and "
                    "the interval leaves out the choice of seeds.",
                    strata=lone,
                ),
            )
        above = np.where(
            recruiter < 0, people + forest.tree[forest.order], self.units.of[recruiter]
        )
        parent = np.concatenate([above, people + trees + strata])
        self.tops = people + trees + np.arange(strata.max() + 1)
        self.children = np.argsort(parent, kind="stable")
        self.family = np.bincount(parent)
        self.eldest = np.cumsum(self.family) - self.family
        if self.family.max() < 2:
            raise InputError(
                "one-chain",
                "The tree bootstrap needs two seeds, or someone with two recruits. Here every "
                "resample would be the sample itself.",
            )

        self.term_weights = np.zeros((people, len(statistic.terms)))
        for index, term in enumerate(statistic.terms):
            self.term_weights[self.units.of[term.sample.people], index] = term.sample.weights

    def draw(self, rng: np.random.Generator, size: int) -> Floats:
        units = len(self.units)
        drawn = np.tile(self.tops, size)
        start = np.repeat(np.arange(size) * units, len(self.tops))  # of each one's row of counts
        cells = []
        while len(drawn):
            copies = np.repeat(np.arange(len(drawn)), self.family[drawn])
            parents, start = drawn[copies], start[copies]
            which = (rng.random(len(parents)) * self.family[parents]).astype(np.intp)
            drawn = self.children[self.eldest[parents] + which]
            cells.append(start + drawn)
        counts = np.bincount(np.concatenate(cells[1:]), minlength=size * units)  # 0 held trees
        return counts.reshape(size, units).astype(float)

    def extras(self, counts: Floats) -> dict[str, Floats]:
        return {"weight": counts @ self.term_weights}
