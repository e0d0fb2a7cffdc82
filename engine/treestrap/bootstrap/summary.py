"""From replicates to a result."""

from dataclasses import replace

import numpy as np

from treestrap.analysis import Analysis
from treestrap.arrays import Floats
from treestrap.bootstrap.cautions import cautions
from treestrap.bootstrap.part import Part
from treestrap.bootstrap.plan import Plan
from treestrap.bootstrap.result import Result, Row, about_rows
from treestrap.bootstrap.rows import make_row
from treestrap.intervals.base import Evidence
from treestrap.messages import Message


def terms_of(plan: Plan) -> list[tuple[Part, int]]:
    """Each row's part, and its place among that part's terms."""
    return [(part, index) for part in plan.parts for index in range(len(part.estimates))]


def evidence_for(part: Part, index: int, values: Floats, extras: dict[str, Floats]) -> Evidence:
    if np.isnan(values.sum()):
        valid = ~np.isnan(values)
        values, extras = values[valid], {name: extra[valid] for name, extra in extras.items()}
    return Evidence(
        part, index, values[None], {name: extra[None] for name, extra in extras.items()}
    )


def summarise(plan: Plan, analysis: Analysis, values: Floats, extras: dict[str, Floats]) -> Result:
    rows: list[Row] = []
    # Each thing is said once, of all the rows that it concerns.
    general = (*plan.parts[0].sample.survey.messages, *plan.messages)
    concerning: dict[Message, list[int]] = {message: [] for message in general}
    start = 0
    for part in plan.parts:
        for message in part.messages:
            about = concerning.setdefault(replace(message, about=()), [])
            about += (start + at for at in message.about)
        start += len(part.estimates)
    with np.errstate(all="ignore"):
        for column, (part, index) in enumerate(terms_of(plan)):
            own = {name: extra[:, column] for name, extra in extras.items()}
            evidence = evidence_for(part, index, values[:, column], own)
            row, said = make_row(part, evidence, analysis)
            rows.append(row)
            for message in (*said, *cautions(row, evidence, len(values))):
                concerning.setdefault(message, []).append(column)
        messages = tuple(about_rows(message, rows, about) for message, about in concerning.items())
        return plan.conclude(Result(analysis, tuple(rows), messages, values, extras))
