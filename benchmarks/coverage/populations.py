"""The populations of the coverage study, from well mixed to deeply divided."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from treestrap.core.arrays import Bools, Floats, Ints
from treestrap.methods.simulation.populations import Population, Rng, populate

SIZE = 10_000
# A network on the people 0, 1, 2, …, and the part of their risk that follows from their place.
Network = tuple["nx.Graph[int]", Floats]


def sociability(rng: Rng, size: int, spread: float = 0.6) -> Floats:
    """Expected degrees: lognormal with a mean of 10."""
    return 10 * rng.lognormal(-(spread**2) / 2, spread, size)


def communities(rng: Rng, community: Ints, leak: float, degrees: Floats) -> "nx.Graph[int]":
    """A share `leak` of ties go to anyone, and the others stay within the community."""
    graph = nx.expected_degree_graph(leak * degrees, seed=rng, selfloops=False)
    for label in np.unique(community):
        members = np.flatnonzero(community == label).tolist()
        own = nx.expected_degree_graph((1 - leak) * degrees[members], seed=rng, selfloops=False)
        graph.add_edges_from((members[a], members[b]) for a, b in own.edges)
    return graph


def ties_of(graph: "nx.Graph[int]") -> csr_array:
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    return csr_array(nx.to_scipy_sparse_array(graph, nodelist=range(len(graph))))


def homophily(
    rng: Rng, prevalence: float, strength: float, activity: float = 1, size: int = SIZE
) -> Network:
    """Ties follow the trait itself. Those who have it know `activity` times as many people."""
    trait = (np.arange(size) < prevalence * size).astype(int)
    degrees = sociability(rng, size) * activity**trait
    return communities(rng, trait, 1 - strength, degrees), 100.0 * trait


def districts(
    rng: Rng, prevalence: float, count: int, leak: float, contrast: float, spread: float = 0.6
) -> Network:
    """Ties follow where people live, which nobody records, and so does the risk."""
    district = np.arange(SIZE) % count
    risk = _standard(rng.normal(size=count))[district]
    return communities(rng, district, leak, sociability(rng, SIZE, spread)), contrast * risk


def contagion(
    rng: Rng, prevalence: float, grow: Callable[..., "nx.Graph[int]"], steps: int, contrast: float
) -> Network:
    """The risk has spread along the ties for some steps."""
    graph = grow(seed=int(rng.integers(2**31)))
    return graph, contrast * _spread(rng, ties_of(graph), steps)


_TRIANGLES = partial(nx.powerlaw_cluster_graph, SIZE, 4, 0.7)
_PLANE = partial(nx.random_geometric_graph, SIZE, 0.022)
_RING = partial(nx.watts_strogatz_graph, SIZE, 10, 0.1)
_CAVES = partial(nx.relaxed_caveman_graph, SIZE // 20, 20, 0.15)
_PARTITION = partial(nx.gaussian_random_partition_graph, SIZE, 500, 5, 0.02, 0.0001)
_LFR = partial(nx.LFR_benchmark_graph, SIZE, 2.5, 1.5, 0.12, min_degree=5, max_degree=100)

NETWORKS: dict[str, Callable[[Rng, float], Network]] = {
    "no homophily": partial(homophily, strength=0),
    "homophily": partial(homophily, strength=0.35, activity=1.4),
    "strong homophily": partial(homophily, strength=0.7),
    "small population": partial(homophily, strength=0.3, activity=1.5, size=1_000),
    "bottleneck": partial(districts, count=2, leak=0.1, contrast=0.6),
    "districts": partial(districts, count=12, leak=0.15, contrast=0.7),
    "villages": partial(districts, count=100, leak=0.2, contrast=1, spread=0.9),
    "triangles": partial(contagion, grow=_TRIANGLES, steps=3, contrast=1.5),
    "plane": partial(contagion, grow=_PLANE, steps=10, contrast=0.7),
}
# These played no part in choosing the blocks or their constants.
HELD_OUT: dict[str, Callable[[Rng, float], Network]] = {
    "ring": partial(contagion, grow=_RING, steps=5, contrast=1),
    "caves": partial(contagion, grow=_CAVES, steps=4, contrast=0.8),
    "partition": partial(contagion, grow=_PARTITION, steps=30, contrast=0.8),
    "LFR": partial(contagion, grow=partial(_LFR, min_community=30), steps=10, contrast=1.2),
    "five towns": partial(districts, count=5, leak=0.06, contrast=0.5, spread=0.8),
    "quiet minority": partial(homophily, strength=0.5, activity=0.7),
}


_HUBS = partial(nx.barabasi_albert_graph, SIZE, 5)
_SMALL_WORLD = partial(nx.newman_watts_strogatz_graph, SIZE, 8, 0.25)
# These played no part in choosing how the seeds are allowed for, as all the others did.
UNSEEN: dict[str, Callable[[Rng, float], Network]] = {
    "hubs": partial(contagion, grow=_HUBS, steps=2, contrast=1.5),
    "small world": partial(contagion, grow=_SMALL_WORLD, steps=8, contrast=1.2),
    "three camps": partial(districts, count=3, leak=0.15, contrast=0.7, spread=0.7),
    "thirty wards": partial(districts, count=30, leak=0.1, contrast=0.9),
    "clinic": partial(homophily, strength=0.6, activity=1.2),
    "mild homophily": partial(homophily, strength=0.2, activity=0.85),
}


def generate(name: str, prevalence: float, rng: Rng) -> Population:
    graph, risk = (NETWORKS | HELD_OUT | UNSEEN)[name](rng, prevalence)
    risk = risk + rng.normal(size=len(risk))
    return _populate(rng, ties_of(graph), risk > np.quantile(risk, 1 - prevalence))


def read(folder: Path, name: str, trait: str, rng: Rng) -> Population:
    """From NAME_nodes.csv (id and the trait) and NAME_edges.csv (from, to)."""
    people = pd.read_csv(folder / f"{name}_nodes.csv", index_col="id")
    edges = pd.read_csv(folder / f"{name}_edges.csv")
    graph = nx.empty_graph(len(people))
    graph.add_edges_from(zip(*(people.index.get_indexer(edges[end]) for end in edges), strict=True))
    return _populate(rng, ties_of(graph), people[trait].to_numpy())


def _populate(rng: Rng, ties: csr_array, trait: Bools | Ints) -> Population:
    """Add a group and an income that go with the trait and with friends' values.

    Trait, group and circle are 0 or 1, income is skewed, and bracket is 1 to 5.
    """
    size = len(trait)
    leaning = 0.4 * trait + 0.5 * _spread(rng, ties, 4) + rng.normal(size=size)
    income = np.exp(0.4 * trait + 0.3 * _spread(rng, ties, 4) + 0.6 * rng.normal(size=size))
    place = 0.4 * trait + _spread(rng, ties, 10)  # unlike `leaning`, it follows the network closely
    people = pd.DataFrame(
        {
            "trait": trait.astype(int),
            "group": (leaning > np.quantile(leaning, 0.7)).astype(int),
            "circle": (place > np.quantile(place, 0.7)).astype(int),
            "income": income,
            "bracket": np.quantile(income, [0.1, 0.25, 0.52, 0.8]).searchsorted(income) + 1,
        }
    )
    return populate(ties, people)


def _spread(rng: Rng, ties: csr_array, steps: int) -> Floats:
    """Noise that each person has averaged with their friends' several times."""
    values = rng.normal(size=ties.shape[0])
    for _ in range(steps):
        values = (values + ties @ values) / (1 + np.diff(ties.indptr))
    return _standard(values)


def _standard(values: Floats) -> Floats:
    return np.asarray((values - values.mean()) / values.std())
