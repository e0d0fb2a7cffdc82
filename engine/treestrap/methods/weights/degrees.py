"""Each person's degree (network size), with the unusable ones replaced."""

import numpy as np

from treestrap.core.arrays import Floats, Ints
from treestrap.core.messages import InputError, Message, warning
from treestrap.core.text import in_rows, later, numeral, tr
from treestrap.data.columns.doubts import Doubt
from treestrap.data.survey import Survey
from treestrap.methods.request import Request

_REMEDIES = {
    "median": later(
        "{count} of {total} people have a missing, zero or negative degree in “{column}” "
        "({lines}), and are given the median, {degree}."
    ),
    "largest": later(
        "{count} of {total} people have a missing, zero or negative degree in “{column}” "
        "({lines}), and are given the largest, {degree}."
    ),
    "drop": later(
        "{count} of {total} people have a missing, zero or negative degree in “{column}” "
        "({lines}), and are left out."
    ),
}


def degree_doubts(survey: Survey) -> list[Doubt]:
    """A negative degree is unusable whatever it stands for, so such codes need no answer."""
    column = survey.column(str(survey.design.degree))
    return [
        doubt
        for doubt in column.doubts
        if doubt.code != "missing-codes" or (column.numbers[column.holding(doubt.values)] > 0).any()
    ]


def degrees(survey: Survey, request: Request, people: Ints) -> tuple[Floats, list[Message]]:
    """The degrees of one site's people; NaN for those whom the analysis drops."""
    assert survey.design.degree
    column = survey.column(survey.design.degree)
    reported = column.numbers[people]
    usable = np.isfinite(reported) & (reported > 0)
    if not usable.any():
        raise InputError(
            "no-degrees",
            "The degree column “{column}” has no usable value, so no weights can be computed. "
            "A degree is a number above zero.",
            column=column.name,
        )
    if usable.all():
        return reported, []
    rule, known = request.missing_degree, reported[usable]
    value = {"median": np.median(known), "largest": known.max(), "drop": np.nan}[rule]
    lines = survey.lines(people[~usable])
    said = warning(
        "degrees-replaced",
        _REMEDIES[rule],
        rows=lines,
        lines=in_rows(lines) if len(lines) else tr("seeds with no row"),
        count=int((~usable).sum()),
        total=len(people),
        column=column.name,
        degree=numeral(value, "g"),
    )
    return np.where(usable, reported, value), [said]
