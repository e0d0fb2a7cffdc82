"""All that is said and drawn of a result. Without an index, it is about the whole."""

from treestrap.analyses.base import Chart, Result
from treestrap.analyses.shared.verdicts import verdicts
from treestrap.core.sheet import Sheet
from treestrap.data.survey import Survey


def sentence(result: Result, index: int | None = None) -> str:
    if index is None:
        return result.analysis.overview(result) or sentence(result, result.headline)
    return result.analysis.sentence(result, index)


def decision(result: Result, index: int | None = None) -> str:
    if index is None:
        return verdicts(result) or decision(result, result.headline)
    return result.analysis.decision(result, index)


def method_line(result: Result) -> str:
    return result.analysis.method_line(result)


def result_sheet(result: Result) -> Sheet:
    return result.sheet


def charts_of(
    result: Result, survey: Survey | None = None, index: int | None = None
) -> dict[str, Chart]:
    return result.analysis.charts(result, survey, result.headline if index is None else index)
