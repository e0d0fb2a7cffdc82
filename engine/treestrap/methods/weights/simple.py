"""Weights that each person has whoever else was sampled."""

import numpy as np

from treestrap.core.messages import InputError, few
from treestrap.data.columns.doubts import require_settled
from treestrap.data.survey import Survey
from treestrap.methods.request import Analysis
from treestrap.methods.weights.base import Weights
from treestrap.methods.weights.pooling import pooled


def equal(survey: Survey, analysis: Analysis) -> Weights:
    return Weights("none", np.ones(len(survey)))


def from_column(survey: Survey, name: str) -> Weights:
    column = survey.column(name)
    require_settled(column.doubts, "amounts")
    # An edge list's seeds have no row, so they have no weight and are left out.
    unusable = survey.included & (survey.table.lines > 0) & ~(column.numbers >= 0)
    if unusable.any():
        raise InputError(
            "bad-weights",
            "The weights in “{column}” are missing or negative in rows {lines}.",
            rows=survey.lines(unusable),
            column=name,
            lines=few(survey.lines(unusable)),
        )
    return Weights("column", np.nan_to_num(column.numbers), column.messages)


def inverse_degree(survey: Survey, analysis: Analysis) -> Weights:
    """RDS-II (Volz and Heckathorn 2008)."""
    return pooled("rds2", survey, analysis, lambda site, degree: (1 / degree, []))
