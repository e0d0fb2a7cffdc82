"""Weightings that first estimate each answer's share from who recruited whom: RDS-I and HCG."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from treestrap.core.arrays import Bools, Floats, Ints
from treestrap.core.messages import InputError, Message, warning
from treestrap.data.sites import Site
from treestrap.data.survey import Survey
from treestrap.methods.request import Request
from treestrap.methods.weights.base import Reweighting, Units, Weights
from treestrap.methods.weights.chains import Chains, by_row, chains_of
from treestrap.methods.weights.pooling import counted_people, pooled

# From transitions and harmonic mean degrees to shares. Leading axes hold separate samples, and a
# group that a sample lacks has NaN for its degree.
ShareModel = Callable[[Floats, Floats], Floats]
# From a site's chains and degrees to each group's share and each person's weight within the group.
SiteEstimate = Callable[[Site, Chains, Floats], tuple[Floats, Floats, list[Message]]]

_TINY = 1e-15  # a share of zero would take its people out of the counts


class Simulated(Units):
    """The units of a scheme that simulates recruitment, and so re-estimates the shares itself."""


@dataclass(frozen=True, eq=False)
class SiteShares:
    chains: Chains
    degree: Floats
    counted: Bools  # who is part of the estimate
    first: int  # the class of its first group


class Shares(Reweighting):
    """Estimates each site's shares again from the recruitments that a resample holds."""

    def __init__(self, model: ShareModel, sites: list[SiteShares], values: Floats) -> None:
        self.model, self.sites, self.values = model, sites, values
        self.classes, self._sources, self._degrees = np.zeros((3, len(values)), np.intp)
        for site in sites:
            chains = site.chains
            self.classes[chains.people] = site.first + chains.group.clip(0)
            self._sources[chains.people] = chains.source
            self._degrees[chains.people] = np.unique(site.degree, return_inverse=True)[1]

    @property
    def keys(self) -> list[Ints]:
        return [self.classes, self._sources, self._degrees]

    def bind(self, units: Units) -> Callable[[Floats], Floats]:
        if isinstance(units, Simulated):
            return lambda counts: np.ones((len(counts), self.classes.max() + 1))
        sites = [self._bind(site, units) for site in self.sites]
        return lambda counts: np.hstack([factors(counts) for factors in sites])

    def _bind(self, site: SiteShares, units: Units) -> Callable[[Floats], Floats]:
        chains, size = site.chains, site.chains.size
        drawn, ones = units.of[chains.people] >= 0, np.ones(len(chains.people))
        own, pair = drawn & site.counted, drawn & chains.paired
        cells = (chains.source * size + chains.group)[pair]
        sums = np.hstack(
            [
                units.tally(chains.people[own], chains.group[own], size, values[own])
                for values in (self.values[chains.people], ones, 1 / site.degree)
            ]
            + [units.tally(chains.people[pair], cells, size**2, ones[pair])]
        )

        def estimate(counts: Floats) -> tuple[Floats, Floats]:
            weight, people, inverse, pairs = np.hsplit(counts @ sums, size * np.arange(1, 4))
            shares = self.model(pairs.reshape(-1, size, size), people / inverse)
            return weight, np.maximum(shares, _TINY)

        totals, shares = estimate(units.observed[None])

        def factors(counts: Floats) -> Floats:
            weight, moved = estimate(counts)
            return np.asarray(totals.sum() * by_row(totals * moved / shares) / weight)

        return factors


def by_shares(
    name: str, survey: Survey, request: Request, estimator: SiteEstimate, model: ShareModel
) -> Weights:
    sites: list[SiteShares] = []

    def weigh(site: Site, degree: Floats) -> tuple[Floats, list[Message]]:
        chains = chains_of(survey, request, site.people)
        if not chains.paired.any():
            raise InputError(
                "no-pairs",
                "No recruit and recruiter both answered “{column}”, which these weights need.",
                column=request.of,
            )
        shares, within, said = estimator(site, chains, degree)
        counted = chains.known & counted_people(survey, request)[chains.people]
        totals = chains.totals(within * counted)
        scale = np.maximum(shares, _TINY) / np.where(totals > 0, totals, 1)
        values = np.where(chains.known, within * scale[chains.group], 1 / counted.sum())
        sites.append(SiteShares(chains, degree, counted, sum(s.chains.size for s in sites)))
        return values, chains.never_recruit() + said

    weights = pooled(name, survey, request, weigh)
    return replace(weights, reweighting=Shares(model, sites, weights.values))


def equilibrium_shares(transitions: Floats, degree: Floats) -> Floats:
    """RDS-I: the equilibrium of recruitment, divided by degree. NaN where it is not unique."""
    size, present = degree.shape[-1], np.isfinite(degree)
    transitions = transitions * present[:, None, :]
    # A group that recruited nobody is taken to recruit every group equally.
    idle = transitions.sum(axis=-1, keepdims=True) == 0
    system = by_row(np.where(idle, present[:, None, :], transitions)).mT - np.eye(size)
    system[:, -1] = 1
    solvable = np.abs(np.linalg.det(np.nan_to_num(system))) > 1e-13
    equilibrium = np.full(degree.shape, np.nan)
    equilibrium[solvable] = np.linalg.inv(system[solvable])[..., -1]
    return by_row(np.where(present, equilibrium.clip(0) / degree, 0))


def rds1(survey: Survey, request: Request) -> Weights:
    """Salganik and Heckathorn (2004)."""

    def estimate(_: Site, chains: Chains, degree: Floats) -> tuple[Floats, Floats, list[Message]]:
        counted = 1.0 * counted_people(survey, request)[chains.people]
        inverse = chains.totals(counted / degree)
        harmonic = chains.totals(counted) / np.where(inverse > 0, inverse, np.nan)
        shares = equilibrium_shares(chains.transitions[None], harmonic[None])[0]
        if np.isnan(shares).any():
            raise InputError(
                "no-mixing",
                "RDS-I cannot be computed, because the answers of “{column}” fall into sets that "
                "never recruit each other. Choose other weights.",
                column=request.of,
            )
        said = []
        if (lost := (shares < 1e-12) & np.isfinite(harmonic)).any():
            said.append(
                warning(
                    "never-recruited",
                    "RDS-I puts {group} at zero, because recruitment never leads back to them from "
                    "the other answers. Choose other weights.",
                    group=chains.named(lost),
                )
            )
        return shares, np.ones(len(degree)), said

    return by_shares("rds1", survey, request, estimate, equilibrium_shares)
