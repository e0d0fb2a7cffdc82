"""The bootstrap of Salganik (2006)."""

import numpy as np

from treestrap.core.arrays import Floats, Ints
from treestrap.core.text import tr
from treestrap.methods.published.limits import centred_normal
from treestrap.methods.published.sites import sequential_cost, site_chains
from treestrap.methods.resampling.base import Scheme, count
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.weights.base import Units
from treestrap.methods.weights.chains import Chains


class Salganik(Scheme):
    """One chain, in which each person is drawn from those whom the last one's group recruited."""

    unit_name = tr("chains")
    published_interval = "normal"

    def __init__(self, sample: Sample, statistic: Statistic) -> None:
        sites = site_chains(sample)
        people = np.concatenate([chains.people for _, chains in sites])
        self.units = Units.each(people, len(sample.survey))
        self.walks = [_Walk(chains, self.units) for _, chains in sites]
        self.own_intervals = {"normal": centred_normal}
        self.messages = tuple(
            site.about(message) for site, chains in sites for message in chains.never_recruit()
        )

    @property
    def cost(self) -> int:
        return sequential_cost(len(self.units))

    def draw(self, rng: np.random.Generator, size: int) -> Floats:
        return count(np.vstack([walk.draw(rng, size) for walk in self.walks]).T, len(self.units))


class _Walk:
    def __init__(self, chains: Chains, units: Units) -> None:
        # The chain starts from anyone, as it goes on from a group that recruited nobody.
        anyone = np.flatnonzero(chains.known)
        recruits = [anyone[chains.source[anyone] == group] for group in range(chains.size)]
        pools = [*(pool if len(pool) else anyone for pool in recruits), anyone]
        members = np.concatenate(pools)
        self.sizes = np.array([len(pool) for pool in pools])
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.unit, self.group = units.of[chains.people[members]], chains.group[members]
        self.length = 1 + int((chains.known & ~chains.is_seed).sum())

    def draw(self, rng: np.random.Generator, size: int) -> Ints:
        picks, pool = np.empty((self.length, size), np.intp), np.full(size, -1)
        for pick, chance in zip(picks, rng.random(picks.shape), strict=True):
            pick[:] = self.starts[pool] + (chance * self.sizes[pool]).astype(np.intp)
            pool = self.group[pick]
        return np.asarray(self.unit[picks])
