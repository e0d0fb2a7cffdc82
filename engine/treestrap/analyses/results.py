"""All that is said and drawn of a result. Without an index, it is about the headline row."""

from treestrap.analyses.base import Chart, Result
from treestrap.core.sheet import Sheet
from treestrap.data.survey import Survey


def sentence(result: Result, index: int | None = None) -> str:
    return result.analysis.sentence(result, result.headline if index is None else index)


def decision(result: Result, index: int | None = None) -> str:
    return result.analysis.decision(result, result.headline if index is None else index)


def method_line(result: Result) -> str:
    return result.analysis.method_line(result)


def result_sheet(result: Result) -> Sheet:
    return result.analysis.sheet(result)


def charts_of(
    result: Result, survey: Survey | None = None, index: int | None = None
) -> dict[str, Chart]:
    return result.analysis.charts(result, survey, result.headline if index is None else index)
