"""The figures that suit a result."""

from collections.abc import Callable
from functools import partial

from treestrap.analyses.shared.distribution import distribution
from treestrap.analyses.shared.forest import forest_of
from treestrap.analyses.shared.pairs import curve, sensitivity, two_means
from treestrap.analyses.shared.roles import peers
from treestrap.analyses.shared.steadying import settling
from treestrap.core.figure import Figure
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.row import Result

DISTRIBUTION, SETTLING = "Distribution", "Settling"


def figures_of(
    result: Result, survey: Survey | None = None, index: int | None = None
) -> dict[str, Callable[[], Figure]]:
    """Each figure's name and the function that makes it, best first.

    `index` is the row in view. Without a survey, no respondent's own values are drawn.
    """
    index = result.headline if index is None else index
    figures: dict[str, Callable[[], Figure]] = {}
    if result.analysis.statistic == "curve":
        figures["Curve"] = partial(curve, result, survey)
    elif result.analysis.statistic == "sensitivity":
        figures["Curve"] = partial(sensitivity, result)
    elif result.analysis.statistic == "means":
        if survey:
            figures["Data and means"] = partial(two_means, result, survey)
        figures["Means close up"] = partial(two_means, result)
    elif len(peers(result, index)) > 1:
        figures["Forest plot"] = partial(forest_of, result, index)
    figures[DISTRIBUTION] = partial(distribution, result, index)
    if len(result.rows) > 1 and len(figures) == 1:
        figures["Forest plot"] = partial(forest_of, result, index)
    if survey and result.rows[index].low is not None:
        figures[SETTLING] = partial(settling, result, survey, index)
    return figures
