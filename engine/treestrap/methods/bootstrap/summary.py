"""From replicates to a result."""

from dataclasses import replace

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.core.messages import Message
from treestrap.core.text import tr
from treestrap.data.columns.column import NOT_CHOSEN
from treestrap.methods.bootstrap.cautions import cautions
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.making_rows import make_row
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.replicates import Replicates
from treestrap.methods.bootstrap.row import Basis, Estimates, Row, about_rows, noun_of
from treestrap.methods.intervals.base import Draws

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


def summarise(plan: Plan, drawn: Replicates) -> Estimates:
    values, extras = drawn.arrays()
    rows: list[Row] = []
    # Each thing is said once, of all the rows that it concerns.
    surveys = (part.sample.survey for part in plan.parts)  # each denominator has its own
    general = (*(message for survey in surveys for message in survey.messages), *plan.messages)
    concerning: dict[Message, list[int]] = {message: [] for message in general}
    of_rows: list[tuple[Message, int]] = []
    start = 0
    for part in plan.parts:
        for message in part.messages:
            about = concerning.setdefault(replace(message, about=()), [])
            about += (start + at for at in message.about)
        start += len(part.estimates)
    with np.errstate(all="ignore"):
        for column, (part, index) in enumerate(plan.terms):
            draws = draws_for(part, index, column, values, extras)
            row, said = make_row(part, draws)
            rows.append(row)
            of_rows += ((each, column) for each in (*said, *cautions(row, draws, len(values))))
        concerning |= _merged(of_rows)
        messages = tuple(about_rows(message, rows, about) for message, about in concerning.items())
        found = Estimates(rows=tuple(rows), messages=messages, drawn=drawn, basis=_basis(plan))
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
