"""From replicates to a result."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from treestrap.analysis import Analysis
from treestrap.arrays import Floats
from treestrap.bootstrap.cautions import cautions
from treestrap.bootstrap.part import Part
from treestrap.bootstrap.plan import Plan
from treestrap.bootstrap.result import Result, Row
from treestrap.bootstrap.rows import make_row
from treestrap.intervals.base import Evidence
from treestrap.messages import Message, few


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
    concerning: dict[Message, list[Row]] = {}
    with np.errstate(all="ignore"):
        for column, (part, index) in enumerate(terms_of(plan)):
            own = {name: extra[:, column] for name, extra in extras.items()}
            evidence = evidence_for(part, index, values[:, column], own)
            row, said = make_row(part, evidence, analysis)
            rows.append(row)
            for message in (*said, *cautions(row, evidence, len(values))):
                concerning.setdefault(message, []).append(row)
        messages = [
            *plan.parts[0].sample.survey.messages,
            *plan.messages,
            *(message for part in plan.parts for message in part.messages),
            *_naming_rows(concerning),
        ]
        unique = tuple(dict.fromkeys(messages))
        return plan.conclude(Result(analysis, tuple(rows), unique, values, extras))


def _naming_rows(concerning: dict[Message, list[Row]]) -> Iterator[Message]:
    """Say each thing once, of all the rows that it concerns."""
    for message, rows in concerning.items():
        if "{term}" in message.template and "term" not in message.values:
            names = (
                f"“{row.term}” ({row.group})" if row.group else f"“{row.term}”" for row in rows
            )
            yield replace(message, values=message.values | {"term": few(names, most=3)})
        else:
            yield message
