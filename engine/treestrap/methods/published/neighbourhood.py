"""The neighbourhood bootstrap of Yauck and others (arXiv:2010.00165)."""

import numpy as np
from scipy.sparse import csr_array

from treestrap.core.arrays import Floats
from treestrap.core.messages import InputError
from treestrap.core.text import tr
from treestrap.methods.resampling.base import Scheme, count
from treestrap.methods.resampling.strata import strata_of
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.weights.base import Units


class Neighbourhood(Scheme):
    """Draws people, and takes their recruiters and recruits: about as many as the sample has."""

    unit_name = tr("neighbourhoods")
    published_interval = "percentile"

    def __init__(self, sample: Sample, statistic: Statistic) -> None:
        forest = sample.survey.forest
        assert forest
        self.units = Units.each(forest.order, len(sample.survey))
        self.key = ("neighbourhood", sample.sampling.strata)
        size = len(self.units)
        recruits = np.flatnonzero(forest.recruiter[forest.order] >= 0)
        if not len(recruits):
            raise InputError("no-recruits", "Nobody was recruited, so there are no neighbours.")
        recruiters = self.units.of[forest.recruiter[forest.order[recruits]]]
        links = csr_array((np.ones(len(recruits)), (recruits, recruiters)), (size, size))
        self.neighbours = links + links.T

        strata, ties = strata_of(sample, forest.order)[0], self.neighbours.sum(axis=1)
        self.pools = [
            (members, round(len(members) / ties[members].mean()))
            for members in (np.flatnonzero(strata == code) for code in np.unique(strata[recruits]))
        ]

    def draw(self, rng: np.random.Generator, size: int) -> Floats:
        picks = np.hstack([rng.choice(members, (size, draws)) for members, draws in self.pools])
        return np.asarray(count(picks, len(self.units)) @ self.neighbours)
