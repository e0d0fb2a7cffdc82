"""Draw the replicates in chunks."""

from collections.abc import Container, Hashable
from dataclasses import dataclass

import numpy as np

from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.statistics.base import Batch

# A chunk touches about this many numbers: few enough to stay in the cache and to cancel quickly.
_CHUNK_COST = 2**19
_LARGEST_CHUNK = 2_500
_MOST_IN_HAND = 2**17  # a chunk's replicates × its parts, so that memory stays low


@dataclass(frozen=True)
class Chunk:
    """Some consecutive replicates of the parts that share their resamples."""

    parts: tuple[int, ...]
    start: int
    size: int


def chunk_size(cost: int) -> int:
    # A power of two, so that parts of about the same cost can share their chunks.
    # Past the cache, a few resamples at once still save passes over the data.
    size = max(_CHUNK_COST // max(cost, 1), min(8 * _CHUNK_COST // max(cost, 1), 16), 1)
    return min(1 << size.bit_length() - 1, _LARGEST_CHUNK)


def chunks(parts: list[Estimator], replicates: int, but: Container[Estimator]) -> list[Chunk]:
    """The sizes depend only on each part, never on the machine or on the other parts."""
    sharing: dict[tuple[Hashable, int], list[int]] = {}
    for index, part in enumerate(parts):
        if part in but:
            continue
        alone = part.shortcut or part.scheme.key is None
        key = index if alone else (part.scheme.key, part.sample.request.in_round)
        sharing.setdefault((key, chunk_size(part.cost)), []).append(index)
    everything = [
        Chunk(tuple(members[at : at + _MOST_IN_HAND // size]), start, min(size, replicates - start))
        for (_, size), members in sharing.items()
        for at in range(0, len(members), _MOST_IN_HAND // size)
        for start in range(0, replicates, size)
    ]
    return sorted(everything, key=lambda chunk: chunk.start)


def draw(parts: list[Estimator], chunk: Chunk, seed: int) -> list[Batch]:
    # Each chunk has its own child of the seed, so the number of threads cannot matter.
    rng = np.random.Generator(
        np.random.SFC64(np.random.SeedSequence(seed, spawn_key=[chunk.start]))
    )
    first = parts[chunk.parts[0]]
    with np.errstate(all="ignore"):
        if first.shortcut:
            return [Batch(first.shortcut.draw(rng, np.full(chunk.size, len(first.sample))))]
        counts = first.scheme.draw(rng, chunk.size)
        if first.sample.weighting.reweighting:
            counts = np.asfortranarray(counts)  # each unit's counts are then copied in one piece
        return [parts[index].evaluate(counts) for index in chunk.parts]
