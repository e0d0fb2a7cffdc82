"""The one generator that runs an analysis for the window, the command line and Python."""

from functools import partial

import numpy as np

from treestrap import __version__
from treestrap.core.arrays import Floats
from treestrap.core.messages import InputError
from treestrap.core.parallel import in_parallel
from treestrap.core.work import Progress, Work
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.batches import chunks, draw
from treestrap.methods.bootstrap.plan import make_plan
from treestrap.methods.bootstrap.row import Result
from treestrap.methods.bootstrap.summary import summarise
from treestrap.methods.request import Analysis

MOST_VALUES = 100_000_000  # replicates × rows of the result; 800 MB


def running(survey: Survey, analysis: Analysis, earlier: Result | None = None) -> Work[Result]:
    """Each progress report can preview the result so far.

    An `earlier` result on the same survey lends its replicates if they would come out the same.
    """
    yield Progress(0, 1)
    plan = make_plan(survey, analysis)
    is_alike = earlier and earlier.version == __version__ and analysis.draws_like(earlier.analysis)
    if earlier and is_alike and earlier.is_complete:
        return summarise(plan, analysis, earlier.replicates, earlier.extras)

    parts, wanted = plan.parts, analysis.replicates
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

    def so_far(count: int) -> Result:
        return summarise(plan, analysis, values[:count], {k: v[:count] for k, v in extras.items()})

    work, ready, done = chunks(parts, wanted), np.zeros(len(parts), int), 0
    drawn = in_parallel(lambda chunk: draw(parts, chunk, analysis.seed), work)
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
