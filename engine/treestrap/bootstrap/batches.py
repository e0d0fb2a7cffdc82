"""Draw the replicates in chunks, on every core."""

import os
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

from treestrap.bootstrap.part import Part
from treestrap.statistics.base import Batch

# A chunk touches about this many numbers: few enough to stay in the cache and to cancel quickly.
_CHUNK_COST = 2**19
_LARGEST_CHUNK = 2_500
THREADS = min(os.cpu_count() or 1, 8)

T = TypeVar("T")
R = TypeVar("R")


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


def chunks(parts: list[Part], replicates: int) -> list[Chunk]:
    """The sizes depend only on each part, never on the machine or on the other parts."""
    sharing: dict[tuple[Hashable, int], list[int]] = {}
    for index, part in enumerate(parts):
        alone = part.shortcut or part.scheme.key is None
        key = index if alone else part.scheme.key
        sharing.setdefault((key, chunk_size(part.cost)), []).append(index)
    everything = [
        Chunk(tuple(members), start, min(size, replicates - start))
        for (_, size), members in sharing.items()
        for start in range(0, replicates, size)
    ]
    return sorted(everything, key=lambda chunk: chunk.start)


def draw(parts: list[Part], chunk: Chunk, seed: int) -> list[Batch]:
    # Each chunk has its own child of the seed, so the number of threads cannot matter.
    rng = np.random.Generator(
        np.random.SFC64(np.random.SeedSequence(seed, spawn_key=[chunk.start]))
    )
    first = parts[chunk.parts[0]]
    with np.errstate(all="ignore"):
        if first.shortcut:
            return [Batch(first.shortcut.draw(rng, np.full(chunk.size, len(first.sample))))]
        counts = first.scheme.draw(rng, chunk.size)
        return [parts[index].evaluate(counts) for index in chunk.parts]


@cache
def _libraries() -> Any:
    # Freeing one large block makes glibc keep its memory, where it would map every chunk's anew.
    np.empty(2**24, np.uint8)
    return ThreadpoolController()


def in_parallel(task: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Like map, with only a few items ahead, so that stopping is quick and memory stays flat."""
    # BLAS's own threads would only fight with ours.
    with _libraries().limit(limits=1, user_api="blas"), ThreadPoolExecutor(THREADS) as pool:
        waiting: deque[Future[R]] = deque()
        try:
            for item in items:
                waiting.append(pool.submit(task, item))
                if len(waiting) > 2 * THREADS:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)
