"""How a row's limits moved as the replicates came in."""

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.making_rows import FEWEST_REPLICATES, make_row
from treestrap.methods.bootstrap.plan import make_plan
from treestrap.methods.bootstrap.row import Result
from treestrap.methods.bootstrap.summary import draws_for, terms_of

_STEPS = 60


def limits_by_replicates(survey: Survey, result: Result, row: int) -> tuple[Floats, Floats, Floats]:
    """Numbers of replicates, and the low and high limits that the first so many give."""
    part, index = terms_of(make_plan(survey, result.analysis))[row]
    drawn = len(result.replicates)
    counts = np.unique(np.linspace(0, drawn, _STEPS + 1).astype(int))
    counts = counts[counts >= FEWEST_REPLICATES]
    limits = np.empty((len(counts), 2))
    with np.errstate(all="ignore"):
        for step, count in enumerate(counts):
            extras = {name: extra[:count] for name, extra in result.extras.items()}
            draws = draws_for(part, index, row, result.replicates[:count], extras)
            then, _ = make_row(part, draws, result.analysis)
            limits[step] = then.low, then.high
    return counts.astype(float), limits[:, 0], limits[:, 1]
