"""What the questions share: the plain analysis of one column, and parts that may fail alone."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from treestrap.core.messages import InputError, Message
from treestrap.data.columns.doubts import Unsettled
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.request import Analysis
from treestrap.methods.statistics.yes import usual_level


def plain(survey: Survey, analysis: Analysis, of: str | None = None) -> Analysis:
    """The proportion or the mean of a column, with the analysis's methods."""
    name = of or analysis.of
    assert name
    column = survey.column(name)
    is_share = analysis.level is not None or column.has_categories or column.kind != "number"
    return analysis.changed(
        statistic="proportion" if is_share else "mean",
        of=name,
        level=analysis.level or usual_level(column),
        indicators=(),
        breakdowns=(),
    )


def those_that_work(makers: Iterable[tuple[str, Callable[[], Estimator]]]) -> Plan:
    """A part that cannot be made leaves a warning under its name, unless none can be made."""
    parts = []
    faults: dict[Message, list[str]] = {}
    for name, make in makers:
        try:
            parts.append(make())
        except Unsettled:
            raise
        except InputError as problem:
            faults.setdefault(problem.message, []).append(name)
    if not parts:
        raise InputError(next(iter(faults)))
    said = tuple(
        replace(
            fault,
            severity="warning",
            template="Left out: {part}. " + fault.template,
            values=fault.values | {"part": "; ".join(names)},
        )
        for fault, names in faults.items()
    )
    return Plan(parts, said)
