"""Draw a plan's replicates."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import numpy as np

from treestrap.core.messages import InputError
from treestrap.core.parallel import in_parallel
from treestrap.core.work import Progress, Work
from treestrap.methods.bootstrap.batches import chunks, draw
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.replicates import InParts
from treestrap.methods.statistics.base import Batch

T = TypeVar("T")
MOST_VALUES = 100_000_000  # replicates × rows of the result; 800 MB
_MOST_PREVIEWED = 250  # rows; a preview of more takes about as long as the result


def drawing(plan: Plan, finish: Callable[[InParts], T]) -> Work[T]:
    """Progress reports can preview the result so far. Finished parts are not drawn again."""
    parts, request = plan.parts, plan.parts[0].sample.request
    wanted = request.replicates
    rows, finished = len(plan.terms), plan.finished or {}
    if wanted * rows > MOST_VALUES:
        raise InputError(
            "too-large",
            "{replicates} replicates of {count} rows would not fit in memory. Ask for at most "
            "{most} replicates, or for fewer rows.",
            replicates=wanted,
            count=rows,
            most=MOST_VALUES // rows,
        )
    batches = [
        finished[part].replicates if part in finished else _empty(wanted, part) for part in parts
    ]
    ready = np.array([wanted if part in finished else 0 for part in parts])
    has_previews = rows <= _MOST_PREVIEWED and not ready.any()

    def so_far(count: int) -> T:
        return finish(InParts([_first(count, batch) for batch in batches]))

    work = chunks(parts, wanted, but=finished)
    drawn = in_parallel(lambda chunk: draw(parts, chunk, request.seed), work)
    for pieces, chunk in zip(drawn, work, strict=True):
        place = slice(chunk.start, chunk.start + chunk.size)
        for index, piece in zip(chunk.parts, pieces, strict=True):
            _fill(batches[index], place, piece)
            ready[index] = place.stop
        preview = partial(so_far, int(ready.min())) if has_previews else None
        yield Progress(int(ready.sum()) // len(parts), wanted, preview)
    return finish(InParts(batches))


def _empty(replicates: int, part: Estimator) -> Batch:
    """Each row's replicates lie together."""
    return Batch(np.empty((replicates, len(part.estimates)), order="F"))


def _fill(whole: Batch, place: slice, piece: Batch) -> None:
    whole.values[place] = piece.values
    for name, extra in piece.extras.items():
        if name not in whole.extras:
            whole.extras[name] = np.zeros_like(whole.values)
        whole.extras[name][place] = extra


def _first(count: int, batch: Batch) -> Batch:
    return Batch(batch.values[:count], {name: each[:count] for name, each in batch.extras.items()})
