"""The recruitment forest. NetworkX builds and checks it; hot loops use its arrays."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from treestrap.core.arrays import Ints, Texts

if TYPE_CHECKING:  # loaded on first use, so that the window and unlinked data need not wait for it
    import networkx as nx


@dataclass(frozen=True, eq=False)
class Forest:
    """Every array has one entry for each person, in the table's order."""

    ids: Texts
    recruiter: Ints  # the recruiter's position; -1 for none
    wave: Ints
    tree: Ints  # trees are numbered from 0, largest first
    order: Ints  # everyone by wave and then ID: recruiters come first, and row order plays no part

    @cached_property
    def tree_sizes(self) -> Ints:
        return np.bincount(self.tree)

    @cached_property
    def first_of_tree(self) -> Ints:
        """The seed of each tree."""
        return self.order[np.unique(self.tree[self.order], return_index=True)[1]]

    @cached_property
    def recruit_counts(self) -> Ints:
        return np.bincount(self.recruiter[self.recruiter >= 0], minlength=len(self.ids))

    @cached_property
    def waves(self) -> list[Ints]:
        """The people of each wave, seeds first."""
        return np.split(self.order, np.cumsum(np.bincount(self.wave))[:-1])


class LoopError(Exception):
    def __init__(self, loops: list[list[int]]) -> None:
        self.loops = loops


def graph_of(recruiter: Ints) -> "nx.DiGraph[int]":
    import networkx as nx

    graph: nx.DiGraph[int] = nx.DiGraph()
    graph.add_nodes_from(range(len(recruiter)))
    recruits = np.flatnonzero(recruiter >= 0)
    graph.add_edges_from(zip(recruiter[recruits].tolist(), recruits.tolist(), strict=True))
    return graph


def climb(recruiter: Ints) -> tuple[Ints, Ints]:
    """Each person's furthest forebear, and their wave. Below a loop, that forebear is a recruit."""
    size, is_recruit = len(recruiter), recruiter >= 0
    top, waves = np.where(is_recruit, recruiter, np.arange(size)), is_recruit.astype(np.intp)
    for _ in range(size.bit_length()):  # each turn doubles how far up everyone has climbed
        waves, top = waves + waves[top], top[top]
    return top, waves


def grow(ids: Texts, recruiter: Ints, siblings: Ints | None = None) -> Forest:
    """Build the forest. People without a recruiter who share a `siblings` value share a tree."""
    size, is_recruit = len(ids), recruiter >= 0
    top, waves = climb(recruiter)
    if is_recruit[top].any():
        import networkx as nx

        # Whoever reaches no seed is in a loop or descends from one.
        groups = nx.strongly_connected_components(graph_of(recruiter))
        raise LoopError(sorted(sorted(group) for group in groups if len(group) > 1))

    root = top if siblings is None else siblings[top]
    texts = ids.astype(str)
    order = np.lexsort((texts, np.strings.str_len(texts), waves))  # so that 9 comes before 10
    _, first, trees, sizes = np.unique(
        root[order], return_index=True, return_inverse=True, return_counts=True
    )
    tree = np.empty(size, np.intp)
    tree[order] = np.argsort(np.lexsort((first, -sizes)))[trees]
    return Forest(ids, recruiter, waves, tree, order)
