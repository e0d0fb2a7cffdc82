"""Draw a plan's replicates."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.core.messages import InputError
from treestrap.core.parallel import in_parallel
from treestrap.core.work import Progress, Work
from treestrap.methods.bootstrap.batches import chunks, draw
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.replicates import Replicates

T = TypeVar("T")
MOST_VALUES = 100_000_000  # replicates × rows of the result; 800 MB


def drawing(plan: Plan, finish: Callable[[Replicates], T]) -> Work[T]:
    """Each progress report can preview the result so far."""
    parts, request = plan.parts, plan.parts[0].sample.request
    wanted = request.replicates
    edges = np.cumsum([0, *(len(part.estimates) for part in parts)])
    shape = (wanted, int(edges[-1]))
    if shape[0] * shape[1] > MOST_VALUES:
        raise InputError(
            "too-large",
            "{replicates} replicates of {count} rows would not fit in memory. Ask for at most "
            "{most} replicates, or for fewer rows.",
            replicates=wanted,
            count=shape[1],
            most=MOST_VALUES // shape[1],
        )
    values = np.empty(shape, order="F")  # each row's replicates lie together
    extras: dict[str, Floats] = {}

    def so_far(count: int) -> T:
        return finish(Replicates(values[:count], {k: v[:count] for k, v in extras.items()}))

    work, ready, done = chunks(parts, wanted), np.zeros(len(parts), int), 0
    drawn = in_parallel(lambda chunk: draw(parts, chunk, request.seed), work)
    for batches, chunk in zip(drawn, work, strict=True):
        rows = slice(chunk.start, chunk.start + chunk.size)
        for index, batch in zip(chunk.parts, batches, strict=True):
            columns = slice(edges[index], edges[index + 1])
            values[rows, columns] = batch.values
            for name, extra in batch.extras.items():
                if name not in extras:
                    extras[name] = np.zeros(shape, order="F")
                extras[name][rows, columns] = extra
            ready[index] = rows.stop
        done += chunk.size * len(chunk.parts)
        yield Progress(done // len(parts), wanted, partial(so_far, int(ready.min())))
    return so_far(wanted)
