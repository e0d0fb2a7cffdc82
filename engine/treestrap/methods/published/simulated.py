"""The bootstraps of Gile (2011) and Fellows (2019), which run the survey again on a model."""

from abc import ABC, abstractmethod

import numpy as np

from treestrap.core.arrays import Bools, Floats, Ints, patterns
from treestrap.core.messages import InputError, error
from treestrap.core.text import tr
from treestrap.data.sites import Site
from treestrap.methods.published.limits import centred_normal
from treestrap.methods.published.population import Population
from treestrap.methods.published.sites import sequential_cost, site_chains
from treestrap.methods.resampling.base import Scheme
from treestrap.methods.statistics.base import Statistic
from treestrap.methods.statistics.sample import Sample, columns_used
from treestrap.methods.weights import hcg
from treestrap.methods.weights.chains import Chains, by_row, tally
from treestrap.methods.weights.degrees import degrees
from treestrap.methods.weights.shares import Shares, Simulated
from treestrap.methods.weights.successive import successive_weights

_FIT_COST = 2**17


class _Model(ABC):
    """One site's population. People who are alike in all that the analysis uses are one kind."""

    population: Population
    mixing: Floats
    answers: Bools  # for each simulated respondent, whether their answer is seen
    seeds: Bools
    spared = 0

    def __init__(self, sample: Sample, site: Site, chains: Chains) -> None:
        if site.population is None:
            said = error("no-population", "This bootstrap needs a population size. Give one.")
            raise InputError(site.about(said))
        site.check_population()
        self.sample, self.site, self.chains, self.size = sample, site, chains, site.population
        survey, known = sample.survey, chains.known
        self.degree = degrees(survey, sample.request, chains.people)[0]
        self.degree[np.isnan(self.degree)] = np.nanmedian(self.degree)
        self.people = people = chains.people[known]
        weights = sample.weighting.values[people]
        used = [column.codes[people] for column in columns_used(survey, sample.request)]
        group, degree = chains.group[known], self.degree[known]
        self.kind, one = patterns([group, degree, weights, np.isin(people, sample.people), *used])
        self.weight = weights[one]
        estimated = np.bincount(self.kind, self.fit()).astype(float)
        self.population = Population(group[one], degree[one], estimated, len(self.answers))

    @abstractmethod
    def fit(self) -> Floats:
        """Set up the model, and say for how many people each one who answered stands."""

    @abstractmethod
    def recruiters(self, rng: np.random.Generator, size: int) -> Ints:
        """Each respondent's recruiter, as people × surveys; -1 for seeds."""

    def draw(self, rng: np.random.Generator, size: int) -> Floats:
        recruiter = self.recruiters(rng, size)
        kind, source = self.population.recruit(rng, self.mixing, recruiter, self.spared)
        kind = kind[self.answers].T
        counts = tally(kind, len(self.weight))
        if not isinstance(self.sample.weighting.reweighting, Shares):
            return counts
        # Scale each group's counts, so that the sample's weights give the shares estimated anew.
        source = np.where(self.answers[recruiter], source, -1)[self.answers].T
        group = self.population.group
        totals = (counts * self.weight) @ np.eye(self.chains.size)[group]
        shares = by_row(self.shares(kind, source) * (totals > 0))
        factors: Floats = np.nan_to_num(self.weight[self.kind].sum() * shares / totals)
        return counts * factors[:, group]

    def shares(self, kind: Ints, source: Ints) -> Floats:
        group, degree = self.population.group[kind], self.population.degree[kind]
        size = self.chains.size
        if self.sample.weighting.name == "hcg":
            # A few surveys at a time, so that the fit stays in the cache.
            sections = min(1 + kind.size * size**2 // _FIT_COST, len(kind))
            seeds = self.seeds[self.answers]
            fits = (
                hcg.fit(group[own], source[own], degree[own], seeds, size, self.size)[0]
                for own in np.array_split(np.arange(len(kind)), sections)
            )
            return np.vstack(list(fits))
        reweighting = self.sample.weighting.reweighting
        assert isinstance(reweighting, Shares)
        pairs = tally(source.clip(0) * size + group, size**2, source >= 0)
        harmonic = tally(group, size) / tally(group, size, 1 / degree)
        return reweighting.model(pairs.reshape(-1, size, size), harmonic)


class _GileModel(_Model):
    def fit(self) -> Floats:
        chains, forest = self.chains, self.sample.survey.forest
        assert forest
        estimated = successive_weights(self.degree[chains.known], self.size)
        totals = np.bincount(chains.group[chains.known], estimated * self.degree[chains.known])
        idle = chains.transitions.sum(axis=1, keepdims=True) == 0
        ties = by_row(chains.transitions + idle) * totals[:, None]
        self.mixing = np.vstack([ties + ties.T, totals])
        self.answers = np.ones(len(self.people), bool)
        self.spared = max(int((chains.is_seed & chains.known).sum()), 1)
        self.seeds = np.arange(len(self.people)) < self.spared
        recruits = forest.recruit_counts[chains.people]
        self.families = recruits[recruits > 0] if recruits.any() else np.ones(1, np.intp)
        return estimated

    def recruiters(self, rng: np.random.Generator, size: int) -> Ints:
        # In the order of the queue, each recruits as many as one of the real recruiters did.
        people = len(self.people)
        ends = rng.choice(self.families, (size, people)).cumsum(axis=1) + self.spared
        recruiter = tally(ends.clip(max=people), people + 1)[:, :-1].cumsum(axis=1, dtype=np.intp)
        recruiter[:, self.seeds] = -1
        return np.ascontiguousarray(recruiter.T)


class _HcgModel(_Model):
    def fit(self) -> Floats:
        chains, survey = self.chains, self.sample.survey
        assert survey.forest
        shares, theta, within = hcg.fit_site(self.site, chains, self.degree)
        self.mixing = np.vstack([theta, shares])
        self.answers, self.seeds = chains.known, chains.is_seed
        place = Simulated.each(chains.people, len(survey)).of
        self.recruiter = np.where(self.seeds, -1, place[survey.forest.recruiter[chains.people]])
        return within[chains.known]

    def recruiters(self, rng: np.random.Generator, size: int) -> Ints:
        return np.broadcast_to(self.recruiter[:, None], (len(self.recruiter), size))


class _Simulation(Scheme):
    unit_name = tr("simulated surveys")
    published_interval = "normal"
    model: type[_Model]

    def __init__(self, sample: Sample, statistic: Statistic) -> None:
        self.own_intervals = {"normal": centred_normal}
        self.refits = sample.weighting.name == "hcg"
        self.models = []
        of = np.full(len(sample.survey), -1)
        for site, chains in site_chains(sample):
            model = self.model(sample, site, chains)
            of[model.people] = of.max() + 1 + model.kind
            self.models.append(model)
            self.messages += tuple(map(site.about, chains.never_recruit()))
        self.units = Simulated(of, np.bincount(of[of >= 0]).astype(float))

    @property
    def cost(self) -> int:
        largest = max(len(model.answers) for model in self.models)
        groups = max(model.chains.size for model in self.models)
        # A large survey takes no more steps than a small one, so its batches can be narrow.
        steps = sequential_cost(largest * groups ** (3 if self.refits else 1) // 2)
        return max(steps, largest // 2)

    def draw(self, rng: np.random.Generator, size: int) -> Floats:
        return np.hstack([model.draw(rng, size) for model in self.models])


class Gile(_Simulation):
    """Grows new trees in a population that is built from the successive-sampling weights."""

    model = _GileModel


class Hcg(_Simulation):
    """Keeps the trees and their order, and recruits new people into them."""

    model = _HcgModel
