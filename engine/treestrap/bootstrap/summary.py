"""From replicates to a result."""

from dataclasses import replace

import numpy as np

from treestrap.analysis import Analysis
from treestrap.arrays import Floats
from treestrap.bootstrap.cautions import cautions
from treestrap.bootstrap.part import Part
from treestrap.bootstrap.plan import Plan
from treestrap.bootstrap.result import Basis, Result, Row, about_rows
from treestrap.bootstrap.rows import make_row
from treestrap.data.column import NOT_CHOSEN
from treestrap.intervals.base import Evidence
from treestrap.messages import Message

_MOST_ANSWERS = 6  # that a sentence lists


def terms_of(plan: Plan) -> list[tuple[Part, int]]:
    """Each row's part, and its place among that part's terms."""
    return [(part, index) for part in plan.parts for index in range(len(part.estimates))]


def evidence_for(
    part: Part, index: int, column: int, values: Floats, extras: dict[str, Floats]
) -> Evidence:
    """The part's term `index` stands in this column of the result's replicates and extras."""
    valid = ~np.isnan(values[:, column]) if np.isnan(values[:, column].sum()) else slice(None)
    sides = tuple(
        Evidence(part, index - back, values[valid, column - back][None])
        for back in part.statistic.terms[index].sides or ()
    )
    own = {name: extra[valid, column][None] for name, extra in extras.items()}
    return Evidence(part, index, values[valid, column][None], own, sides)


def summarise(plan: Plan, analysis: Analysis, values: Floats, extras: dict[str, Floats]) -> Result:
    rows: list[Row] = []
    # Each thing is said once, of all the rows that it concerns.
    general = (*plan.parts[0].sample.survey.messages, *plan.messages)
    concerning: dict[Message, list[int]] = {message: [] for message in general}
    of_rows: list[tuple[Message, int]] = []
    start = 0
    for part in plan.parts:
        for message in part.messages:
            about = concerning.setdefault(replace(message, about=()), [])
            about += (start + at for at in message.about)
        start += len(part.estimates)
    with np.errstate(all="ignore"):
        for column, (part, index) in enumerate(terms_of(plan)):
            evidence = evidence_for(part, index, column, values, extras)
            row, said = make_row(part, evidence, analysis)
            rows.append(row)
            of_rows += ((each, column) for each in (*said, *cautions(row, evidence, len(values))))
        concerning |= _merged(of_rows)
        messages = tuple(about_rows(message, rows, about) for message, about in concerning.items())
        result = Result(analysis, tuple(rows), messages, values, extras, basis=_basis(plan))
        return plan.conclude(result)


def _basis(plan: Plan) -> Basis:
    answers = {}
    for part in plan.parts:
        sample, column = part.sample, part.sample.outcome
        if any(term.scale in ("share", "log-odds") for term in part.statistic.terms):
            present = np.flatnonzero(np.bincount(column.codes[sample.everyone]))
            if NOT_CHOSEN not in column.levels and len(present) <= _MOST_ANSWERS:
                answers[str(sample.analysis.of)] = tuple(column.levels[code] for code in present)
    sample = plan.parts[0].sample
    return Basis(sample.sampling, sample.survey.design.counts, sample.survey.filters, answers)


def _merged(of_rows: list[tuple[Message, int]]) -> dict[Message, list[int]]:
    """Each message with its rows. Those that differ only in a count become one, with its range."""
    alike: dict[Message, list[tuple[str, int]]] = {}
    for message, row in of_rows:
        uncounted = replace(message, values=message.values | {"count": ""})
        alike.setdefault(uncounted, []).append((message.values.get("count", ""), row))
    merged = {}
    for message, each in alike.items():
        counts = sorted((count for count, _ in each), key=lambda count: (len(count), count))
        span = " to ".join(dict.fromkeys([counts[0], counts[-1]]))
        merged[replace(message, values=message.values | {"count": span})] = [row for _, row in each]
    return merged
