"""The options that several analyses have."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from treestrap.core.options import Option
from treestrap.core.spec import Level, Names
from treestrap.core.text import tr


def _as_tuple(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def _as_control(value: Any) -> Any:
    """A column alone stands for its group that is named as the control."""
    return (value, None) if isinstance(value, str) else _as_tuple(value)


_COMPARE = Option(
    tr("Compare as"),
    "choice",
    help=tr("A difference subtracts one group from the other, and a ratio divides."),
    choices=(
        ("difference", tr("Difference")),
        ("ratio", tr("Ratio")),
        ("lift", tr("Lift in percent")),
    ),
)
BETWEEN = Option(
    tr("Compare two groups of"),
    "between",
    "category",
    tr("Estimates each of two groups, and how far apart they are."),
    optional=True,
)
AGAINST = Option(
    tr("Compare with a control in"),
    "against",
    "category",
    tr("Sets every other group against one, with intervals that hold together."),
    optional=True,
)
_ANSWER = Option(tr("Answer"), "column", help=tr("The column that holds what people answered."))

Pair = Annotated[tuple[str, Level, Level] | None, BeforeValidator(_as_tuple)]
Control = Annotated[tuple[str, Level | None] | None, BeforeValidator(_as_control)]
Outcome = Annotated[str | None, _ANSWER]
Category = Annotated[str | None, replace(_ANSWER, fits="category")]
Truth = Annotated[
    str | None,
    Option(
        tr("True condition"),
        "column",
        "category",
        tr("The column that says who really has the condition."),
    ),
]
Measurement = Annotated[
    str | None,
    Option(
        tr("Measurement"), "column", "number", tr("A column of numbers, such as age or height.")
    ),
]
Second = Annotated[
    Names,
    Option(
        tr("Second measurement"),
        "column",
        "number",
        tr("Another column of numbers about the same people."),
    ),
]
Counting = Annotated[
    Level | None,
    Option(tr("Counting"), "level", help=tr("The answer whose share is estimated."), optional=True),
]
COUNTS_AS_YES = Option(
    tr("Counting as yes"), "level", help=tr("This answer counts as a yes, and every other as a no.")
)
Minus = Annotated[
    str | None,
    Option(
        tr("Minus (paired)"),
        "column",
        "number",
        tr("Subtracts another column person by person, as in after minus before."),
        optional=True,
    ),
]
Predictors = Annotated[
    Names,
    Option(
        tr("Predictors"),
        "columns",
        help=tr("What might explain the outcome. Each is judged with the others held fixed."),
        first=1,
    ),
]
Adjust = Annotated[
    Names,
    Option(
        tr("Adjusting for"),
        "columns",
        help=tr("Other columns to hold fixed, such as age and sex."),
        optional=True,
    ),
]
By = Annotated[
    str | None,
    Option(
        tr("For each group of"),
        "column",
        "category",
        tr("Gives a separate estimate for each answer in this column."),
        optional=True,
    ),
]
Between = Annotated[Pair, BETWEEN]
Against = Annotated[Control, AGAINST]
Compare = Annotated[Literal["difference", "ratio", "lift"], _COMPARE]
CompareMeans = Annotated[
    Literal["difference", "ratio", "lift", "standardised"],
    replace(
        _COMPARE, choices=(*_COMPARE.choices, ("standardised", tr("Standardised (Hedges’ g)")))
    ),
]
CompareShares = Annotated[
    Literal["difference", "ratio", "lift", "odds-ratio"],
    replace(_COMPARE, choices=(*_COMPARE.choices, ("odds-ratio", tr("Odds ratio")))),
]
