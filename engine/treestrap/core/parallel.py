"""Work on every core."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

THREADS = min(os.cpu_count() or 1, 8)

T = TypeVar("T")
R = TypeVar("R")


@cache
def _libraries() -> Any:
    # Freeing one large block makes glibc keep its memory, where it would map every chunk's anew.
    np.empty(2**24, np.uint8)
    return ThreadpoolController()


def in_parallel(task: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Like map, with only a few items ahead, so that stopping is quick and memory stays flat."""
    # BLAS's own threads would only fight with ours.
    with _libraries().limit(limits=1, user_api="blas"), ThreadPoolExecutor(THREADS) as pool:
        if isinstance(items, Sized) and len(items) == 1:  # not worth starting a thread
            yield from map(task, items)
            return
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
