"""Weights that each person has whoever else was sampled."""

import numpy as np

from treestrap.core.messages import InputError
from treestrap.core.text import in_rows
from treestrap.data.columns.doubts import require_settled
from treestrap.data.survey import Survey
from treestrap.methods.request import Request
from treestrap.methods.weights.base import Weights
from treestrap.methods.weights.pooling import pooled


def equal(survey: Survey, request: Request) -> Weights:
    return Weights("none", np.ones(len(survey)))


def from_column(survey: Survey, name: str) -> Weights:
    column = survey.column(name)
    require_settled(column.doubts, "amounts")
    # An edge list's seeds have no row, so they have no weight and are left out.
    unusable = survey.included & (survey.table.lines > 0) & ~(column.numbers >= 0)
    if unusable.any():
        raise InputError(
            "bad-weights",
            "The weights in “{column}” are missing or negative in {lines}.",
            rows=survey.lines(unusable),
            column=name,
            lines=in_rows(survey.lines(unusable)),
        )
    return Weights("column", np.nan_to_num(column.numbers), column.messages)


def inverse_degree(survey: Survey, request: Request) -> Weights:
    """RDS-II (Volz and Heckathorn 2008)."""
    return pooled("rds2", survey, request, lambda site, degree: (1 / degree, []))
