"""From replicates to a result."""

from dataclasses import replace

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.core.messages import Message
from treestrap.core.parallel import in_parallel
from treestrap.core.text import tr
from treestrap.data.columns.column import NOT_CHOSEN
from treestrap.methods.bootstrap.cautions import cautions
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.making_rows import make_row
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.replicates import InParts
from treestrap.methods.bootstrap.row import Basis, Estimates, Finished, Row, about_rows
from treestrap.methods.intervals.base import Draws
from treestrap.methods.statistics.base import Batch
from treestrap.methods.statistics.sample import noun_of

_MOST_ANSWERS = 6  # that a sentence lists
_FEWEST_QUOTED = 3  # people with an answer; with fewer, it may be someone's own words


def draws_for(
    part: Estimator, index: int, column: int, values: Floats, extras: dict[str, Floats]
) -> Draws:
    """The part's term `index` stands in this column of the result's replicates and extras."""
    valid = ~np.isnan(values[:, column]) if np.isnan(values[:, column].sum()) else slice(None)
    sides = tuple(
        Draws(part, index - back, values[valid, column - back][None])
        for back in part.statistic.terms[index].sides or ()
    )
    own = {name: extra[valid, column][None] for name, extra in extras.items()}
    backs = part.statistic.terms[index].family
    family = values[:, [column - back for back in backs]] if len(backs) > 1 else None
    return Draws(part, index, values[valid, column][None], own, sides, family)


def _finished(part: Estimator, batch: Batch) -> Finished:
    rows = []
    with np.errstate(all="ignore"):
        for index in range(len(part.estimates)):
            draws = draws_for(part, index, index, batch.values, batch.extras)
            row, said = make_row(part, draws)
            rows.append((row, [*said, *cautions(row, draws, len(batch.values))]))
    return Finished(batch, rows)


def summarise(plan: Plan, drawn: InParts) -> Estimates:
    rows: list[Row] = []
    # Each thing is said once, of all the rows that it concerns.
    surveys = dict.fromkeys(part.sample.survey for part in plan.parts)  # one for each denominator
    general = (*(message for survey in surveys for message in survey.messages), *plan.messages)
    concerning: dict[Message, list[int]] = {message: [] for message in general}
    of_rows: list[tuple[Message, int]] = []
    start = 0
    for part in plan.parts:
        for message in part.messages:
            about = concerning.setdefault(replace(message, about=()), [])
            about += (start + at for at in message.about)
        start += len(part.estimates)
    batches, earlier = dict(zip(plan.parts, drawn.batches, strict=True)), plan.finished or {}
    finished = {part: earlier[part] for part in batches if part in earlier}
    new = [part for part in batches if part not in earlier]
    finished |= zip(new, in_parallel(lambda part: _finished(part, batches[part]), new), strict=True)
    for row, said in (each for part in plan.parts for each in finished[part].rows):
        of_rows += ((message, len(rows)) for message in said)
        rows.append(row)
    concerning |= _merged(of_rows)
    found = Estimates(
        rows=tuple(rows),
        messages=tuple(about_rows(message, rows, about) for message, about in concerning.items()),
        drawn=drawn,
        basis=_basis(plan),
        finished={} if plan.finished is None else finished,
    )
    with np.errstate(all="ignore"):
        return plan.conclude(found)


def _basis(plan: Plan) -> Basis:
    answers = {}
    for part in plan.parts:
        sample, column = part.sample, part.sample.outcome
        if any(term.scale in ("share", "log-odds") for term in part.statistic.terms):
            counts = np.bincount(column.codes[sample.everyone])
            present = np.flatnonzero(counts)
            if len(present) > 2 and counts[present].min() < _FEWEST_QUOTED:
                continue
            if NOT_CHOSEN not in column.levels and len(present) <= _MOST_ANSWERS:
                answers[column.name] = tuple(column.levels[code] for code in present)
    sample = plan.parts[0].sample
    survey = sample.survey
    return Basis(
        sample.sampling, survey.design.counts, survey.filters, answers, noun=noun_of(survey)
    )


def _merged(of_rows: list[tuple[Message, int]]) -> dict[Message, list[int]]:
    """Each message with its rows. Those that differ only in a count become one, with its range."""
    alike: dict[Message, list[tuple[str, int]]] = {}
    for message, row in of_rows:
        uncounted = message.with_values(count="")
        alike.setdefault(uncounted, []).append((message.values.get("count", ""), row))
    merged = {}
    for message, each in alike.items():
        counts = sorted((count for count, _ in each), key=lambda count: (len(count), count))
        low, high = counts[0], counts[-1]
        span = low if low == high else tr("{low} to {high}", low=low, high=high)
        merged[message.with_values(count=span)] = [row for _, row in each]
    return merged
