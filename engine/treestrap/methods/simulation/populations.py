"""Populations whose truth is known: a network, and what each person would answer."""

from dataclasses import dataclass
from functools import cached_property

import networkx as nx
import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from treestrap.core.arrays import Floats, Ints

Rng = np.random.Generator


@dataclass(frozen=True, eq=False)
class Population:
    ties: csr_array
    people: pd.DataFrame  # each person's answers, and their `degree`

    @cached_property
    def friends(self) -> list[list[int]]:
        return [own.tolist() for own in np.split(self.ties.indices, self.ties.indptr[1:-1])]


def populate(ties: csr_array, answers: pd.DataFrame) -> Population:
    people = answers.assign(degree=np.diff(ties.indptr))
    known = np.flatnonzero(people.degree)  # no survey can reach someone without ties
    return Population(ties[known][:, known], people.iloc[known].reset_index(drop=True))


def sociability(rng: Rng, size: int, spread: float = 0.6) -> Floats:
    """Expected degrees: lognormal with a mean of 10."""
    return 10 * rng.lognormal(-(spread**2) / 2, spread, size)


def communities(rng: Rng, community: Ints, leak: float, degrees: Floats) -> "nx.Graph[int]":
    """A share `leak` of ties go to anyone, and the others stay within the community."""
    graph: nx.Graph[int] = nx.expected_degree_graph(leak * degrees, seed=rng, selfloops=False)
    for label in np.unique(community):
        members = np.flatnonzero(community == label).tolist()
        own = nx.expected_degree_graph((1 - leak) * degrees[members], seed=rng, selfloops=False)
        graph.add_edges_from((members[a], members[b]) for a, b in own.edges)
    return graph


def ties_of(graph: "nx.Graph[int]") -> csr_array:
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    return csr_array(nx.to_scipy_sparse_array(graph, nodelist=range(len(graph))))
