"""When a row should not be trusted. `{term}` is filled in with the rows concerned."""

from collections.abc import Iterator

import numpy as np

from treestrap.core.messages import Message, warning
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.catalogue import DESIGN_BASED
from treestrap.methods.intervals.base import Draws
from treestrap.methods.intervals.quantiles import has_tied_quantile

_FEW_PEOPLE = 10
_FEW_BLOCKS = 15
_MOSTLY_VALID = 0.8  # what only one unit holds is missing from at least a quarter of resamples
_LARGE_BIAS = 0.5  # standard errors


def cautions(row: Row, draws: Draws, drawn: int) -> Iterator[Message]:
    if row.estimate is None:
        if row.n and row.scale in ("ratio", "lift") and np.isinf(draws.estimate):
            yield warning("no-estimate", "There is no estimate for {term}: it divides by zero.")
        elif row.n:
            yield warning("no-estimate", "There is no estimate for {term}.")
        return
    lacking = {"count": drawn - row.valid_replicates, "total": drawn}
    if row.valid_replicates <= _MOSTLY_VALID * drawn:
        yield warning(
            "invalid-replicates",
            "{count} of {total} resamples lack the people needed to estimate {term}. Those "
            "people are too few, or too close together, to show how it varies: do not rely on "
            "its interval.",
            **lacking,
        )
    elif row.valid_replicates < drawn:
        yield warning(
            "invalid-replicates",
            "{count} of {total} resamples lack the people needed to estimate {term}, and the "
            "interval rests on the others.",
            **lacking,
        )
    if "firth" in draws.extras and (corrected := int(draws.extras["firth"].sum())):
        yield warning(
            "firth-replicates",
            "In {count} of {total} resamples for {term}, the predictors told some outcomes "
            "perfectly (separation). Those replicates use Firth's correction, and none was "
            "dropped for it.",
            count=corrected,
            total=drawn,
        )
    if row.low is None and row.high is None:
        return
    if row.scale in ("ratio", "lift") and (row.low is None or row.high is None):
        yield warning(
            "unbounded",
            "The interval of {term} is open at one end, because its divisor could be zero.",
        )
    if (row.fewest or row.n) < _FEW_PEOPLE:
        yield warning(
            "few-observations",
            "A group behind {term} has fewer than {few} people. So few say little about how the "
            "population varies, and the interval may be too narrow. Merge groups or add data.",
            few=_FEW_PEOPLE,
        )
    elif row.interval not in DESIGN_BASED and (row.effective_blocks or _FEW_BLOCKS) < _FEW_BLOCKS:
        yield warning(
            "few-blocks",
            "The {units} behind {term} are worth fewer than {few} of equal size. With so "
            "few, this kind of interval is often too narrow; the automatic one allows for it.",
            few=_FEW_BLOCKS,
            units=draws.origin.scheme.unit_name,
        )
    # Simulated replicates centre on their model, and their limits on the estimate.
    simulated = draws.origin.scheme.published_interval == "normal"
    # A tied quantile jumps between neighbouring values, which its adjusted limits allow for.
    jumps = row.interval in DESIGN_BASED and has_tied_quantile(draws)
    if (
        not (simulated or jumps)
        and row.se
        and row.bias
        and abs(row.bias) > row.se * (_LARGE_BIAS + 3 * row.valid_replicates**-0.5)
    ):
        yield warning(
            "large-bias",
            "The replicates of {term} centre more than half a standard error from the estimate. "
            "The estimate may be biased, and kinds of interval will disagree: compare a few.",
        )
